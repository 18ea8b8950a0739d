//! A game being played. The window, the terminal and tests all drive this.

mod bots;
mod memory;
mod past;

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

pub use bots::{BotJob, BotReply};

use super::memory::MemoryChange;
use super::recording::Event;
use super::run::Run;
use super::{Mode, Timeline};
use crate::base::Diagnostic;
use crate::game::{Effect, Game, Input, Memory, Request, Screen, View};
use crate::script::{Printed, Program};

/// How many printed lines are kept.
const MAX_PRINTED: usize = 200;

pub struct Session {
    run: Run,
    timeline: Timeline,
    /// The game after `on_start`, or `None` if that hook failed.
    opening: Option<Game>,
    first_memory: Arc<Memory>,
    /// What hooks have remembered and the app has not taken yet.
    memory_changes: Vec<MemoryChange>,
    /// How many events have been recorded.
    revision: u64,
    /// The moment that is shown while the game is rewound.
    rewound: Option<usize>,
    /// The events still to come while a recording is watched.
    upcoming: VecDeque<Event>,
    /// Milliseconds that have passed but have not rung a timer yet.
    waited: u64,
    /// The hook that failed last, with the input that ran it.
    failure: Option<(Diagnostic, Option<Input>)>,
    drawn: Drawn,
    needs_restart: bool,
    effects: Vec<Effect>,
    requests: Vec<Request>,
    printed: Vec<Printed>,
}

/// The last good view, and whether it is current.
#[derive(Default)]
struct Drawn {
    view: Rc<View>,
    current_for: Option<Screen>,
    problem: Option<Diagnostic>,
}

impl Session {
    /// Fails if the scripts do not load. If `on_start` fails, the game is paused at that problem
    /// and starts anew with the next reload.
    pub fn start(mode: Mode, seed: u64, memory: Memory) -> Result<Self, Diagnostic> {
        Ok(Self::begin(Run::new(Arc::new(mode), seed, Arc::new(memory))?))
    }

    fn begin(mut run: Run) -> Self {
        let memory = run.game.memory.clone();
        let failure = run.start().err().map(|problem| (problem, None));
        let mut session = Self::at(run, memory.clone());
        session.note_memory_change(memory);
        if failure.is_some() {
            session.opening = None;
        }
        session.failure = failure;
        session
    }

    /// A session whose timeline begins with this game.
    fn at(mut run: Run, memory: Arc<Memory>) -> Self {
        let (effects, requests) =
            (std::mem::take(&mut run.game.effects), std::mem::take(&mut run.game.requests));
        Self {
            timeline: Timeline::new(&run),
            opening: Some(run.game.clone()),
            memory_changes: Vec::new(),
            first_memory: memory,
            revision: 0,
            rewound: None,
            upcoming: VecDeque::new(),
            waited: 0,
            failure: None,
            drawn: Drawn::default(),
            needs_restart: false,
            effects,
            requests,
            printed: run.program.take_printed(),
            run,
        }
    }

    pub fn game(&self) -> &Game {
        &self.run.game
    }

    pub fn mode(&self) -> &Arc<Mode> {
        &self.run.mode
    }

    pub fn program(&self) -> &Program {
        &self.run.program
    }

    /// Differs whenever the recording does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Why the game is paused, if a hook has failed.
    pub fn problem(&self) -> Option<&Diagnostic> {
        self.failure.as_ref().map(|(problem, _)| problem).or(self.drawn.problem.as_ref())
    }

    /// Whether an edit has changed how the game begins, which shows only after a restart.
    pub fn needs_restart(&self) -> bool {
        self.needs_restart
    }

    /// The newest lines that scripts have printed.
    pub fn printed(&self) -> &[Printed] {
        &self.printed
    }

