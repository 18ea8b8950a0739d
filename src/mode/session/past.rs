//! A session's past: rewinding, saving, resuming and watching.

use std::sync::Arc;

use super::Session;
use crate::base::Diagnostic;
use crate::game::{Data, Game, Input};
use crate::mode::recording::Event;
use crate::mode::run::Run;
use crate::mode::{Recording, Timeline};
use crate::workspace::Workspace;

/// When a recording is watched, this many milliseconds pass before each click or key.
const PAUSE_BEFORE_INPUT: u64 = 200;
const PAUSE_BEFORE_DRAG: u64 = 30;

impl Session {
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// Frees the earlier moments of a game that nobody will rewind. Its recording stays whole.
    pub fn forget_moments(&mut self) {
        while self.timeline.last() > 0 && !self.is_rewound() {
            self.timeline.forget_oldest();
        }
    }

    /// The number of the moment that is shown.
    pub fn position(&self) -> usize {
        self.rewound.unwrap_or(self.timeline.last())
    }

    /// While this holds, time stands still.
    pub fn is_rewound(&self) -> bool {
        self.rewound.is_some()
    }

    /// Shows an earlier moment under today's code. Nothing is lost until the game goes on from it.
    pub fn rewind_to(&mut self, index: usize) {
        let index = index.min(self.timeline.last());
        if index == self.position() {
            return;
        }
        let moment = self.timeline.at(index);
        let is_old_code = !Arc::ptr_eq(&moment.mode, &self.run.mode);
        let Ok(run) = self.run.with_game(moment.game.clone()) else { return };
        self.rewound = Some(index);
        self.forget_failure();
        if is_old_code {
            self.take_over(run);
        } else {
            self.run = run;
            self.collect_output();
        }
        if index == self.timeline.last() {
            self.go_on_from_here();
        }
    }

    /// Goes on from the moment that is shown, and plays the same inputs again under today's code.
    /// It stops at the first hook that fails.
    pub fn replay_rest(&mut self) {
        for input in self.go_on_from_here() {
            self.send(input);
            if self.failure.is_some() {
                break;
            }
        }
        self.effects.clear();
        self.requests.clear();
    }

    /// Makes the moment that is shown the present, and gives the inputs that had followed it.
    pub(super) fn go_on_from_here(&mut self) -> Vec<Input> {
        let Some(index) = self.rewound.take() else { return Vec::new() };
        let future = self.timeline.cut_after(index);
        if !future.is_empty() {
            self.upcoming.clear();
            self.revision += 1;
        }
        let then = &self.timeline.at(index).mode;
        if !Arc::ptr_eq(then, &self.run.mode) {
            // Several reloads may have touched the game that is shown. The recording gets one.
            let reload = Event::reload(then, &self.run.mode);
            if let Ok(run) = self.run.with_game(self.timeline.game_at(index).clone()) {
                self.run = run;
                self.failure = self.run.reloaded().err().map(|problem| (problem, None));
            }
            self.record(reload);
        }
        future
    }

    /// The input that failed, or else the last one that ran a hook, with the game before it.
    pub(crate) fn last_input(&self) -> Option<(&Game, &Input)> {
        if let Some((_, Some(input))) = &self.failure {
            return Some((self.game(), input));
        }
        (1..=self.position()).rev().find_map(|index| {
            let before = self.timeline.game_at(index - 1);
            let rings_within = |time| before.timers.until_next().is_some_and(|until| until <= time);
            match self.timeline.at(index).event.as_ref()? {
                Event::Reload { .. } | Event::Recall { .. } => None,
                Event::Input(input) if matches!(input.without_seat(), Input::Tool(_)) => None,
                Event::Input(Input::Wait(waited)) if !rings_within(*waited) => None,
                Event::Input(input) => Some((before, input)),
            }
        })
    }

    /// The game up to the moment that is shown, for saving.
    pub fn recording(&self) -> Recording {
        self.recording_until(self.position())
    }

    /// The game up to the present, even while an earlier moment is shown.
    pub(crate) fn whole_recording(&self) -> Recording {
        self.recording_until(self.timeline.last())
    }

    fn recording_until(&self, index: usize) -> Recording {
        let (mode, opening) = self.timeline.origin.clone();
        let ending = self.timeline.game_at(index).clone();
        Recording {
            mode: mode.name.clone(),
            seed: ending.seed,
            scripts: Some((*mode).clone()),
            memory: (*self.first_memory).clone(),
            opening,
            events: self.timeline.events_until(index),
            ending: Some(ending),
        }
    }

