//! Runs the board at the chosen speed, in slices short enough to keep the window responsive.

use std::time::Duration;

use egui::Context;
use web_time::Instant;

use super::board::Board;
use crate::automaton::BoardError;
use crate::tr;

/// Generations a second. The last is as fast as the machine goes.
pub const SPEEDS: [f64; 12] =
    [1., 2., 5., 10., 20., 30., 60., 120., 300., 1000., 10_000., f64::INFINITY];
/// What a frame may spend on generations.
const SLICE: Duration = Duration::from_millis(12);
/// A machine that falls further behind than this many seconds does not try to catch up.
const MAX_LAG: f64 = 0.25;
const MAX_A_FRAME: f64 = 1e6;

pub struct Pace {
    pub is_running: bool,
    /// A place in [`SPEEDS`].
    pub speed: usize,
    /// Generations that are due.
    owed: f64,
    /// Single steps that were asked for.
    steps: u64,
    /// The time of the last frame in which it ran.
    clock: Option<f64>,
}

impl Default for Pace {
    fn default() -> Self {
        Self { is_running: false, speed: 4, owed: 0.0, steps: 0, clock: None }
    }
}

impl Pace {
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
        let steps = self.steps + 1;
        self.stop();
        self.steps = steps;
    }

    pub fn speed_text(&self) -> String {
        match SPEEDS[self.speed] {
            f64::INFINITY => tr!("Flat out"),
            speed => tr!("{count} a second", count = speed),
        }
    }

    /// Runs what is due, and lets `watch` see the board now and then. A board that `is_at_rest`
    /// waits for an edit, so that it costs nothing.
    pub fn advance(
        &mut self,
        context: &Context,
        board: &mut Board,
        is_at_rest: bool,
        mut watch: impl FnMut(&Board),
    ) -> Result<(), BoardError> {
        let flows = self.is_running && !is_at_rest;
        let (now, speed) = (context.time(), SPEEDS[self.speed]);
        let elapsed = now - self.clock.unwrap_or(now);
        self.clock = flows.then_some(now);
        if flows {
            let most = (speed * MAX_LAG).clamp(2.0, MAX_A_FRAME);
            self.owed =
                if speed.is_finite() { (self.owed + elapsed * speed).min(most) } else { most };
        }
        let due = if flows { self.owed as u64 } else { self.steps };
        let mut go_on = lasting(SLICE);
        let mut done = 0;
        while done < due {
            // Single generations first, so that a slow run is watched without gaps.
            let batch = (1 + done / 8).min(due - done);
            done += board.step_while(batch, &mut go_on).inspect_err(|_| self.stop())?;
            watch(board);
            if !go_on() {
                break;
            }
        }
        self.steps = self.steps.saturating_sub(done);
        if flows {
            self.owed -= done as f64;
            let wait = if speed.is_finite() { (1.0 - self.owed).max(0.0) / speed } else { 0.0 };
            context.request_repaint_after_secs(wait as f32);
        } else if self.steps > 0 {
            context.request_repaint();
        }
        Ok(())
    }
}

/// Says yes until `time` has passed.
pub fn lasting(time: Duration) -> impl FnMut() -> bool {
    let start = Instant::now();
    move || start.elapsed() < time
}
