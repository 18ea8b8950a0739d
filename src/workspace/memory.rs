//! Files that last as long as the program.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, Weak};

use super::storage::is_listed;
use super::{Cause, Stamp, Storage, Wake, locked};

/// A storage in memory: for tests, for work read from a hand-in, and as the browser's index.
#[derive(Default)]
pub struct Memory {
    files: Mutex<Files>,
    listeners: Mutex<Vec<Weak<dyn Fn() + Send + Sync>>>,
}

#[derive(Default)]
struct Files {
    by_path: BTreeMap<String, (Vec<u8>, Stamp)>,
    writes: u64,
}

impl Memory {
    fn announce(&self, path: &str) {
        if is_listed(path, "") {
            let awake: Vec<_> = locked(&self.listeners).iter().filter_map(Weak::upgrade).collect();
            awake.iter().for_each(|wake| wake());
        }
    }
}

impl Storage for Memory {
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
        self.announce(path);
        Ok(())
    }

    fn remove(&self, path: &str) -> Result<(), Cause> {
        locked(&self.files).by_path.remove(path);
        self.announce(path);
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
        let mut listeners = locked(&self.listeners);
        listeners.retain(|listener| listener.strong_count() > 0);
        listeners.push(Arc::downgrade(wake));
    }
}
