//! Files that are named on the command line.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::CommandError;
use crate::classroom::HandIn;
use crate::classroom::marking::Folder;
use crate::lesson::LessonError;
use crate::tr;
use crate::workspace::Workspace;

/// Whether a name means standard input or output.
pub(super) fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call a file that is read.
pub(super) fn shown(path: &Path) -> String {
    if is_standard(path) { tr!("standard input") } else { path.display().to_string() }
}

/// The first `most` bytes of a file or of standard input.
pub(super) fn read(path: &Path, most: usize) -> Result<Vec<u8>, CommandError> {
    let read = || -> io::Result<Vec<u8>> {
        let source: Box<dyn Read> =
            if is_standard(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(most as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().map_err(|error| {
        let file = shown(path);
        CommandError::Input(match error.kind() {
            ErrorKind::NotFound => tr!("There is no file {file}.", file),
            _ if path.is_dir() => tr!("{file} is a folder, not a file.", file),
            _ => tr!("Could not read {file}: {reason}", file, reason = error),
        })
    })
}

/// Reads a hand-in, or a file that is no larger than one.
pub(super) fn parse<T>(
    path: &Path,
    from_bytes: fn(&[u8]) -> Result<T, LessonError>,
) -> Result<T, CommandError> {
    let bytes = read(path, HandIn::MAX_BYTES as usize + 1)?;
    from_bytes(&bytes).map_err(|error| unreadable(path, error))
}

fn unreadable(path: &Path, reason: impl Display) -> CommandError {
    CommandError::Input(tr!("Could not read {file}. {reason}", file = shown(path), reason))
}

/// Replaces a file in one go, so that a failure leaves the old one. Pipes and devices are written to.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<(), CommandError> {
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let is_special = path.exists() && !path.is_file();
    match (real.parent(), real.file_name().and_then(|name| name.to_str())) {
        (Some(folder), Some(name)) if !is_special => {
            Ok(Workspace::on_disk(Path::new(".").join(folder)).write_unlimited(name, bytes)?)
        }
        _ => fs::write(path, bytes).map_err(|reason| {
            let file = path.display();
            CommandError::Input(tr!("Could not write {file}: {reason}", file, reason))
        }),
    }
}

/// A single file counts as a folder that holds only it.
pub(super) fn open_folder(path: &Path) -> Result<Folder, CommandError> {
    let whole = path.canonicalize().map_err(|error| unreadable(path, error))?;
    if let (true, Some(folder), Some(name)) = (whole.is_file(), whole.parent(), whole.file_name()) {
        let paths = vec![name.to_string_lossy().into_owned()];
        return Ok(Folder { files: Workspace::on_disk(folder.to_owned()), paths });
    }
    whole.read_dir().map_err(|error| unreadable(path, error))?;
    Ok(Folder::whole(Workspace::on_disk(whole)))
}
