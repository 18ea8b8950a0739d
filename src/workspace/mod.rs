//! The student's files, on disk or in the browser: reading, safe writing, watching and history.

#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod document;
mod error;
mod history;
mod json;
mod languages;
mod memory;
mod scan;
mod settings;
pub mod shipped;
mod storage;
pub mod stored;
mod text;
mod watch;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use document::{Document, SaveState};
pub use error::{Action, Cause, StorageError};
pub use history::{DiffLine, History, LineChange, Reason, Version, diff};
pub use json::Damage;
pub use languages::Languages;
pub use memory::Memory;
pub use scan::Scanner;
pub use settings::{Settings, Theme};
pub use storage::{Listeners, Stamp, Storage, Wake, is_listed, is_valid_path};
pub use text::{decode, decode_verbatim, tidy};
pub use watch::Watcher;

/// The folder inside a workspace that holds histories and backups.
const PRIVATE: &str = ".lifelab";

/// No file in a workspace may be larger, in bytes.
pub const LARGEST_FILE: u64 = 64 << 20;

/// A tree of files. Paths are relative, with `/` between their parts, and cannot leave the tree.
/// Clones share everything.
#[derive(Clone)]
pub struct Workspace(Arc<Shared>);

struct Shared {
    storage: Box<dyn Storage>,
    /// Held while a file is read, changed and written back.
    turn: Mutex<()>,
    /// By path, the files whose last write failed.
    failures: Mutex<BTreeMap<String, StorageError>>,
    damage: Mutex<Vec<Damage>>,
}

impl Workspace {
    /// The workspace in a folder, which the first write makes.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn on_disk(folder: std::path::PathBuf) -> Self {
        Self::over(disk::Disk::new(folder))
    }

    /// An empty workspace that lasts as long as one of its clones.
    pub fn in_memory() -> Self {
        Self::over(Memory::default())
    }

    pub fn over(storage: impl Storage + 'static) -> Self {
        Self(Arc::new(Shared {
            storage: Box::new(storage),
            turn: Mutex::default(),
            failures: Mutex::default(),
            damage: Mutex::default(),
        }))
    }

    /// The folder on disk, if there is one.
    pub fn folder(&self) -> Option<&Path> {
        self.storage().folder()
    }

    /// A file's name as the user would look for it: on disk, its whole path.
    pub fn shown(&self, path: &str) -> String {
        match self.folder() {
            Some(folder) => storage::below(folder, path).display().to_string(),
            None => path.to_owned(),
        }
    }

    /// A text file, whichever program wrote it (see [`decode`]). `None` if there is no such file.
    pub fn read(&self, path: &str) -> Result<Option<String>, StorageError> {
        Ok(self.read_bytes(path)?.map(|bytes| decode(&bytes)))
    }

    pub fn read_bytes(&self, path: &str) -> Result<Option<Vec<u8>>, StorageError> {
        self.read_at_most(path, LARGEST_FILE)
    }

    /// Refuses a file of more than `limit` bytes without reading it.
    pub fn read_at_most(&self, path: &str, limit: u64) -> Result<Option<Vec<u8>>, StorageError> {
        self.attempt(Action::Read, path, |storage| storage.read(path, limit))
    }

    /// Replaces a file whole or not at all, and makes the folders above it.
    pub fn write(&self, path: &str, text: &str) -> Result<(), StorageError> {
        self.write_bytes(path, text.as_bytes())
    }

    pub fn write_bytes(&self, path: &str, bytes: &[u8]) -> Result<(), StorageError> {
        let result = self.attempt(Action::Write, path, |storage| {
            if bytes.len() as u64 > LARGEST_FILE {
                return Err(Cause::TooLarge { limit: LARGEST_FILE });
            }
            storage.write(path, bytes)
        });
        let mut failures = locked(&self.0.failures);
        match &result {
            Err(error) if error.cause.is_lasting() && !path.starts_with(PRIVATE) => {
                failures.insert(path.to_owned(), error.clone())
            }
            _ => failures.remove(path),
        };
        result
    }

    /// Whether there is a file at `path`. A folder is not a file.
    pub fn exists(&self, path: &str) -> bool {
        is_valid_path(path) && self.storage().exists(path)
    }

    /// `path` if no file has it, and else the same with a number before its ending.
    pub fn free_path(&self, path: &str) -> String {
        let (start, ending) = path.split_at(path.rfind('.').unwrap_or(path.len()));
        let numbered = (2..).map(|number| format!("{start}-{number}{ending}"));
        let mut paths = std::iter::once(path.to_owned()).chain(numbered);
        paths.find(|path| !self.exists(path)).unwrap_or_default()
    }

    /// Deletes a file. One that is not there is no error.
    pub fn remove(&self, path: &str) -> Result<(), StorageError> {
        self.attempt(Action::Remove, path, |storage| storage.remove(path))
    }

    /// The paths of all files below `folder` (`""` for the whole workspace), sorted.
    /// Files and subfolders whose names start with a dot are left out.
    pub fn list(&self, folder: &str) -> Vec<String> {
        self.stamps(folder).into_keys().collect()
    }

    /// Why work is not being kept at the moment, for a banner: the storage forgets everything at
    /// the end, or the last write of some file failed.
    pub fn save_problem(&self) -> Option<String> {
        let failure = || locked(&self.0.failures).values().next().map(ToString::to_string);
        self.storage().warning().or_else(failure)
    }

    /// Forgets the failed writes, once the user has read about them.
    pub fn dismiss_save_problem(&self) {
        locked(&self.0.failures).clear();
    }

    fn stamps(&self, folder: &str) -> BTreeMap<String, Stamp> {
        let folder = folder.trim_end_matches('/');
        if folder.is_empty() || is_valid_path(folder) {
            self.storage().list(folder)
        } else {
            BTreeMap::new()
        }
    }

    fn storage(&self) -> &dyn Storage {
        self.0.storage.as_ref()
    }

    /// Runs `work` while no other thread or window is in here. It must not call this again.
    fn in_turn<T>(&self, work: impl FnOnce() -> T) -> T {
        let _among_threads = locked(&self.0.turn);
        let _among_windows = self.storage().lock();
        work()
    }

    fn attempt<T>(
        &self,
        action: Action,
        path: &str,
        work: impl FnOnce(&dyn Storage) -> Result<T, Cause>,
    ) -> Result<T, StorageError> {
        if !is_valid_path(path) {
            let file = path.escape_debug().to_string();
            return Err(StorageError { action, file, cause: Cause::BadName });
        }
        work(self.storage()).map_err(|cause| StorageError { action, file: self.shown(path), cause })
    }
}

impl std::fmt::Debug for Workspace {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_tuple("Workspace").field(&self.folder()).finish()
    }
}

/// No lock here guards data that a panic could leave half changed.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
