//! `lifelab hand-in`: the student's work as one file.

use std::path::PathBuf;

use super::{Failure, Options, files, output};
use crate::lesson::HandIn;
use crate::tr;
use crate::workspace::Settings;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Your name, as your teacher knows you [default: the name you gave in the app]
    #[arg(long)]
    name: Option<String>,
    /// [default: NAME.lifelab]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn run(arguments: &Arguments, options: &Options) -> Result<(), Failure> {
    let workspace = options.workspace();
    let name = arguments.name.clone().unwrap_or_else(|| Settings::load(&workspace).name);
    if name.trim().is_empty() {
        return Err(Failure::Input(tr!("Say who you are: lifelab hand-in --name \"YOUR NAME\"")));
    }
    let (hand_in, left_out) = HandIn::collect(&workspace, &name)?;
    let file = arguments.output.clone().unwrap_or_else(|| hand_in.file_name().into());
    if file.extension().is_some_and(|extension| extension == "rhai") {
        return Err(Failure::Input(tr!(
            "That is the name of a script. End the file's name in .lifelab."
        )));
    }
    files::write(&file, hand_in.to_json().as_bytes())?;
    left_out.iter().for_each(|reason| output::warn(reason));
    output::print(&tr!("Wrote {file}. Give this file to your teacher.", file = file.display()))
}