    pub(crate) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// What `draw` shows. If it fails, the last good view stays.
    pub fn view(&mut self, screen: Screen) -> Rc<View> {
        // After a failure only a change to the game or the code is worth another try: a runaway
        // would hold up the game each time the pointer moves.
        let last = self.drawn.current_for.replace(screen);
        if last.is_none_or(|last| last != screen && self.drawn.problem.is_none()) {
            let drawn = self.run.program.draw(&self.run.game, screen);
            self.drawn.problem = drawn.map(|view| self.drawn.view = Rc::new(view)).err();
            self.collect_printed();
        }
        self.drawn.view.clone()
    }

    /// Plays an input. On a rewound game it goes on from there, and the old future is dropped.
    /// While a recording is watched, inputs are ignored.
    pub fn send(&mut self, input: Input) {
        if self.is_watching() {
            return;
        }
        self.go_on_from_here();
        // A timer that this input starts must count from now.
        let waited = std::mem::take(&mut self.waited);
        if waited > 0 && self.game().timers.until_next().is_some_and(|until| waited < until) {
            self.apply(Input::Wait(waited));
        }
        match input {
            Input::Wait(milliseconds) => self.wait(milliseconds),
            input => drop(self.apply(input)),
        }
    }

    /// Lets time pass. After a long gap the caller should pass less, or the game races to catch up.
    pub fn pass_time(&mut self, milliseconds: u64) {
        if self.wakes_in().is_none() {
            return;
        }
        self.waited = self.waited.saturating_add(milliseconds);
        while let Some(until) = self.until_next_event().filter(|until| *until <= self.waited) {
            self.waited -= until;
            let worked = if self.is_watching() {
                self.play_upcoming()
            } else {
                self.apply(Input::Wait(until))
            };
            if !worked {
                break;
            }
        }
        if self.wakes_in().is_none() {
            self.waited = 0;
        }
    }

    /// Like [`pass_time`](Self::pass_time), but it asks `go_on` after each ring. The time that is
    /// left then is lost.
    pub fn pass_time_while(&mut self, mut left: u64, mut go_on: impl FnMut(&Game) -> bool) {
        while let Some(next) = self.wakes_in() {
            self.pass_time(next.min(left));
            left -= next.min(left);
            if left == 0 || !go_on(self.game()) {
                break;
            }
        }
    }

    /// In how many milliseconds something happens by itself, if ever.
    pub fn wakes_in(&self) -> Option<u64> {
        let is_paused = self.problem().is_some() || self.rewound.is_some();
        if is_paused { None } else { Some(self.until_next_event()?.saturating_sub(self.waited)) }
    }

    fn until_next_event(&self) -> Option<u64> {
        self.until_upcoming().or(self.game().timers.until_next())
    }

    /// Waits from ring to ring, so that each has its own watchdog and its own moment.
    fn wait(&mut self, mut milliseconds: u64) {
        loop {
            let part = self.up_to_ring(milliseconds);
            milliseconds -= part;
            if !self.apply(Input::Wait(part)) || milliseconds == 0 {
                return;
            }
        }
    }

    /// The part of a wait that passes until the next timer rings.
    fn up_to_ring(&self, milliseconds: u64) -> u64 {
        self.game().timers.until_next().map_or(milliseconds, |until| until.min(milliseconds))
    }

    /// Gives whether the hooks succeeded.
    fn apply(&mut self, input: Input) -> bool {
        match self.run.apply(&input) {
            Ok(()) => {
                self.forget_failure();
                self.record(Event::Input(input));
                true
            }
            Err(problem) => {
                self.failure = Some((problem, Some(input)));
                self.collect_printed();
                false
            }
        }
    }

    /// A game whose `on_start` has failed stays paused, as there is nothing to go on from.
    fn forget_failure(&mut self) {
        if self.opening.is_some() {
            self.failure = None;
        }
    }

    fn record(&mut self, event: Event) {
        if !matches!(event, Event::Recall { .. }) {
            self.note_memory_change(self.timeline.game_at(self.timeline.last()).memory.clone());
        }
        self.revision += 1;
        self.collect_output();
        self.timeline.push(event, &self.run);
    }

