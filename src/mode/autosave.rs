//! Keeps the open game or board without being asked, and never in place of another.
//!
//! The newest is `saves/MODE/last.ENDING`. If that holds something else, such as yesterday's game
//! or another window's, it first becomes `earlier-NUMBER.ENDING`.

use crate::workspace::{StorageError, Workspace};

pub const FOLDER: &str = "saves";
pub const LAST: &str = "last";
/// How many earlier games or boards of one mode are kept.
pub const MAX_EARLIER: usize = 10;
const EARLIER: &str = "earlier-";

pub struct Autosave {
    workspace: Workspace,
    folder: String,
    ending: String,
    /// The open work as it was last read or written, by which its file is known.
    own: Option<Vec<u8>>,
    has_written: bool,
}

/// The number in a name such as `earlier-3`.
pub fn earlier_number(stem: &str) -> Option<u32> {
    stem.strip_prefix(EARLIER)?.parse().ok()
}

/// Whether a path is that of an earlier game or board. Like a file's history, those stay on their
/// machine.
pub fn is_earlier(path: &str) -> bool {
    path.split('/').next() == Some(FOLDER) && earlier_number(super::stem(path)).is_some()
}

/// The mode and the ending, if a path is that of a newest game or board.
pub fn last_at(path: &str) -> Option<(&str, &str)> {
    match path.split('/').collect::<Vec<_>>()[..] {
        [FOLDER, mode, file] => Some((mode, file.strip_prefix(LAST)?.strip_prefix('.')?)),
        _ => None,
    }
}

impl Autosave {
    pub fn new(workspace: &Workspace, mode: &str, ending: &str) -> Self {
        let (workspace, folder) = (workspace.clone(), format!("{FOLDER}/{mode}"));
        Self { workspace, folder, ending: ending.to_owned(), own: None, has_written: false }
    }

    pub fn path(&self) -> String {
        self.path_of(LAST)
    }

    fn path_of(&self, stem: &str) -> String {
        format!("{}/{stem}.{}", self.folder, self.ending)
    }

    /// The numbers and paths of the earlier ones, newest first.
    pub(crate) fn earlier(&self) -> Vec<(u32, String)> {
        let numbered = |path: String| {
            let stem = super::stem(&path);
            Some((earlier_number(stem).filter(|_| path == self.path_of(stem))?, path))
        };
        let mut all: Vec<_> =
            self.workspace.list(&self.folder).into_iter().filter_map(numbered).collect();
        all.sort_by(|a, b| b.cmp(a));
        all
    }

    /// The open work goes on from the file with these bytes, so it may replace that file.
    pub fn resume(&mut self, bytes: Vec<u8>) {
        (self.own, self.has_written) = (Some(bytes), false);
    }

    /// Other work is open from now on, so what has been written stays.
    pub(crate) fn release(&mut self) {
        (self.own, self.has_written) = (None, false);
    }

    pub(crate) fn has_written(&self) -> bool {
        self.has_written
    }

    /// Makes the open work the newest. Gives whether something else was moved aside for it.
    pub fn write(&mut self, bytes: Vec<u8>) -> Result<bool, StorageError> {
        let has_moved = self.workspace.exclusively(|| self.replace_last(&bytes))?;
        (self.own, self.has_written) = (Some(bytes), true);
        Ok(has_moved)
    }

    /// Makes what was last written the newest again, if another window has written since.
    pub(crate) fn reclaim(&self) -> Result<bool, StorageError> {
        match self.own.as_ref().filter(|_| self.has_written) {
            Some(own) => self.workspace.exclusively(|| self.replace_last(own)),
            None => Ok(false),
        }
    }

    /// Keeps a game or board that has lost its place as the newest.
    pub(crate) fn add_earlier(&self, bytes: &[u8]) -> Result<(), StorageError> {
        let number = self.earlier().first().map_or(1, |(number, _)| u64::from(*number) + 1);
        self.workspace.write_bytes(&self.path_of(&format!("{EARLIER}{number}")), bytes)
    }

    fn replace_last(&self, bytes: &[u8]) -> Result<bool, StorageError> {
        let last = self.workspace.read_bytes(&self.path())?;
        if last.as_deref() == Some(bytes) {
            return Ok(false);
        }
        if last == self.own {
            return self.workspace.write_bytes(&self.path(), bytes).map(|()| false);
        }
        let earlier = self.earlier();
        if let Some(other) = &last {
            self.add_earlier(other)?;
        }
        self.workspace.write_bytes(&self.path(), bytes)?;
        let mut kept = usize::from(last.is_some());
        for (_, path) in earlier {
            let held = self.workspace.read_bytes(&path)?;
            if held == self.own || held == last || kept == MAX_EARLIER {
                self.workspace.remove(&path)?;
            } else {
                kept += 1;
            }
        }
        Ok(last.is_some())
    }
}
