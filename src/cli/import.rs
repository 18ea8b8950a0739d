//! `lifelab import`: a hand-in back into a workspace.

use std::path::PathBuf;

use super::{Failure, Options, files, output};
use crate::lesson::{Conflict, HandIn};
use crate::tr;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A .lifelab file
    file: PathBuf,
    /// Where both have their own version of a file, uses the imported one and sets yours aside
    #[arg(long)]
    replace: bool,
}

pub(super) fn run(arguments: &Arguments, options: &Options) -> Result<(), Failure> {
    let hand_in = HandIn::from_bytes(&files::read(&arguments.file, HandIn::LARGEST as usize + 1)?)
        .map_err(|error| {
            let file = arguments.file.display();
            Failure::Input(tr!("Could not read {file}. {reason}", file = file, reason = error))
        })?;
    let choice = if arguments.replace { Conflict::TakeImported } else { Conflict::KeepOwn };
    let imported = hand_in.import(&options.workspace(), choice)?;
    output::print(&imported.summary())?;
    if !arguments.replace && !imported.conflicts.is_empty() {
        output::print(&tr!(
            "To work with the imported version instead, import again with --replace."
        ))?;
    }
    Ok(())
}
