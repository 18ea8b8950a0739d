//! The command line: one file a command.

mod ask;
mod check;
mod class;
mod class_assistant;
mod doctor;
mod feedback;
mod files;
mod hand_in;
mod help;
mod hint;
mod import;
mod init;
mod join;
mod lesson;
mod mark;
mod output;
mod output_files;
mod people;
mod play;
mod replay;
mod run;
mod serve;
mod sync;
mod terminal;
mod tournament;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::OnceLock;

use clap::{Parser, Subcommand};

pub use help::command;

use crate::base::{Diagnostic, language};
use crate::lesson::LessonError;
use crate::workspace::{Languages, Settings, StorageError, Workspace};

/// A classroom sandbox for cellular automata. With no command, it opens the app.
#[derive(Parser)]
#[command(name = "lifelab", version)]
struct Arguments {
    #[command(flatten)]
    options: Options,
    #[command(subcommand)]
    command: Option<Command>,
}

/// What every command accepts.
#[derive(clap::Args)]
struct Options {
    /// The folder with your scripts [default: "lifelab" in your documents folder]
    #[arg(long, global = true, env = "LIFELAB_WORKSPACE", value_name = "DIR")]
    workspace: Option<PathBuf>,
    /// Whose work to use, where several people share the workspace [default: its first person's]
    #[arg(long = "as", global = true, value_name = "NAME")]
    person: Option<String>,
    /// The language of messages, such as "en" or "de" [default: your setting, or the system's]
    #[arg(long, global = true, env = "LIFELAB_LANGUAGE", value_name = "CODE")]
    language: Option<String>,
    #[arg(skip)]
    opened: OnceLock<Workspace>,
}

impl Options {
    /// The workspace named by the flag or the variable, else the one in the documents folder.
    /// Nothing is made on disk until something is written.
    fn machine(&self) -> Workspace {
        let folder = || self.workspace.clone().unwrap_or_else(|| documents().join("lifelab"));
        self.opened.get_or_init(|| Workspace::on_disk(folder())).clone()
    }

    /// The part of it that belongs to the person named, else its first person's.
    fn workspace(&self) -> Workspace {
        let named = |name: &String| crate::workspace::people::find(&self.machine(), name);
        self.person.as_ref().and_then(named).map_or_else(|| self.machine(), |it| it.workspace)
    }

    /// Speaks the language named by the flag or the variable, else the saved one, else the
    /// system's.
    fn take_language(&self) {
        let Languages { problems, .. } = Languages::load(&self.workspace());
        let saved = || self.workspace().read_json::<Settings>(Settings::FILE).ok()??.language;
        let code = self.language.clone().or_else(saved).unwrap_or_else(language::of_system);
        language::set_current(&code);
        for problem in problems {
            output::warn(&problem.to_string());
        }
    }
}

fn documents() -> PathBuf {
    let Some(user) = directories::UserDirs::new() else { return PathBuf::from("Documents") };
    user.document_dir().map_or_else(|| user.home_dir().join("Documents"), Into::into)
}

#[derive(Subcommand)]
enum Command {
    /// Opens a mode
    Play(play::Arguments),
    /// Evolves a pattern with no window
    Run(run::Arguments),
    /// Makes the workspace, with a starter for every step. It never overwrites your work
    Init,
    /// Runs a step's checks, or all steps'
    Check(check::Arguments),
    /// Gives a step's task and its next hint
    Hint(hint::Arguments),
    /// Asks the assistant about a step, if it is turned on
    Ask(ask::Arguments),
    /// Packs your work into one file for your teacher
    HandIn(hand_in::Arguments),
    /// Joins such a file with your workspace. Nothing that is there is lost
    Import(import::Arguments),
    /// Prints your teacher's comments, and the marks that they have returned
    Feedback,
    /// Ties your workspace to you on a class's server, and fetches your work
    Join(join::Arguments),
    /// Sends your work to the class's server, and fetches what is newer there
    Sync,
    /// Lists who has work in the workspace, renames yours, or removes it
    People(people::Arguments),
    /// Makes, lists, exports and removes the classes of a server
    Class(class::Arguments),
    /// Serves the site and the classes
    Serve(serve::Arguments),
    /// Marks a folder of hand-ins into marks.csv and report.html
    Mark(mark::Arguments),
    /// Plays a class's bots against each other
    Tournament(tournament::Arguments),
    /// Starts, proves and prints lessons
    #[command(subcommand)]
    Lesson(lesson::Command),
    /// Plays a recorded game with no window and prints how it ended
    Replay(replay::Arguments),
    /// Says whether this machine and account can run a class, and what to do if not
    Doctor,
}

