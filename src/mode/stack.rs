//! The game on a screen, with the games that wait behind it: the one before a restart, and the
//! player's own while the board of a check is shown.

use std::sync::Arc;

use super::memory::MemoryChange;
use super::{CallCase, CheckCase, Mode, Session, ShownCall};
use crate::base::Diagnostic;
use crate::game::{Input, Memory};

pub struct SessionStack {
    pub current: OpenGame,
    /// Why the newest code is not the one that runs.
    pub refused: Option<Diagnostic>,
    before_restart: Option<OpenGame>,
    before_check: Option<OpenGame>,
    replay: Option<Replay>,
    /// What the player's own game had remembered when it made way for a check.
    unshared: Vec<MemoryChange>,
    games_begun: u64,
    /// What all of the mode's games have stored, and how many of this stack's changes that holds.
    stored: Option<(Memory, usize)>,
    changes_shared: usize,
    /// The game's memory when it was last in step with the stored one.
    recalled: Option<Arc<Memory>>,
    has_withheld_memory: bool,
}

pub struct OpenGame {
    pub session: Session,
    /// No other game of the stack has it.
    pub number: u64,
    /// Whether the player has done anything.
    pub was_played: bool,
    /// The mode as it is today, while the game runs other scripts that it was saved with.
    newer_mode: Option<Mode>,
}

/// The call of a check, while its board is the current game.
struct Replay {
    case: CallCase,
    shown: ShownCall,
    /// The newest code for the player's own game, which takes it up when it comes back.
    own_mode: Mode,
}

impl SessionStack {
    pub fn new(session: Session, was_played: bool) -> Self {
        Self {
            current: OpenGame { session, number: 0, was_played, newer_mode: None },
            refused: None,
            before_restart: None,
            before_check: None,
            replay: None,
            unshared: Vec::new(),
            games_begun: 0,
            stored: None,
            changes_shared: 0,
            recalled: None,
            has_withheld_memory: false,
        }
    }

    /// Plays the player's input, if the game has a hook for it.
    pub fn send(&mut self, input: Input) {
        let session = &mut self.current.session;
        // The rest of a stroke must not wipe away the error that its first cell has raised.
        let hides_error =
            matches!(input.without_seat(), Input::Drag(..)) && session.problem().is_some();
        if session.program().hears(&input) && !hides_error && session.is_live() {
            session.send(input);
            self.current.was_played = true;
        }
    }

    /// Swaps the code. If it does not load, the last good code runs on.
    pub fn reload(&mut self, mode: Mode) {
        if let Some(replay) = &mut self.replay {
            replay.own_mode = mode;
            return;
        }
        self.refused = self.current.session.reload(mode).err();
        if self.refused.is_none() && self.current.newer_mode.take().is_some() {
            self.recalled = None;
        }
    }

    /// Tells a game from a file what its mode is today, which a new game then runs.
    pub(crate) fn compare_scripts_with(&mut self, today: Mode) {
        let differs = today.sources != self.current.session.mode().sources;
        self.current.newer_mode = differs.then_some(today);
    }

    pub(crate) fn can_undo_restart(&self) -> bool {
        self.before_restart.is_some()
    }

    pub(crate) fn shows_check(&self) -> bool {
        self.before_check.is_some()
    }

    /// Begins a new game, under today's scripts.
    pub fn restart(&mut self, seed: u64) {
        self.leave_check();
        self.current.session.rewind_to(usize::MAX);
        let memory = self.stored.as_ref().map(|(memory, _)| memory.clone()).unwrap_or_default();
        let newer_mode = self.current.newer_mode.clone();
        let under_newer = newer_mode.and_then(|mode| Session::start(mode, seed, memory).ok());
        let is_newer = under_newer.is_some();
        let replaced = match under_newer {
            Some(session) => Some(self.current.session.replace(session)),
            None => self.current.session.restart(seed),
        };
        let Some(replaced) = replaced else { return };
        let earlier = self.set_aside(replaced);
        if earlier.was_played {
            self.before_restart = Some(earlier);
        }
        if is_newer {
            self.current.newer_mode = None;
        }
    }

    /// Swaps the game with the one that a restart has replaced.
    pub(crate) fn undo_restart(&mut self) {
        let Some(earlier) = self.before_restart.take() else { return };
        self.leave_check();
        self.current.session.rewind_to(usize::MAX);
        self.before_restart = Some(self.switch_to(earlier, None)).filter(|left| left.was_played);
    }

    /// Plays on from the board of a check, while the player's own game waits.
    pub fn show_check(&mut self, case: CheckCase) {
        self.leave_check();
        self.collect_memory_changes();
        let session = &mut self.current.session;
        session.rewind_to(usize::MAX);
        let own = match case {
            CheckCase::Board(game) => session.show(*game),
            CheckCase::Call(case) => match case.show(session, true) {
                Ok((own, shown)) => {
                    let own_mode = Mode::clone(own.mode());
                    (self.replay, self.refused) =
                        (Some(Replay { case: *case, shown, own_mode }), None);
                    Some(own)
                }
                Err(problem) => return self.refused = Some(problem),
            },
        };
        self.before_check = own.map(|own| self.set_aside(own));
    }

