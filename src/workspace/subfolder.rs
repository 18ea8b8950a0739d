//! One folder of a workspace, as a storage of its own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::storage::below;
use super::{Cause, Stamp, Storage, Wake, Workspace};

pub(super) struct Subfolder {
    parent: Workspace,
    /// With a `/` at its end.
    prefix: String,
    on_disk: Option<PathBuf>,
}

impl Subfolder {
    pub(super) fn of(parent: &Workspace, folder: &str) -> Self {
        let on_disk = parent.folder().map(|root| below(root, folder));
        Self { parent: parent.clone(), prefix: format!("{folder}/"), on_disk }
    }

    fn whole(&self, path: &str) -> String {
        format!("{}{path}", self.prefix)
    }
}

impl Storage for Subfolder {
    fn read(&self, path: &str, limit: u64) -> Result<Option<Vec<u8>>, Cause> {
        self.parent.storage().read(&self.whole(path), limit)
    }

    fn write(&self, path: &str, bytes: &[u8]) -> Result<(), Cause> {
        self.parent.storage().write(&self.whole(path), bytes)
    }

    fn remove(&self, path: &str) -> Result<(), Cause> {
        self.parent.storage().remove(&self.whole(path))
    }

    fn exists(&self, path: &str) -> bool {
        self.parent.storage().exists(&self.whole(path))
    }

    fn list(&self, folder: &str) -> BTreeMap<String, Stamp> {
        let inside = |(path, stamp): (String, Stamp)| {
            Some((path.strip_prefix(&self.prefix)?.to_owned(), stamp))
        };
        self.parent.stamps(&self.whole(folder)).into_iter().filter_map(inside).collect()
    }

    fn folder(&self) -> Option<&Path> {
        self.on_disk.as_deref()
    }

    fn listen(&self, wake: &Wake) {
        self.parent.storage().listen(wake);
    }
}
