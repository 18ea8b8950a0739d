//! `lifelab init`: makes the workspace, and never overwrites a student's work.

use super::{CommandError, Options, output};
use crate::classroom::lessons;
use crate::tr;

pub(super) fn run(options: &Options) -> Result<(), CommandError> {
    let workspace = match &options.person {
        Some(name) => crate::classroom::people::admit(&options.machine(), name)?,
        None => options.workspace(),
    };
    let mut written = Vec::new();
    for name in lessons::names(&workspace) {
        match lessons::load(&workspace, &name) {
            Ok(lesson) => written.extend(lessons::prepare(&workspace, &lesson)?),
            Err(error) => output::warn(&error.to_string()),
        }
    }
    let done = match &written[..] {
        [] => tr!("All files were there already, and nothing was changed."),
        [file] => tr!("Wrote the starter {file}.", file),
        files => tr!("Wrote {count} starters. No file of yours was changed.", count = files.len()),
    };
    output::print(&tr!(
        "Your workspace is {folder}.\n{done}\nOpen the app with \"lifelab\", or edit a script there and run \"lifelab check --watch\".",
        folder = workspace.shown(""),
        done
    ))
}