/// Why a command did not succeed.
enum CommandError {
    /// A check failed or a script raised an error: exit status 1. The text may be empty.
    Script(String),
    /// Wrong usage or unreadable input: exit status 2.
    Input(String),
}

impl From<StorageError> for CommandError {
    fn from(error: StorageError) -> Self {
        Self::Input(error.to_string())
    }
}

impl From<LessonError> for CommandError {
    fn from(error: LessonError) -> Self {
        Self::Input(error.to_string())
    }
}

impl From<Diagnostic> for CommandError {
    fn from(problem: Diagnostic) -> Self {
        Self::Script(crate::base::render(&problem, false).trim_end().to_owned())
    }
}

/// Runs the command that the program was started with.
pub fn main() -> ExitCode {
    let Arguments { options, command } =
        Arguments::try_parse().unwrap_or_else(|error| help::exit(error));
    options.take_language();
    let result = run(command, &options);
    for damage in options.workspace().take_damaged_files() {
        output::warn(&damage.to_string());
    }
    let (status, message) = match result {
        Ok(()) => return ExitCode::SUCCESS,
        Err(CommandError::Script(message)) => (1, message),
        Err(CommandError::Input(message)) => (2, message),
    };
    if !message.is_empty() {
        output::warn(&message);
    }
    ExitCode::from(status)
}

fn run(command: Option<Command>, options: &Options) -> Result<(), CommandError> {
    match command {
        // These take a new name too.
        Some(Command::Init | Command::Import(_) | Command::Join(_)) => {}
        Some(Command::Check(_) | Command::Hint(_) | Command::Ask(_) | Command::Sync) => {
            people::settle_whose(options)?
        }
        _ if options.person.is_some() => people::settle_whose(options)?,
        _ => {}
    }
    match command {
        None => play::open(options, crate::ui::Route::Home, None),
        Some(Command::Doctor) => doctor::run(options),
        Some(Command::Play(arguments)) => play::run(&arguments, options),
        Some(Command::Run(arguments)) => run::run(&arguments, options),
        Some(Command::Init) => init::run(options),
        Some(Command::Check(arguments)) => check::run(&arguments, options),
        Some(Command::Hint(arguments)) => hint::run(&arguments, options),
        Some(Command::Ask(arguments)) => ask::run(&arguments, options),
        Some(Command::HandIn(arguments)) => hand_in::run(&arguments, options),
        Some(Command::Import(arguments)) => import::run(&arguments, options),
        Some(Command::Join(arguments)) => join::run(&arguments, options),
        Some(Command::Sync) => sync::run(options),
        Some(Command::Feedback) => feedback::run(options),
        Some(Command::People(arguments)) => people::run(&arguments, options),
        Some(Command::Class(arguments)) => class::run(&arguments),
        Some(Command::Serve(arguments)) => serve::run(&arguments),
        Some(Command::Mark(arguments)) => mark::run(&arguments, options),
        Some(Command::Tournament(arguments)) => tournament::run(&arguments, options),
        Some(Command::Lesson(command)) => lesson::run(&command, options),
        Some(Command::Replay(arguments)) => replay::run(&arguments, options),
    }
}
