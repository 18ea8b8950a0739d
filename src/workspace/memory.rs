//! Files that last as long as the program.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::{Cause, Listeners, Stamp, Storage, Wake, is_listed, locked};

/// A storage in memory: for tests, and for work read from a hand-in or an upload.
#[derive(Default)]
pub struct MemoryStorage {
    files: Mutex<Contents>,
    listeners: Listeners,
}

#[derive(Default)]
struct Contents {
    by_path: BTreeMap<String, (Vec<u8>, Stamp)>,
    writes: u64,
}

impl Storage for MemoryStorage {
    fn read(&self, path: &str, limit: u64) -> Result<Option<Vec<u8>>, Cause> {
        match locked(&self.files).by_path.get(path) {
            Some((_, stamp)) if stamp.length > limit => Err(Cause::TooLarge { limit }),
            file => Ok(file.map(|(bytes, _)| bytes.clone())),
        }
    }

    fn write(&self, path: &str, bytes: &[u8]) -> Result<(), Cause> {
        let mut files = locked(&self.files);
        files.writes += 1;
        let stamp = Stamp { length: bytes.len() as u64, mark: files.writes, fresh: false };
        files.by_path.insert(path.to_owned(), (bytes.to_owned(), stamp));
        drop(files);
        self.listeners.announce(path);
        Ok(())
    }

    fn remove(&self, path: &str) -> Result<(), Cause> {
        locked(&self.files).by_path.remove(path);
        self.listeners.announce(path);
        Ok(())
    }

    fn exists(&self, path: &str) -> bool {
        locked(&self.files).by_path.contains_key(path)
    }

    fn list(&self, folder: &str) -> BTreeMap<String, Stamp> {
        let files = locked(&self.files);
        let listed = files.by_path.iter().filter(|(path, _)| is_listed(path, folder));
        listed.map(|(path, (_, stamp))| (path.clone(), *stamp)).collect()
    }

    fn listen(&self, wake: &Wake) {
        self.listeners.add(wake);
    }
}
