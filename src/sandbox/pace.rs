//! How many generations are due, at the chosen speed.

use std::time::Duration;

use web_time::Instant;

/// Generations a second. The last is as fast as the machine goes.
pub const SPEEDS: [f64; 12] =
    [1., 2., 5., 10., 20., 30., 60., 120., 300., 1000., 10_000., f64::INFINITY];
/// A machine that falls further behind than this many seconds does not try to catch up.
const MAX_LAG: f64 = 0.25;
const MAX_DUE: f64 = 1e6;
/// At a high speed, generations are run in batches, this many seconds apart.
const MIN_PAUSE: f64 = 0.004;

pub struct Pace {
    pub is_running: bool,
    /// A place in [`SPEEDS`].
    speed: usize,
    /// Generations of the run that are due.
    owed: f64,
    /// Single steps that were asked for.
    steps: u64,
    /// The time up to which `owed` is counted, unless the run is stopped or waits.
    clock: Option<Instant>,
}

impl Default for Pace {
    fn default() -> Self {
        Self { is_running: false, speed: 4, owed: 0.0, steps: 0, clock: None }
    }
}

impl Pace {
    pub fn speed(&self) -> usize {
        self.speed
    }

    pub fn set_speed(&mut self, speed: usize) {
        self.speed = speed.min(SPEEDS.len() - 1);
    }

    pub fn stop(&mut self) {
        *self = Self { speed: self.speed, ..Self::default() };
    }

    pub fn toggle(&mut self) {
        if self.is_running {
            self.stop();
        } else {
            (self.is_running, self.owed) = (true, 1.0);
        }
    }

    pub fn step_once(&mut self) {
        *self = Self { speed: self.speed, steps: self.steps + 1, ..Self::default() };
    }

    /// How many generations to run now. While a run `waits`, its time does not count.
    pub fn due(&mut self, now: Instant, waits: bool) -> u64 {
        if !self.is_running || waits {
            self.clock = None;
            return self.steps;
        }
        let elapsed = (now - self.clock.replace(now).unwrap_or(now)).as_secs_f64();
        let speed = SPEEDS[self.speed];
        let most = (speed * MAX_LAG).clamp(2.0, MAX_DUE);
        self.owed = if speed.is_finite() { (self.owed + elapsed * speed).min(most) } else { most };
        self.owed as u64
    }

    /// Counts the generations that were run. Gives how long it is until more are due.
    pub fn settle(&mut self, done: u64) -> Option<Duration> {
        self.steps = self.steps.saturating_sub(done);
        if self.clock.is_none() {
            return (self.steps > 0).then_some(Duration::ZERO);
        }
        self.owed -= done as f64;
        let speed = SPEEDS[self.speed];
        let is_behind = self.owed >= 1.0 || speed.is_infinite();
        let pause = if is_behind { 0.0 } else { ((1.0 - self.owed) / speed).max(MIN_PAUSE) };
        Some(Duration::from_secs_f64(pause))
    }
}
