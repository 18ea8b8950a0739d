//! Timers on a clock that only moves when it is told to.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timers {
    /// Milliseconds since the game began.
    pub clock: u64,
    running: Vec<Timer>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Timer {
    name: String,
    every: u64,
    due: u64,
}

impl Timers {
    /// Starts one more timer, even if one of that name is running.
    pub fn start(&mut self, name: &str, every: u64) {
        let due = self.clock.saturating_add(every);
        self.running.push(Timer { name: name.to_owned(), every, due });
    }

    /// Stops every timer of that name.
    pub fn stop(&mut self, name: &str) {
        self.running.retain(|timer| timer.name != name);
    }

    pub(crate) fn stop_all(&mut self) {
        self.running.clear();
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.running.iter().map(|timer| timer.name.as_str())
    }

    /// Milliseconds until the next timer rings, if any does before the clock runs out.
    pub fn until_next(&self) -> Option<u64> {
        let in_time = self.running.iter().filter(|timer| timer.due < u64::MAX);
        in_time.map(|timer| timer.due.saturating_sub(self.clock)).min()
    }

    /// Moves the clock to the first timer that is due by `end` and gives its name. With none
    /// left, it moves the clock to `end`.
    pub fn ring_next(&mut self, end: u64) -> Option<String> {
        let first = self.running.iter_mut().min_by_key(|timer| timer.due);
        let Some(timer) = first.filter(|timer| timer.due <= end && timer.due < u64::MAX) else {
            self.clock = end;
            return None;
        };
        self.clock = self.clock.max(timer.due);
        timer.due = self.clock.saturating_add(timer.every.max(1));
        Some(timer.name.clone())
    }
}
