//! Keeps what a game remembers in step with what other games remember.

use std::sync::Arc;

use super::Session;
use crate::game::Memory;
use crate::mode::memory::MemoryChange;
use crate::mode::recording::Event;

impl Session {
    /// What hooks have remembered since the last call, for
    /// [`memory::update`](crate::mode::memory::update). Rewinding, resuming and watching add nothing.
    pub fn take_memory_changes(&mut self) -> Vec<MemoryChange> {
        std::mem::take(&mut self.memory_changes)
    }

    /// Whether the game is in its present, where it can [`recall`](Self::recall).
    pub(crate) fn is_live(&self) -> bool {
        !self.is_rewound() && !self.is_watching()
    }

    /// Tells a live game what is stored. That is an event of its recording, so replays stay exact.
    pub fn recall(&mut self, mut stored: Memory) {
        stored.retain(|name, value| self.game().memory.get(name) != Some(value));
        if self.is_live() && !stored.is_empty() {
            self.take_in(stored);
        }
    }

    pub(super) fn take_in(&mut self, values: Memory) {
        Arc::make_mut(&mut self.run.game.memory).extend(values.clone());
        self.record(Event::Recall { recall: values });
    }

    /// Notes that a hook has led from `before` to the game's memory.
    pub(super) fn note_memory_change(&mut self, before: Arc<Memory>) {
        let after = self.run.game.memory.clone();
        match self.memory_changes.last_mut() {
            _ if Arc::ptr_eq(&before, &after) => {}
            Some(last) if Arc::ptr_eq(&last.after, &before) => last.after = after,
            _ => self.memory_changes.push(MemoryChange { before, after }),
        }
    }
}