    pub fn shown_call(&self) -> Option<&ShownCall> {
        self.replay.as_ref().map(|replay| &replay.shown)
    }

    /// Whether the board is as a check's call found or left it. Time then stands still.
    pub(crate) fn is_held(&self) -> bool {
        self.replay.is_some() && !self.current.was_played
    }

    /// Lets time pass on the board of a check's call.
    pub(crate) fn release(&mut self) {
        self.current.was_played |= self.replay.is_some();
    }

    /// Goes back to the board that the check's call was given, and makes the call or not.
    pub fn replay_call(&mut self, makes_call: bool) {
        let Some(replay) = &mut self.replay else { return };
        match replay.case.show(&mut self.current.session, makes_call) {
            Ok((_, shown)) => (replay.shown, self.current.was_played) = (shown, false),
            Err(problem) => self.refused = Some(problem),
        }
    }

    /// Makes the check's call again, if its scripts have changed. If they do not load, the last
    /// good ones stay.
    pub fn reload_check(&mut self, mode: Arc<Mode>) {
        let Some(replay) = &mut self.replay else { return };
        self.refused = None;
        if replay.case.mode != mode {
            let last_good = std::mem::replace(&mut replay.case.mode, mode);
            self.replay_call(true);
            if let Some(replay) = self.replay.as_mut().filter(|_| self.refused.is_some()) {
                replay.case.mode = last_good;
            }
        }
    }

    /// Goes back from a check's board to the player's own game.
    pub fn leave_check(&mut self) {
        self.collect_memory_changes();
        let Some(own) = self.before_check.take() else { return };
        let today = self.replay.take().map(|replay| replay.own_mode);
        if today.is_some() {
            self.refused = None;
        }
        self.switch_to(own, today);
    }

    /// The current session has just replaced `session`, and is a new game.
    fn set_aside(&mut self, session: Session) -> OpenGame {
        self.games_begun += 1;
        self.recalled = None;
        OpenGame {
            session,
            number: std::mem::replace(&mut self.current.number, self.games_begun),
            was_played: std::mem::take(&mut self.current.was_played),
            newer_mode: self.current.newer_mode.clone(),
        }
    }

    /// The game takes up the edits that it has missed, unless it runs scripts of its own. They are
    /// in `today`, or else in the game that is left.
    fn switch_to(&mut self, next: OpenGame, today: Option<Mode>) -> OpenGame {
        let replaced = self.current.session.replace(next.session);
        let left = self.set_aside(replaced);
        let today = today
            .unwrap_or_else(|| left.newer_mode.as_ref().unwrap_or(left.session.mode()).clone());
        (self.current.number, self.current.was_played) = (next.number, next.was_played);
        self.current.newer_mode = None;
        if next.newer_mode.is_some() {
            self.compare_scripts_with(today);
        } else if let Err(problem) = self.current.session.reload(today) {
            self.refused = Some(problem);
        }
        left
    }

    /// `changes` counts those from [`share_memory`](Self::share_memory) that `memory` holds.
    pub(crate) fn note_stored(&mut self, memory: Memory, changes: usize) {
        self.stored = Some((memory, changes));
        self.recalled = None;
    }

    /// Gives what the game has remembered since the last call, for storing. Once all of that is
    /// stored, the game learns what other games have remembered.
    pub(crate) fn share_memory(&mut self) -> Vec<MemoryChange> {
        self.collect_memory_changes();
        let changes = std::mem::take(&mut self.unshared);
        self.changes_shared += changes.len();
        self.recall();
        changes
    }

    /// A score on the board of a check is no score of the player's.
    fn collect_memory_changes(&mut self) {
        let changes = self.current.session.take_memory_changes();
        if !self.shows_check() {
            self.unshared.extend(changes);
        }
    }

    fn recall(&mut self) {
        let OpenGame { session, newer_mode, .. } = &mut self.current;
        let Some((stored, changes)) = &self.stored else { return };
        let own = &session.game().memory;
        let is_in_step = self.recalled.as_ref().is_some_and(|recalled| Arc::ptr_eq(recalled, own));
        if is_in_step || *changes != self.changes_shared || !session.is_live() {
            return;
        }
        let mut shown = stored.clone();
        // Old scripts may take another game's item for their own, and replace it. What they never
        // see, they cannot take out.
        if newer_mode.is_some() {
            shown.retain(|name, value| {
                !(value.is_array() || value.is_object()) || own.get(name) == Some(value)
            });
        }
        self.has_withheld_memory = shown.len() < stored.len();
        session.recall(shown);
        self.recalled = Some(session.game().memory.clone());
    }

    /// Whether the game runs older scripts, which have not been shown all that is stored.
    pub(crate) fn lacks_memory(&self) -> bool {
        let OpenGame { session, newer_mode, .. } = &self.current;
        self.has_withheld_memory && newer_mode.is_some() && session.is_live()
    }
}
