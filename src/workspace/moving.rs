//! Moves files, all of them or none.

use super::{History, StorageError, Workspace};

impl Workspace {
    /// Gives files other paths, which must be free. Their histories go with them.
    pub fn rename(&self, moves: &[(String, String)]) -> Result<(), StorageError> {
        let versions = moves.iter().flat_map(|(from, to)| History::of(self, from).moves_to(to));
        self.move_files(&moves.iter().cloned().chain(versions).collect::<Vec<_>>())
    }

    /// No file goes before all copies are saved, so a crash leaves each file at least once.
    pub(super) fn move_files(&self, moves: &[(String, String)]) -> Result<(), StorageError> {
        self.exclusively(|| {
            let (old, new): (Vec<_>, Vec<_>) = moves.iter().cloned().unzip();
            let copied = moves.iter().try_for_each(|(from, to)| self.copy(from, to));
            let moved = copied.and_then(|()| old.iter().try_for_each(|from| self.remove(from)));
            if moved.is_err() {
                for (from, to) in moves {
                    // A copy stays if it is the only one.
                    if self.exists(from) || self.copy(to, from).is_ok() {
                        self.remove(to).ok();
                    }
                }
            }
            self.remove_empty_folders(if moved.is_ok() { &old } else { &new });
            moved
        })
    }

    /// A copy that is only held in memory counts as a failure.
    fn copy(&self, from: &str, to: &str) -> Result<(), StorageError> {
        let Some(bytes) = self.read_bytes(from)? else { return Ok(()) };
        self.write_bytes(to, &bytes)?;
        self.why_unsaved(to).map_or(Ok(()), Err)
    }
}
