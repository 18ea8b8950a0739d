//! `lifelab hand-in`: the student's work as one file.

use std::path::{Path, PathBuf};

use super::{CommandError, Options, files, output};
use crate::classroom::HandIn;
use crate::tr;
use crate::workspace::people::{self, Person};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Your name, as your teacher knows you [default: the name you gave in the app]
    #[arg(long)]
    name: Option<String>,
    /// [default: NAME.lifelab]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn run(arguments: &Arguments, options: &Options) -> Result<(), CommandError> {
    let person = whose(arguments, options)?;
    let (hand_in, left_out) = HandIn::collect(&person.workspace, &person.name)?;
    let file = arguments.output.clone().unwrap_or_else(|| hand_in.file_name().into());
    if file.extension().is_some_and(|extension| extension == "rhai") {
        return Err(CommandError::Input(tr!(
            "That is the name of a script. End the file's name in .lifelab."
        )));
    }
    if file.is_file() {
        make_way(&file, &hand_in, &person)?;
    }
    files::write(&file, hand_in.to_json().as_bytes())?;
    if let Err(error) = crate::classroom::people::rename(&person.workspace, &person.name) {
        output::warn(&error.to_string());
    }
    left_out.iter().for_each(|reason| output::warn(reason));
    output::print(&tr!("Wrote {file}. Give this file to your teacher.", file = file.display()))
}

/// The person whose work it is, with the name that a nameless workspace is to take.
fn whose(arguments: &Arguments, options: &Options) -> Result<Person, CommandError> {
    let open = Person::of(options.workspace());
    let is_alone = options.person.is_some() || people::all(&open.workspace).len() == 1;
    let Some(name) = arguments.name.as_deref().filter(|name| !name.trim().is_empty()) else {
        if open.name.is_empty() || !is_alone {
            return Err(CommandError::Input(tr!(
                "Say who you are: lifelab hand-in --name \"YOUR NAME\""
            )));
        }
        return Ok(open);
    };
    match people::find(&open.workspace, name) {
        Some(person) if options.person.is_none() || open.is_called(name) => Ok(person),
        _ if open.name.is_empty() => Ok(Person { name: name.to_owned(), ..open }),
        _ => Err(CommandError::Input(tr!(
            "Nothing was handed in, because this is the work of {owner}.\nIf that is you, change your name with: lifelab people rename {name}\nIf not, start your own work with: lifelab init --as {name}",
            owner = open.name,
            name = output::quoted(name)
        ))),
    }
}

/// Refuses to replace a file that holds work which the new hand-in lacks. What was deleted since
/// that file is set aside first.
fn make_way(file: &Path, hand_in: &HandIn, person: &Person) -> Result<(), CommandError> {
    let bytes = files::read(file, HandIn::MAX_BYTES as usize + 1)?;
    let own = HandIn::from_bytes(&bytes).ok().filter(|old| person.is_called(&old.name));
    if let Some(reason) = hand_in.would_lose(&bytes) {
        let advice = match own {
            Some(_) => tr!(
                "First run: lifelab import {quoted}\nOr choose another name with --output FILE.",
                quoted = output::quoted(&file.to_string_lossy())
            ),
            None => tr!("Choose another name with --output FILE."),
        };
        let refusal = tr!("{file} was not replaced. {reason}", file = file.display(), reason);
        return Err(CommandError::Input(format!("{refusal}\n{advice}")));
    }
    if let Some(old) = own
        && hand_in.has_deleted_from(&old)
    {
        output::warn(&old.import(&person.workspace)?.summary());
    }
    Ok(())
}
