//! What the teacher has loaded for marking. It is kept in their workspace until they remove it.

use serde::{Deserialize, Serialize};

use crate::classroom::marking::KEPT_FOR_MARKING;
use crate::ui::PickedFile;
use crate::workspace::{StorageError, Workspace, is_valid_path, stored};

/// Copies of the files that were added one by one.
const FILES: &str = "files";
/// A copy of a folder that cannot be opened again, as in a browser.
const FOLDER_COPY: &str = "folder";
const STATE: &str = "state.json";

pub struct StoredFiles {
    /// The folder for all of it.
    workspace: Workspace,
    /// The added files again, without the dates of their copies, which would say nothing.
    pub files: Workspace,
    pub folder: Option<Workspace>,
    pub seed: u64,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    /// The path of the followed folder on disk.
    folder: Option<String>,
    seed: u64,
}

impl stored::Format for State {}

impl StoredFiles {
    pub fn load(workspace: &Workspace) -> Result<Self, StorageError> {
        let mut store = Self::empty(workspace);
        let state: State = store.workspace.load_json(STATE)?;
        store.seed = state.seed;
        copy(&store.workspace.within(FILES), &store.files)?;
        let folder_copy = store.workspace.within(FOLDER_COPY);
        if !folder_copy.list("").is_empty() {
            copy(&folder_copy, store.folder.insert(Workspace::in_memory()))?;
        }
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(path) = state.folder {
            store.folder = Some(Workspace::on_disk(path.into()));
        }
        Ok(store)
    }

    pub fn empty(workspace: &Workspace) -> Self {
        Self {
            workspace: workspace.within(KEPT_FOR_MARKING),
            files: Workspace::in_memory(),
            folder: None,
            seed: 0,
        }
    }

    /// Students' files often share a name, so one never replaces another.
    pub fn add(&mut self, file: &PickedFile) -> Result<(), StorageError> {
        let name = file.name.trim_start_matches('.');
        let name = if is_valid_path(name) { name } else { "file" };
        if self.files.read_bytes(name)?.is_some_and(|bytes| bytes == file.bytes) {
            return Ok(());
        }
        let copies = self.workspace.within(FILES);
        let name = copies.free_path(name);
        self.files.write_bytes(&name, &file.bytes)?;
        copies.write_bytes(&name, &file.bytes)
    }

    pub fn remove(&mut self, name: &str) -> Result<(), StorageError> {
        self.workspace.within(FILES).remove(name)?;
        self.files.remove(name)
    }

    /// The folder itself is never changed.
    pub fn set_folder(&mut self, folder: Option<Workspace>) -> Result<(), StorageError> {
        self.folder.clone_from(&folder);
        let path = folder.as_ref().and_then(Workspace::folder).map(|it| it.display().to_string());
        let is_on_disk = path.is_some();
        self.workspace.update_json(STATE, |state: &mut State| state.folder = path)?;
        let folder_copy = self.workspace.within(FOLDER_COPY);
        folder_copy.list("").iter().try_for_each(|path| folder_copy.remove(path))?;
        match folder {
            Some(folder) if !is_on_disk => copy(&folder, &folder_copy),
            _ => Ok(()),
        }
    }

    pub fn set_seed(&mut self, seed: u64) -> Result<(), StorageError> {
        self.seed = seed;
        self.workspace.update_json(STATE, |state: &mut State| state.seed = seed).map(drop)
    }
}

fn copy(from: &Workspace, to: &Workspace) -> Result<(), StorageError> {
    for path in from.list("") {
        to.write_bytes(&path, &from.read_bytes(&path)?.unwrap_or_default())?;
    }
    Ok(())
}
