//! The recent past of a game, state by state, and all its events since it began.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Mode;
use super::recording::{Event, append};
use super::run::Run;
use crate::game::{Game, Input};

/// The timeline keeps this many rounds, unless that takes more than the limits below.
const ROUNDS_KEPT: usize = 600;
const MAX_MOMENTS: usize = 10_000;
const MAX_BYTES: usize = 64 << 20;
/// Beyond this, a recording begins at the oldest moment.
const MAX_EVENTS: usize = 200_000;

pub struct Timeline {
    /// Never empty. The first moment's event is in `settled`.
    moments: VecDeque<Moment>,
    rounds: usize,
    bytes: usize,
    /// The events up to the first moment.
    pub(super) settled: Vec<Event>,
    /// The mode that the events begin with, and their game if it is not the one after `on_start`.
    pub(super) origin: (Arc<Mode>, Option<Game>),
}

/// The game just after an event.
pub(super) struct Moment {
    pub game: Game,
    pub mode: Arc<Mode>,
    pub event: Option<Event>,
    is_round: bool,
    bytes: usize,
}

impl Timeline {
    /// A timeline that begins with this game.
    pub(super) fn new(Run { mode, game, .. }: &Run) -> Self {
        let (mode, game) = (mode.clone(), game.clone());
        let origin = (mode.clone(), None);
        let first = Moment { game, mode, event: None, is_round: false, bytes: 0 };
        Self { moments: [first].into(), rounds: 0, bytes: 0, settled: Vec::new(), origin }
    }

    /// The number of the newest moment. The oldest is 0.
    pub fn last(&self) -> usize {
        self.moments.len() - 1
    }

    pub fn game_at(&self, index: usize) -> &Game {
        &self.at(index).game
    }

    /// Roughly how much memory the moments take.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn at(&self, index: usize) -> &Moment {
        &self.moments[index.min(self.last())]
    }

    pub(super) fn push(&mut self, event: Event, Run { mode, game, .. }: &Run) {
        let before = self.game_at(self.last());
        let is_round =
            game.turns.count != before.turns.count || game.generation != before.generation;
        let scripts = match event {
            Event::Reload { .. } => mode.sources.iter().map(|source| source.text.len()).sum(),
            Event::Input(_) | Event::Recall { .. } => 0,
        };
        let bytes = game.weight() + scripts;
        self.rounds += usize::from(is_round);
        self.bytes += bytes;
        let (game, mode) = (game.clone(), mode.clone());
        self.moments.push_back(Moment { game, mode, event: Some(event), is_round, bytes });
        while self.last() > 1
            && (self.rounds > ROUNDS_KEPT || self.last() > MAX_MOMENTS || self.bytes > MAX_BYTES)
        {
            self.forget_oldest();
        }
    }

    pub(super) fn forget_oldest(&mut self) {
        if let Some(oldest) = self.moments.pop_front() {
            self.uncount(&oldest);
        }
        let first = &mut self.moments[0];
        if let Some(event) = first.event.take() {
            append(&mut self.settled, event);
        }
        if self.settled.len() > MAX_EVENTS {
            self.settled.clear();
            self.origin = (first.mode.clone(), Some(first.game.clone()));
        }
    }

    fn uncount(&mut self, moment: &Moment) {
        self.rounds -= usize::from(moment.is_round);
        self.bytes -= moment.bytes;
    }

    /// Drops the moments after `index`, and gives the inputs that led to them.
    pub(super) fn cut_after(&mut self, index: usize) -> Vec<Input> {
        let future = self.moments.split_off(index.min(self.last()) + 1);
        future.iter().for_each(|moment| self.uncount(moment));
        let input = |moment: Moment| match moment.event? {
            Event::Input(input) => Some(input),
            Event::Reload { .. } | Event::Recall { .. } => None,
        };
        future.into_iter().filter_map(input).collect()
    }

    /// All events up to a moment.
    pub(super) fn events_until(&self, index: usize) -> Vec<Event> {
        let mut events = self.settled.clone();
        let recent = self.moments.iter().take(index + 1).filter_map(|moment| moment.event.clone());
        recent.for_each(|event| append(&mut events, event));
        events
    }
}
