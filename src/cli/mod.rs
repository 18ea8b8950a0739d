//! The command line: one file a command.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::language;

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
    /// The language of messages, such as "en" or "de" [default: your setting, or the system's]
    #[arg(long, global = true, env = "LIFELAB_LANGUAGE", value_name = "CODE")]
    language: Option<String>,
}

#[derive(Subcommand)]
enum Command {}

/// Why a command did not succeed.
#[allow(dead_code)]
enum Failure {
    /// A check failed or a script raised an error: exit status 1. The text may be empty.
    Script(String),
    /// Wrong usage or unreadable input: exit status 2.
    Input(String),
}

/// Runs the command that the program was started with.
pub fn main() -> ExitCode {
    let Arguments { options, command } = Arguments::parse();
    language::set_current(&options.language.clone().unwrap_or_else(language::of_system));
    let (status, message) = match run(command, &options) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Script(message)) => (1, message),
        Err(Failure::Input(message)) => (2, message),
    };
    if !message.is_empty() {
        eprintln!("{message}");
    }
    ExitCode::from(status)
}

fn run(command: Option<Command>, _options: &Options) -> Result<(), Failure> {
    match command {
        None => Ok(()),
    }
}
