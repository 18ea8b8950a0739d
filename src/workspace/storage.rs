//! What a workspace needs from the place that holds its files.

use std::any::Any;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, Weak};

use super::{Cause, is_listed, locked};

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

    /// Whether a file was last changed by another tab, which that lock does not hold back.
    fn is_from_other_tab(&self, _path: &str) -> bool {
        false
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
