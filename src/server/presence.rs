//! What the server knows of a student only while it runs.

use std::time::{Duration, Instant};

use crate::remote::api::LONGEST_WAIT;
use crate::remote::api::work::{Obstacle, Status};

/// A device that is there asks for news more often than this.
const AWAY_AFTER: Duration = LONGEST_WAIT.saturating_add(Duration::from_secs(15));

#[derive(Clone)]
pub(super) struct Presence {
    seen: Instant,
    progressed: Instant,
    /// The most checks that have passed at once in this step. Breaking and mending is no progress.
    best_checks: u32,
    /// `None` until the student has sent one.
    pub status: Option<Status>,
    pub hand_raised: Option<Instant>,
}

impl Presence {
    pub fn new(now: Instant) -> Self {
        Self { seen: now, progressed: now, best_checks: 0, status: None, hand_raised: None }
    }

    pub fn is_online(&self, now: Instant) -> bool {
        now - self.seen < AWAY_AFTER
    }

    /// Gives whether they have come back. Time away is not time stuck.
    pub fn note_call(&mut self, now: Instant) -> bool {
        let was_away = !self.is_online(now);
        if was_away {
            (self.progressed, self.hand_raised) = (now, None);
        }
        self.seen = now;
        was_away
    }

    pub fn note_status(&mut self, status: Status, now: Instant) {
        let is_there = |old: &Status| (&old.lesson, &old.step) == (&status.lesson, &status.step);
        if !self.status.as_ref().is_some_and(is_there) || status.checks_passed > self.best_checks {
            (self.progressed, self.best_checks) = (now, status.checks_passed);
        }
        self.status = Some(status);
    }

    pub fn without_progress(&self, now: Instant) -> Duration {
        now - self.progressed
    }
}

/// The same, with no text longer than a tile has use for.
pub(super) fn shortened(mut status: Status) -> Status {
    let obstacle = status.obstacle.as_mut().map(|(Obstacle::Check(it) | Obstacle::Error(it))| it);
    let texts = [Some(&mut status.lesson), Some(&mut status.step), status.mode.as_mut(), obstacle];
    for text in texts.into_iter().flatten() {
        *text = text[..text.floor_char_boundary(Status::MAX_TEXT_LENGTH)].to_owned();
    }
    status
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn progress_is_a_new_step_a_new_best_or_coming_back() {
        let start = Instant::now();
        let (mut presence, at) =
            (Presence::new(start), |seconds| start + Duration::from_secs(seconds));
        let mut stuck_after = |seconds, step: &str, checks_passed| {
            presence.note_call(at(seconds));
            let status = Status { step: step.into(), checks_passed, ..Status::default() };
            presence.note_status(status, at(seconds));
            presence.without_progress(at(seconds)).as_secs()
        };
        assert_eq!(stuck_after(0, "a", 2), 0);
        assert_eq!(stuck_after(10, "a", 0), 10);
        assert_eq!(stuck_after(20, "a", 2), 20);
        assert_eq!(stuck_after(30, "a", 3), 0);
        assert_eq!(stuck_after(40, "b", 0), 0);
        assert_eq!(stuck_after(50, "b", 0), 10);
        assert_eq!(stuck_after(5_000, "b", 0), 0);
    }
}
