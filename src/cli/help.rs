//! The command line's help and usage errors in the user's language. Clap itself speaks English.

use clap::builder::StyledStr;
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, CommandFactory, Error, FromArgMatches};

use super::{Arguments, Options, output};
use crate::base::language;
use crate::tr;

/// The whole command line, with the flags and commands that clap adds.
pub fn command() -> Command {
    let mut command = Arguments::command();
    command.build();
    command
}

/// Ends the program with the help or the usage error that the arguments have led to.
pub(super) fn exit(in_english: Error) -> ! {
    let lenient = Arguments::command().ignore_errors(true);
    let matches = lenient.disable_help_flag(true).disable_help_subcommand(true).try_get_matches();
    if let Ok(options) = matches.and_then(|matches| Options::from_arg_matches(&matches)) {
        options.take_language();
    }
    if language::current() == language::ENGLISH {
        in_english.exit();
    }
    let Some(mistake) = mistake(&in_english) else {
        translated(command()).try_get_matches().err().unwrap_or(in_english).exit();
    };
    output::warn(&mistake);
    let guesses = [ContextKind::SuggestedSubcommand, ContextKind::SuggestedArg];
    if let Some(guess) = guesses.into_iter().find_map(|kind| in_english.get(kind)) {
        output::warn(&tr!("Did you mean `{code}`?", code = guess));
    }
    output::warn(&tr!("Add --help to see what is possible."));
    std::process::exit(in_english.exit_code())
}

fn mistake(error: &Error) -> Option<String> {
    let (name, value) = (error.get(ContextKind::InvalidArg), error.get(ContextKind::InvalidValue));
    Some(match error.kind() {
        ErrorKind::InvalidSubcommand => {
            tr!("There is no command `{name}`.", name = error.get(ContextKind::InvalidSubcommand)?)
        }
        ErrorKind::UnknownArgument => tr!("`{name}` does not belong here.", name = name?),
        ErrorKind::MissingRequiredArgument => tr!("This is missing: {names}", names = name?),
        ErrorKind::InvalidValue if value?.to_string().is_empty() => {
            tr!("`{name}` needs a value.", name = name?)
        }
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => {
            tr!("`{value}` is no value for `{name}`.", value = value?, name = name?)
        }
        _ => return None,
    })
}

fn translated(command: Command) -> Command {
    let about = command.get_about().map(text).unwrap_or_default();
    let usage = tr!("Usage:");
    command
        .about(about)
        .help_template(format!("{{about}}\n\n{usage} {{usage}}\n\n{{all-args}}"))
        .subcommand_help_heading(heading(tr!("Commands")))
        .mut_args(translated_argument)
        .mut_subcommands(translated)
}

fn translated_argument(argument: Arg) -> Arg {
    let help = argument.get_help().map(text).unwrap_or_default();
    let group = if argument.is_positional() { tr!("Arguments") } else { tr!("Options") };
    let argument = argument.help_heading(heading(group));
    if !argument.get_action().takes_values() {
        return argument.help(help);
    }
    let choices: Vec<_> =
        argument.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
    let choices =
        (!choices.is_empty()).then(|| tr!("[one of: {values}]", values = choices.join(", ")));
    let default = argument.get_default_values().first();
    let default = default.map(|value| tr!("[default: {value}]", value = value.to_string_lossy()));
    let parts: Vec<_> = [Some(help), choices, default].into_iter().flatten().collect();
    let help = parts.join(" ").trim_start().to_owned();
    argument.help(help).hide_default_value(true).hide_possible_values(true)
}

fn text(english: &StyledStr) -> String {
    language::translate_own(&english.to_string())
}

/// Clap takes only headings that last, and the program ends right after its help.
fn heading(text: String) -> &'static str {
    text.leak()
}
