//! Deletes files and modes, and brings them back.

use super::edit::{EditError, title, with_checks};
use super::folder::{files, is_shipped, path_of, split_path};
use super::{Manifest, autosave, copy, memory};
use crate::workspace::{TrashEntry, Workspace};

/// A file or a whole mode in the trash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deleted {
    pub entry: TrashEntry,
    /// Of a whole mode, its name and its title.
    pub mode: Option<(String, String)>,
}

impl Deleted {
    /// The newest first.
    pub fn all(workspace: &Workspace) -> Vec<Self> {
        TrashEntry::all(workspace).into_iter().map(|entry| Self::of(workspace, entry)).collect()
    }

    fn of(workspace: &Workspace, entry: TrashEntry) -> Self {
        let mut parts = entry.paths.iter().filter_map(|path| split_path(path));
        let mode = parts.find(|(_, file)| *file == Manifest::FILE);
        let mode = mode.map(|(name, _)| (name.to_owned(), title(&entry.files(workspace), name)));
        Self { entry, mode }
    }

    /// Of a file. A rule comes after its checks.
    pub fn path(&self) -> &str {
        self.entry.paths.last().map_or("", String::as_str)
    }

    /// What has taken its place meanwhile is deleted in turn. Gives whether there was any such.
    pub fn restore(&self, workspace: &Workspace) -> Result<bool, EditError> {
        workspace.exclusively(|| {
            if !self.entry.exists(workspace) {
                return Ok(false);
            }
            let mut has_displaced = false;
            if let Some((name, _)) = &self.mode {
                has_displaced = workspace.exists(&path_of(name, Manifest::FILE));
                if has_displaced {
                    delete(workspace, name)?;
                }
            } else if let Some((name, _)) = split_path(self.path()) {
                let mut modes = Self::all(workspace).into_iter().filter_map(|it| it.mode);
                if !workspace.exists(&path_of(name, Manifest::FILE))
                    && let Some((_, title)) = modes.find(|(deleted, _)| deleted == name)
                {
                    return Err(EditError::ModeDeleted(title));
                }
            }
            Ok(self.entry.restore(workspace)? || has_displaced)
        })
    }
}

/// Deletes a file of a mode, a bot or a pattern. A rule's checks go with it.
pub fn delete_file(workspace: &Workspace, path: &str) -> Result<Deleted, EditError> {
    workspace.exclusively(|| {
        let paths = with_checks(workspace, path)?;
        if let Some((mode, _)) = split_path(path) {
            copy::make(workspace, mode)?;
        }
        Ok(Deleted::of(workspace, TrashEntry::add(workspace, paths)?))
    })
}

/// Deletes an own mode, with its saved games and what it remembers.
pub fn delete(workspace: &Workspace, mode: &str) -> Result<Deleted, EditError> {
    if is_shipped(mode) {
        return Err(EditError::Shipped);
    }
    workspace.exclusively(|| {
        if files(workspace, mode).is_empty() {
            return Err(EditError::Gone(format!("modes/{mode}")));
        }
        let mut paths = workspace.list(&path_of(mode, ""));
        paths.extend(workspace.list(&format!("{}/{mode}", autosave::FOLDER)));
        paths.extend(Some(memory::path(mode)).filter(|path| workspace.exists(path)));
        Ok(Deleted::of(workspace, TrashEntry::add(workspace, paths)?))
    })
}