    /// How the game stands, as `lifelab replay --json` prints it.
    pub fn summary(&self) -> Data {
        let game = self.game();
        serde_json::json!({
            "version": 1,
            "mode": self.mode().name,
            "outcome": game.outcome,
            "winner": game.turns.winner,
            "phase": game.phase,
            "turn": game.turns.count,
            "generation": game.generation,
            "population": game.board.grid.population(),
            "energy": game.energy,
            "fields": game.fields_as_data(),
            "cells": game.board.grid.occupied().collect::<Vec<_>>(),
        })
    }

    /// Resumes a saved game, under the scripts that it was saved with.
    pub fn open(recording: Recording, workspace: &Workspace) -> Result<Self, Diagnostic> {
        let Some(ending) = recording.ending.clone() else {
            let mut session = Self::watch(recording, workspace)?;
            session.watch_to_end();
            return Ok(session);
        };
        let first = recording.first_mode(workspace)?;
        let last = recording.reloads().fold(first.clone(), |mode, reload| reload.applied_to(&mode));
        let fresh = Self::start(last, recording.seed, recording.memory)?;
        let mut session = Self::at(fresh.run.with_game(ending)?, fresh.first_memory);
        session.opening = fresh.opening.or(session.opening);
        session.timeline.origin = (Arc::new(first), recording.opening);
        session.timeline.settled = recording.events;
        Ok(session)
    }

    /// Begins a recording anew. Passing time then plays it.
    pub fn watch(recording: Recording, workspace: &Workspace) -> Result<Self, Diagnostic> {
        let mode = Arc::new(recording.first_mode(workspace)?);
        let run = Run::new(mode, recording.seed, Arc::new(recording.memory))?;
        let mut session = match recording.opening {
            None => Self::begin(run),
            Some(opening) => {
                let mut session = Self::at(run.with_game(opening.clone())?, run.game.memory);
                session.timeline.origin.1 = Some(opening);
                session
            }
        };
        session.upcoming = recording.events.into();
        session.memory_changes.clear();
        Ok(session)
    }

    pub fn is_watching(&self) -> bool {
        !self.upcoming.is_empty()
    }

    /// Drops the rest of the recording, so that the player can go on.
    pub(crate) fn stop_watching(&mut self) {
        self.upcoming.clear();
    }

    /// Plays the rest of the recording at once, or up to the first hook that fails.
    pub fn watch_to_end(&mut self) {
        self.watch_while(|_| true);
    }

    /// Like [`watch_to_end`](Self::watch_to_end), but it asks `go_on` after each part, since a
    /// recording can be of any length.
    pub fn watch_while(&mut self, mut go_on: impl FnMut(&Game) -> bool) {
        self.rewind_to(self.timeline.last());
        while self.is_watching() && self.play_upcoming() && go_on(self.game()) {}
        self.effects.clear();
    }

    /// How many milliseconds pass in the rest of the recording.
    pub fn waits_to_come(&self) -> u64 {
        self.upcoming.iter().fold(0, |sum, event| match event {
            Event::Input(Input::Wait(waited)) => sum.saturating_add(*waited),
            _ => sum,
        })
    }

    /// In how many milliseconds the recording's next part is due.
    pub(super) fn until_upcoming(&self) -> Option<u64> {
        let until_ring = self.game().timers.until_next();
        Some(match self.upcoming.front()? {
            Event::Input(Input::Wait(waited)) => until_ring.map_or(0, |until| until.min(*waited)),
            Event::Input(it) if matches!(it.without_seat(), Input::Drag(..)) => PAUSE_BEFORE_DRAG,
            // While timers run, the waits between inputs are in the recording.
            Event::Input(_) if until_ring.is_none() => PAUSE_BEFORE_INPUT,
            Event::Input(_) | Event::Reload { .. } | Event::Recall { .. } => 0,
        })
    }

    /// Plays the next event, or of a long wait the part up to the next ring. Gives whether it worked.
    pub(super) fn play_upcoming(&mut self) -> bool {
        let worked = match self.upcoming.pop_front() {
            None => false,
            Some(Event::Input(Input::Wait(waited))) => {
                let part = self.up_to_ring(waited);
                if part < waited {
                    self.upcoming.push_front(Event::Input(Input::Wait(waited - part)));
                }
                self.apply(Input::Wait(part))
            }
            Some(Event::Input(input)) => self.apply(input),
            Some(Event::Recall { recall }) => {
                self.take_in(recall);
                true
            }
            Some(Event::Reload { reload }) => {
                let run = self.run.under(Arc::new(reload.applied_to(self.mode())));
                // If `on_reload` fails, it did so in the recorded game too, which went on.
                self.failure = run.map(|run| self.take_over(run)).err().map(|it| (it, None));
                self.failure.is_none()
            }
        };
        // What somebody else's game asks for or remembers is not the viewer's.
        self.requests.clear();
        self.memory_changes.clear();
        worked
    }
}
