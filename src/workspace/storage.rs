//! What a workspace needs from the place that holds its files.

use std::any::Any;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

use super::{Cause, locked};

/// A place for files: the disk, memory or the browser. It is given valid paths only.
pub trait Storage: Send + Sync {
    /// A file's bytes, or `None` if it is not there. One larger than `limit` is an error.
    fn read(&self, path: &str, limit: u64) -> Result<Option<Vec<u8>>, Cause>;

    /// Replaces a file whole, or leaves it as it was.
    fn write(&self, path: &str, bytes: &[u8]) -> Result<(), Cause>;

    fn remove(&self, path: &str) -> Result<(), Cause>;

    fn exists(&self, path: &str) -> bool;

    /// The files below `folder`, without hidden ones and those in hidden subfolders.
    fn list(&self, folder: &str) -> BTreeMap<String, Stamp>;

    /// The folder on disk, which other programs may change at any time.
    fn folder(&self) -> Option<&Path> {
        None
    }

    /// Asks a storage without a folder to call `wake` at each change, while `wake` is alive.
    fn listen(&self, _wake: &Wake) {}

    /// Waits until no other process holds this lock, and holds it until the result is dropped.
    fn lock(&self) -> Option<Box<dyn Any>> {
        None
    }

    /// What the user must know if this storage takes files but will not keep them.
    fn warning(&self) -> Option<String> {
        None
    }

    /// The files that it has taken but could not keep, and why. They read as they were written.
    fn unsaved(&self) -> BTreeMap<String, Cause> {
        BTreeMap::new()
    }

    /// Tries again to keep the [unsaved](Self::unsaved) files.
    fn retry(&self) {}

    /// What other programs had saved, unseen, in files that a late write has replaced since the
    /// last call.
    fn take_overwritten(&self) -> Vec<(String, Vec<u8>)> {
        Vec::new()
    }
}

/// Called, from any thread, when there is something new to look at.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// Those who [listen](Storage::listen) to a storage.
#[derive(Default)]
pub struct Listeners(Mutex<Vec<Weak<dyn Fn() + Send + Sync>>>);

impl Listeners {
    pub fn add(&self, wake: &Wake) {
        let mut listeners = locked(&self.0);
        listeners.retain(|listener| listener.strong_count() > 0);
        listeners.push(Arc::downgrade(wake));
    }

    /// Tells of a change to a file, unless the file is hidden.
    pub fn announce(&self, path: &str) {
        if is_listed(path, "") {
            self.wake();
        }
    }

    pub fn wake(&self) {
        let alive: Vec<_> = locked(&self.0).iter().filter_map(Weak::upgrade).collect();
        alive.iter().for_each(|wake| wake());
    }
}

/// Tells a file's versions apart without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub length: u64,
    /// Differs after a write, unless the stamp was `fresh`.
    pub mark: u64,
    /// Written so recently that the file system's clock may not have moved on yet.
    pub fresh: bool,
}

/// Whether `path` names something inside a workspace.
pub fn is_valid_path(path: &str) -> bool {
    let starts_with_drive = path.as_bytes().get(1) == Some(&b':');
    !starts_with_drive && path.split('/').all(is_valid_name)
}

fn is_valid_name(name: &str) -> bool {
    // Windows drops dots and spaces at the end of a name, so ".. " would climb like "..".
    let climbs_or_stays = name.trim_end_matches(['.', ' ']).is_empty();
    let has_odd_letters = name.contains(|c: char| c == '\\' || c.is_control());
    !(climbs_or_stays || has_odd_letters || (cfg!(windows) && is_special_on_windows(name)))
}

fn is_special_on_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let is_device = matches!(
        stem.as_bytes(),
        b"CON" | b"PRN" | b"AUX" | b"NUL" | [b'C', b'O', b'M', b'1'..=b'9']
    ) || matches!(stem.as_bytes(), [b'L', b'P', b'T', b'1'..=b'9']);
    is_device || name.contains([':', '*', '?', '"', '<', '>', '|'])
}

/// Whether a listing of `folder` holds `path`.
pub fn is_listed(path: &str, folder: &str) -> bool {
    let rest = match folder {
        "" => Some(path),
        _ => path.strip_prefix(folder).and_then(|rest| rest.strip_prefix('/')),
    };
    rest.is_some_and(|rest| !rest.split('/').any(|name| name.starts_with('.')))
}

/// A workspace path on disk, with the system's own separators.
pub(super) fn below(folder: &Path, path: &str) -> PathBuf {
    let mut place = folder.to_owned();
    place.extend(path.split('/').filter(|name| !name.is_empty()));
    place
}
