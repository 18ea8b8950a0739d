//! Files that commands write, which never replace what somebody else wrote.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{CommandError, Options, files, output};
use crate::tr;
use crate::workspace::PRIVATE;
use crate::workspace::stored::Format;

/// With more, the list starts afresh. A forgotten file is only kept needlessly.
const MAX_REMEMBERED: usize = 5_000;

/// By the hash of a file's path, the hash of what a command last wrote there.
#[derive(Default, Serialize, Deserialize)]
struct Written {
    files: BTreeMap<String, String>,
}

impl Format for Written {}

impl Options {
    /// Writes a result. It replaces an earlier result, but any other file of that name, or a
    /// result that was edited since, first moves to a free name.
    pub(super) fn write_output(&self, path: &Path, bytes: &[u8]) -> Result<(), CommandError> {
        let (machine, list) = (self.machine(), format!("{PRIVATE}/written.json"));
        let key = || hash(path.canonicalize().unwrap_or_default().as_os_str().as_encoded_bytes());
        if path.is_file() {
            let old = files::read(path, usize::MAX)?;
            let written = machine.read_json::<Written>(&list).ok().flatten().unwrap_or_default();
            if !old.is_empty() && old != bytes && written.files.get(&key()) != Some(&hash(&old)) {
                keep(path, &old)?;
            }
        }
        files::write(path, bytes)?;
        let note = |written: &mut Written| {
            if written.files.len() >= MAX_REMEMBERED {
                written.files.clear();
            }
            written.files.insert(key(), hash(bytes));
        };
        if path.is_file() {
            // Without the note, the next command keeps a copy of this result.
            machine.update_json(&list, note).ok();
        }
        Ok(())
    }
}

fn keep(path: &Path, bytes: &[u8]) -> Result<(), CommandError> {
    let numbered = |number: u32| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-before-{number}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    };
    let kept = (1..).map(numbered).find(|kept| !kept.exists()).expect("the numbers do not run out");
    files::write(&kept, bytes)?;
    output::warn(&tr!(
        "{file} was there with other content, which is kept as {kept}.",
        file = path.display(),
        kept = kept.display()
    ));
    Ok(())
}

fn hash(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}