    fn collect_output(&mut self) {
        const MAX_WAITING: usize = 500;
        self.drawn.current_for = None;
        keep_newest(&mut self.effects, std::mem::take(&mut self.run.game.effects), MAX_WAITING);
        keep_newest(&mut self.requests, std::mem::take(&mut self.run.game.requests), MAX_WAITING);
        self.collect_printed();
    }

    fn collect_printed(&mut self) {
        keep_newest(&mut self.printed, self.run.program.take_printed(), MAX_PRINTED);
    }

    /// Pauses the game as a failed hook would.
    pub(crate) fn pause_at(&mut self, problem: Diagnostic) {
        self.failure = Some((problem, None));
    }

    /// Goes on after a failed hook or a rewind.
    pub fn resume(&mut self) {
        self.drawn.current_for = None;
        self.go_on_from_here();
        self.forget_failure();
    }

    /// Swaps the code and keeps the game. If the new code does not load, nothing changes.
    pub fn reload(&mut self, mode: Mode) -> Result<(), Diagnostic> {
        if mode == *self.run.mode {
            return Ok(());
        }
        let mode = Arc::new(mode);
        let Some(opening) = &self.opening else {
            self.replace(Self::begin(Run::new(mode, self.game().seed, self.first_memory.clone())?));
            return Ok(());
        };
        let run = self.run.under(mode)?;
        keep_newest(&mut self.printed, run.program.take_printed(), MAX_PRINTED);
        self.needs_restart = run.begins_unlike(opening, self.first_memory.clone());
        self.upcoming.clear();
        self.take_over(run);
        Ok(())
    }

    /// Lets other code take the game over, and tells it so.
    fn take_over(&mut self, run: Run) {
        let old = std::mem::replace(&mut self.run, run);
        self.failure = self.run.reloaded().err().map(|problem| (problem, None));
        self.drawn.problem = None;
        match self.rewound {
            Some(_) => self.collect_output(),
            None => self.record(Event::reload(&old.mode, &self.run.mode)),
        }
    }

    /// Begins a new game under the same code, and gives the one that it replaces.
    pub fn restart(&mut self, seed: u64) -> Option<Self> {
        let memory = self.timeline.game_at(self.timeline.last()).memory.clone();
        let game = self.run.program.new_game(seed).map_err(|it| self.pause_at(it)).ok()?;
        let run = Run { game: Game { memory, ..game }, ..self.run.clone() };
        Some(self.replace(Self::begin(run)))
    }

    /// Plays on from a given game, such as the board of a failed check, and gives the game that
    /// it replaces.
    pub fn show(&mut self, game: Game) -> Option<Self> {
        let (mode, program) = (self.run.mode.clone(), self.run.program.clone());
        self.show_under(mode, program, game).map_err(|it| self.pause_at(it)).ok()
    }

    /// The same under other code. `program` is that of `mode`.
    pub(super) fn show_under(
        &mut self,
        mode: Arc<Mode>,
        program: Program,
        game: Game,
    ) -> Result<Self, Diagnostic> {
        let game = Game { memory: self.game().memory.clone(), ..game };
        let mut run = Run { mode, program, game }.adopted()?;
        let failure = run.reloaded().err().map(|problem| (problem, None));
        let mut shown = Self::at(run, self.first_memory.clone());
        shown.timeline.origin.1 = Some(shown.game().clone());
        shown.opening = self.opening.clone().or(shown.opening);
        Ok(self.replace(Self { failure, ..shown }))
    }

    /// Puts another game in its place. What was printed and is still to be stored stays here.
    pub fn replace(&mut self, next: Self) -> Self {
        let mut old = std::mem::replace(self, next);
        self.memory_changes.splice(..0, std::mem::take(&mut old.memory_changes));
        self.printed.splice(..0, std::mem::take(&mut old.printed));
        keep_newest(&mut self.printed, Vec::new(), MAX_PRINTED);
        old
    }
}

fn keep_newest<T>(kept: &mut Vec<T>, new: Vec<T>, most: usize) {
    kept.extend(new);
    kept.drain(..kept.len().saturating_sub(most));
}
