//! Writes the game into the workspace as it is played, and shares what it remembers.

use std::sync::Arc;

use super::GamePane;
use crate::mode::autosave::Autosave;
use crate::mode::memory;
use crate::tr;
use crate::ui::Shell;
use crate::ui::widgets::Tone;
use crate::workspace::StorageError;

/// In seconds. A game whose timers run changes all the time, and is written less often.
const PAUSE_AFTER_WRITE: f64 = 1.0;
const PAUSE_WHILE_RUNNING: f64 = 5.0;

pub struct Saving {
    pub autosave: Autosave,
    /// The session's revision that was written last, and the app's time then.
    pub written: Option<(u64, f64)>,
}

impl GamePane {
    /// From now on the game is saved as it is played. `resumed` is the file that it may replace.
    pub fn save_as_played(&mut self, mut autosave: Autosave, resumed: Option<Vec<u8>>) {
        if let Some(bytes) = resumed {
            autosave.resume(bytes);
            self.was_played = true;
        }
        self.saving = Some(Saving { autosave, written: None });
    }

    /// Whether this is the game that the mode's "Where you left off" holds.
    pub fn is_saved(&self) -> bool {
        self.saving.as_ref().is_some_and(|saving| saving.autosave.has_written())
    }

    /// Writes the game at once, if it is one to keep. Gives whether another was moved aside.
    pub fn save(&mut self) -> Result<bool, StorageError> {
        let is_wanted = self.is_worth_saving();
        match &mut self.saving {
            Some(saving) if is_wanted => {
                saving.autosave.write(self.session.whole_recording().to_json().into_bytes())
            }
            Some(saving) => saving.autosave.reclaim(),
            None => Ok(false),
        }
    }

    fn is_worth_saving(&self) -> bool {
        self.was_played
            && !self.is_device()
            && !self.session.is_watching()
            && self.before_check.is_none()
    }

    pub(super) fn save_if_due(&mut self, shell: &mut Shell) {
        let (is_wanted, now) = (self.is_worth_saving(), shell.context().time());
        let Some(saving) = self.saving.as_mut().filter(|_| is_wanted) else { return };
        if let Some((revision, time)) = saving.written {
            let is_running = self.session.wakes_in().is_some();
            let due = time + if is_running { PAUSE_WHILE_RUNNING } else { PAUSE_AFTER_WRITE };
            if revision == self.session.revision() {
                return;
            } else if now < due {
                return shell.context().request_repaint_after_secs((due - now) as f32);
            }
        }
        let is_first = saving.written.replace((self.session.revision(), now)).is_none();
        match self.save() {
            Ok(true) if is_first => shell.toast(
                Tone::Info,
                tr!(
                    "The game that you left before is on the home screen, under \"Earlier games\"."
                ),
            ),
            Ok(_) => {}
            Err(error) => shell.toast(Tone::Bad, error.to_string()),
        }
    }

    /// Stores what the game has remembered, and tells it what other games have.
    pub(super) fn share_memory(&mut self, shell: &mut Shell) {
        let name = self.session.mode().name.clone();
        for change in self.session.take_memory_changes() {
            if let Err(error) = memory::update(&shell.workspace, &name, &change) {
                self.shared_memory = Some(self.session.game().memory.clone());
                return shell.toast(Tone::Bad, error.to_string());
            }
        }
        if shell.changed.contains(&memory::path(&name)) {
            self.shared_memory = None;
        }
        let own = &self.session.game().memory;
        let is_shared = self.shared_memory.as_ref().is_some_and(|shared| Arc::ptr_eq(shared, own));
        if is_shared || !self.session.is_live() {
            return;
        }
        let mut stored = memory::load(&shell.workspace, &name);
        let count = stored.len();
        // Old scripts may take another game's item for their own, and replace it. What they never
        // see, they cannot take out.
        if self.newer_mode.is_some() {
            stored.retain(|name, value| {
                !(value.is_array() || value.is_object()) || own.get(name) == Some(value)
            });
        }
        self.lacks_memory = stored.len() < count;
        self.session.recall(stored);
        self.shared_memory = Some(self.session.game().memory.clone());
        shell.context().request_repaint();
    }
}
