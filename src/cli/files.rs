//! Files that are named on the command line.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use super::CommandError;
use crate::classroom::HandIn;
use crate::tr;
use crate::workspace::{MAX_FILE_SIZE, Workspace};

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
            ErrorKind::NotFound => tr!("There is no file {file}.", file = file),
            _ if path.is_dir() => tr!("{file} is a folder, not a file.", file = file),
            _ => tr!("Could not read {file}: {reason}", file = file, reason = error),
        })
    })
}

pub(super) fn read_hand_in(path: &Path) -> Result<HandIn, CommandError> {
    HandIn::from_bytes(&read(path, HandIn::MAX_BYTES as usize + 1)?).map_err(|error| {
        CommandError::Input(tr!(
            "Could not read {file}. {reason}",
            file = shown(path),
            reason = error
        ))
    })
}

/// Replaces a file in one go, so that a failure leaves the old one. Pipes and devices are written to.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<(), CommandError> {
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let is_special = path.exists() && !path.is_file();
    let written = match (real.parent(), real.file_name().and_then(|name| name.to_str())) {
        (Some(folder), Some(name)) if !is_special => {
            let folder = Path::new(".").join(folder);
            if bytes.len() as u64 <= MAX_FILE_SIZE {
                return Ok(Workspace::on_disk(folder).write_bytes(name, bytes)?);
            }
            write_large(&folder, name, bytes)
        }
        _ => fs::write(path, bytes),
    };
    written.map_err(|error| {
        CommandError::Input(tr!(
            "Could not write {file}: {reason}",
            file = path.display(),
            reason = error
        ))
    })
}

/// A result can be larger than any file of a workspace.
fn write_large(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let create = |path: &Path| File::create_new(path);
    let mut file = tempfile::Builder::new().make_in(folder, create)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(folder.join(name))?;
    Ok(())
}

/// A folder with the paths of its files. A single file counts as a folder that holds only it.
pub(super) fn open_folder(path: &Path) -> Result<(Workspace, Vec<String>), CommandError> {
    let unreadable = |error| {
        CommandError::Input(tr!(
            "Could not read {file}. {reason}",
            file = path.display(),
            reason = error
        ))
    };
    let whole = path.canonicalize().map_err(unreadable)?;
    if let (true, Some(folder), Some(name)) = (whole.is_file(), whole.parent(), whole.file_name()) {
        return Ok((
            Workspace::on_disk(folder.to_owned()),
            vec![name.to_string_lossy().into_owned()],
        ));
    }
    whole.read_dir().map_err(unreadable)?;
    let folder = Workspace::on_disk(whole);
    let paths = folder.list("");
    Ok((folder, paths))
}
