//! The folder `set-aside/N`, for versions that are not in use.

use super::items::{self, ItemKind, key_of};
use super::{Content, Files, is_carried};
use crate::lesson::LessonError;
use crate::workspace::path::inside;
use crate::workspace::{SET_ASIDE, StorageError, Workspace};

/// A file, an answer or a lesson that was set aside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetAside {
    /// `set-aside/N`.
    pub folder: String,
    /// Where it belongs.
    pub key: String,
    pub files: Files,
}

impl SetAside {
    pub fn all(workspace: &Workspace) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for whole_path in workspace.list(SET_ASIDE) {
            let parts = inside(SET_ASIDE, &whole_path).and_then(|rest| rest.split_once('/'));
            let (Some((number, path)), Ok(Some(bytes))) =
                (parts, workspace.read_bytes(&whole_path))
            else {
                continue;
            };
            let (folder, key) = (format!("{SET_ASIDE}/{number}"), key_of(path).to_owned());
            let file = (path.to_owned(), Content::of(bytes));
            match all.last_mut().filter(|last| last.folder == folder && last.key == key) {
                Some(last) => last.files.extend([file]),
                None => all.push(Self { folder, key, files: [file].into() }),
            }
        }
        all
    }

    /// Whether it has a place in the workspace. The folder is open to anybody's files.
    pub fn can_be_used(&self) -> bool {
        match ItemKind::of(&self.key) {
            // A journal or a mode's memory is only set aside when it cannot be read.
            ItemKind::File if self.key.starts_with("memory/") || self.key.contains("/journal.") => {
                false
            }
            ItemKind::File | ItemKind::Lesson(_) => self.files.keys().all(|path| is_carried(path)),
            ItemKind::Answer { .. } | ItemKind::Remembered { .. } => true,
            ItemKind::Class => false,
        }
    }

    /// Swaps it with the version that is in use.
    pub fn put_back(&self, workspace: &Workspace) -> Result<(), LessonError> {
        workspace.exclusively(|| {
            let in_use =
                items::of(workspace)?.remove(&self.key).map(|it| it.files).unwrap_or_default();
            if in_use != self.files {
                put(workspace, &in_use)?;
                items::write(workspace, &self.key, &in_use, &self.files)?;
            }
            Ok(self.delete(workspace)?)
        })
    }

    pub fn delete(&self, workspace: &Workspace) -> Result<(), StorageError> {
        self.files.keys().try_for_each(|path| workspace.remove(&format!("{}/{path}", self.folder)))
    }
}

/// Keeps an item's files in the first folder that has room for them, unless one has them already.
/// Gives the place, as the user would look for it.
pub(super) fn put(workspace: &Workspace, files: &Files) -> Result<Option<String>, StorageError> {
    let Some(key) = files.keys().next().map(|path| key_of(path)) else { return Ok(None) };
    if let Some(known) = SetAside::all(workspace).iter().find(|it| it.files == *files) {
        return Ok(Some(workspace.shown(&format!("{}/{key}", known.folder))));
    }
    let at = |number: u32, path: &str| format!("{SET_ASIDE}/{number}/{path}");
    let is_free = |place: &str| !workspace.exists(place) && workspace.list(place).is_empty();
    let number =
        (1..).find(|number| is_free(&at(*number, key))).expect("the numbers do not run out");
    for (path, content) in files {
        workspace.write_bytes(&at(number, path), &content.bytes())?;
    }
    Ok(Some(workspace.shown(&at(number, key))))
}

/// Deletes the copy of a version that is in use again.
pub(super) fn take_back(workspace: &Workspace, files: &Files) -> Result<(), StorageError> {
    let all = SetAside::all(workspace);
    all.iter().filter(|it| it.files == *files).try_for_each(|it| it.delete(workspace))
}
