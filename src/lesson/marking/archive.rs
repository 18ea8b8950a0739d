//! Opens zip files in memory, within limits that a zip bomb cannot pass.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::recognise::is_for_marking;
use crate::lesson::HandIn;
use crate::tr;
use crate::workspace::Workspace;

/// For all zip files of one search together, unpacked.
const MOST_BYTES: u64 = 512 << 20;
const MOST_ENTRIES: usize = 200_000;

#[derive(Default)]
pub(super) struct Unpacker {
    bytes: u64,
    entries: usize,
}

/// Entries that could not be unpacked: their names, and why.
type Skipped = Vec<(String, String)>;

impl Unpacker {
    /// Files that marking never reads, such as screenshots, are there but empty.
    pub fn unpack(&mut self, zipped: &[u8]) -> Result<(Workspace, Skipped), String> {
        let mut archive = ZipArchive::new(Cursor::new(zipped)).map_err(|error| damaged(&error))?;
        if self.entries + archive.len() > MOST_ENTRIES {
            return Err(too_much());
        }
        self.entries += archive.len();
        let (folder, mut skipped) = (Workspace::in_memory(), Skipped::new());
        for index in 0..archive.len() {
            let Ok(entry) = archive.by_index_raw(index) else { continue };
            // Many programs write UTF-8 without saying so, and some write Windows paths.
            let name = crate::workspace::decode_verbatim(entry.name_raw()).replace('\\', "/");
            let name = name.trim_start_matches("./").to_owned();
            drop(entry);
            if name.ends_with('/') || name.split('/').any(is_hidden) {
                continue;
            }
            let bytes =
                if is_read(&name) { self.read(&mut archive, index) } else { Ok(Vec::new()) };
            let write =
                |bytes: Vec<u8>| folder.write_bytes(&name, &bytes).map_err(|e| e.to_string());
            if let Err(reason) = bytes.and_then(write) {
                skipped.push((name, reason));
            }
        }
        Ok((folder, skipped))
    }

    fn read(
        &mut self,
        archive: &mut ZipArchive<Cursor<&[u8]>>,
        index: usize,
    ) -> Result<Vec<u8>, String> {
        let entry = archive.by_index(index).map_err(|error| damaged(&error))?;
        let size = entry.size();
        if size > HandIn::LARGEST {
            return Err(tr!("It is larger than the limit of 16 MB."));
        }
        if self.bytes + size > MOST_BYTES {
            return Err(too_much());
        }
        self.bytes += size;
        // The size that an entry states may be a lie.
        let mut bytes = Vec::new();
        entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        Ok(bytes)
    }
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') && name != ".."
}

fn is_read(name: &str) -> bool {
    let file = name.rsplit('/').next().unwrap_or(name);
    let is_known =
        ["settings.json", "progress.json"].contains(&file) || file.starts_with("journal");
    is_known || is_for_marking(name)
}

fn damaged(error: &dyn std::fmt::Display) -> String {
    tr!(
        "The zip file is damaged, locked or of a rare kind ({reason}). Unpack it first.",
        reason = error
    )
}

fn too_much() -> String {
    tr!("The zip files hold more than 512 MB or 200,000 files. Unpack them first.")
}
