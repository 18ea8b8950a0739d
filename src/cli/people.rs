//! `lifelab people`: who has work in the workspace.

use std::path::PathBuf;

use super::{CommandError, Options, files, output};
use crate::classroom::{HandIn, people};
use crate::tr;
use crate::workspace::people::Person;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Gives your work another name
    Rename { name: String },
    /// Removes your work from this computer, if a hand-in holds all of it
    Remove {
        /// Your newest .lifelab file
        file: PathBuf,
    },
}

pub(super) fn run(arguments: &Arguments, options: &Options) -> Result<(), CommandError> {
    let workspace = options.workspace();
    match &arguments.command {
        None => {
            let line = |it: &Person| format!("{}\t{}", name_of(it), it.workspace.shown(""));
            match &people::present(&workspace)[..] {
                [] => output::print(&tr!("Nobody has work here yet.")),
                present => present.iter().try_for_each(|person| output::print(&line(person))),
            }
        }
        Some(Command::Rename { name }) => {
            people::rename(&workspace, name)?;
            output::print(&tr!("This is the work of {name}.", name = Person::of(workspace).name))
        }
        Some(Command::Remove { file }) => {
            let kept = files::parse(file, HandIn::from_bytes)?;
            let owner = crate::workspace::people::find(&workspace, &kept.name);
            let owner =
                owner.filter(|_| options.person.is_none()).map_or(workspace, |it| it.workspace);
            people::remove(&owner, &kept)?;
            output::print(&tr!(
                "The work of {name} is removed from this computer. Keep {file} safe.",
                name = kept.name,
                file = file.display()
            ))
        }
    }
}

fn name_of(person: &Person) -> String {
    if person.name.is_empty() { tr!("No name") } else { person.name.clone() }
}

/// Refuses a name that nobody here has, and says whose work a command is about if it could be
/// somebody else's.
pub(super) fn settle_whose(options: &Options) -> Result<(), CommandError> {
    let person = Person::of(options.workspace());
    match &options.person {
        Some(name) if person.name.is_empty() || !person.is_called(name) => Err(unknown(name)),
        None if crate::workspace::people::all(&person.workspace).len() > 1 => {
            let name = name_of(&person);
            output::warn(&tr!("Working as {name}. For somebody else, add --as NAME.", name));
            Ok(())
        }
        _ => Ok(()),
    }
}

fn unknown(name: &str) -> CommandError {
    CommandError::Input(tr!(
        "Nobody called {name} has work here. To see who has, run: lifelab people\nTo start, run: lifelab init --as {name}",
        name = output::quoted(name)
    ))
}
