//! The workspace: nothing is lost, and what goes wrong is said.

mod crashes;
mod documents;
mod files;
mod history;
mod json;
mod text;
mod watcher;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use lifelab::workspace::{Cause, History, MemoryStorage, Stamp, Storage, Wake, Workspace};

use crate::common::Desk;

/// A storage in memory whose writes can be made to fail.
#[derive(Clone, Default)]
pub struct Faulty {
    files: Arc<MemoryStorage>,
    fault: Arc<Mutex<Option<(&'static str, Cause)>>>,
}

impl Faulty {
    pub fn workspace(&self) -> Workspace {
        Workspace::over(self.clone())
    }

    /// From now on, writing fails for every path that starts with `prefix`.
    pub fn fail(&self, prefix: &'static str, cause: Cause) {
        *self.fault.lock().unwrap() = Some((prefix, cause));
    }

    pub fn mend(&self) {
        *self.fault.lock().unwrap() = None;
    }
}

impl Storage for Faulty {
    fn read(&self, path: &str, limit: u64) -> Result<Option<Vec<u8>>, Cause> {
        self.files.read(path, limit)
    }

    fn write(&self, path: &str, bytes: &[u8]) -> Result<(), Cause> {
        match self.fault.lock().unwrap().clone() {
            Some((prefix, cause)) if path.starts_with(prefix) => Err(cause),
            _ => self.files.write(path, bytes),
        }
    }

    fn remove(&self, path: &str) -> Result<(), Cause> {
        self.files.remove(path)
    }

    fn exists(&self, path: &str) -> bool {
        self.files.exists(path)
    }

    fn list(&self, folder: &str) -> BTreeMap<String, Stamp> {
        self.files.list(folder)
    }

    fn listen(&self, wake: &Wake) {
        self.files.listen(wake);
    }
}

/// Another window on the desk's workspace.
fn window(desk: &Desk) -> Workspace {
    Workspace::on_disk(desk.path("work"))
}

/// The texts of a file's versions, the newest first.
fn texts(history: &History) -> Vec<String> {
    history.versions().iter().map(|version| history.text(version).unwrap()).collect()
}
