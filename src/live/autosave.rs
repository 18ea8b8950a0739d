//! Writes a game's snapshots into the workspace as it is played.

use crate::mode::autosave::Autosave;
use crate::service::game::Snapshot;
use crate::workspace::StorageError;

/// In seconds. A game whose timers run changes all the time, and is written less often.
const PAUSE_AFTER_WRITE: f64 = 1.0;
const PAUSE_WHILE_RUNNING: f64 = 5.0;

pub(super) struct GameSaver {
    pub file: Autosave,
    /// The snapshot to keep: the newest, if its game has been played.
    wanted: Option<Snapshot>,
    /// The last snapshot of the game before, to which the player can go back.
    pub earlier: Option<Snapshot>,
    is_written: bool,
    /// When this game was last written, on the app's clock.
    written_at: Option<f64>,
}

impl GameSaver {
    pub fn new(file: Autosave) -> Self {
        Self { file, wanted: None, earlier: None, is_written: true, written_at: None }
    }

    /// Takes the newest snapshot. A game that it replaces is written first, and keeps its file.
    pub fn follow(&mut self, snapshot: &Snapshot, is_other_game: bool) -> Result<(), StorageError> {
        let mut written = Ok(false);
        if is_other_game {
            written = self.write();
            match self.earlier.as_ref().filter(|it| it.number == snapshot.number) {
                Some(earlier) => self.file.resume(earlier.save.as_bytes().to_vec()),
                None => self.file.release(),
            }
            self.earlier = self.wanted.take().or(self.earlier.take());
            self.written_at = None;
        }
        self.wanted = Some(snapshot.clone()).filter(|snapshot| snapshot.was_played);
        self.is_written = self.wanted.is_none();
        written.map(drop)
    }

    /// In how many seconds there is something to write, if at all.
    pub fn due_in(&self, now: f64, is_running: bool) -> Option<f64> {
        let pause = if is_running { PAUSE_WHILE_RUNNING } else { PAUSE_AFTER_WRITE };
        let wait = self.written_at.map_or(0.0, |then| (then + pause - now).max(0.0));
        Some(wait).filter(|_| !self.is_written)
    }

    /// Gives whether this game's first write has moved another game aside.
    pub fn write_at(&mut self, now: f64) -> Result<bool, StorageError> {
        let is_first = self.written_at.replace(now).is_none();
        Ok(self.write()? && is_first)
    }

    /// Gives whether another game was moved aside.
    pub fn write(&mut self) -> Result<bool, StorageError> {
        self.is_written = true;
        match &self.wanted {
            Some(snapshot) => self.file.write(snapshot.save.as_bytes().to_vec()),
            None => self.file.reclaim(),
        }
    }
}
