//! Puts another game into the pane, with a way back to the one that was there.

use super::{BoardView, GamePane};
use crate::game::Game;
use crate::mode::{Mode, Session, memory};
use crate::ui::Shell;

/// A game that waits while another is in the pane.
pub struct Suspended {
    session: Session,
    was_played: bool,
    newer_mode: Option<Mode>,
}

impl GamePane {
    /// Plays on from the board of a check, while the player's own game waits.
    pub fn show(&mut self, game: Game) {
        self.finish_with_game();
        if let Some(session) = self.session.show(game) {
            let own = self.suspended(session);
            self.before_check.get_or_insert(own);
        }
    }

    /// Goes back from a check's board to the player's own game.
    pub fn leave_check(&mut self) {
        if let Some(own) = self.before_check.take() {
            self.switch_to(own);
        }
    }

    /// Begins a new game, under today's scripts.
    pub fn restart(&mut self, shell: &Shell) {
        self.leave_check();
        self.finish_with_game();
        let under_newer = self.newer_mode.clone().and_then(|mode| {
            let memory = memory::load(&shell.workspace, &mode.name);
            Session::start(mode, shell.seed(), memory).ok()
        });
        let is_newer = under_newer.is_some();
        let replaced = match under_newer {
            Some(session) => Some(self.session.replace(session)),
            None => self.session.restart(shell.seed()),
        };
        let Some(replaced) = replaced else { return };
        if self.was_played {
            self.before_restart = Some(self.suspended(replaced));
        }
        self.was_played = false;
        if is_newer {
            self.newer_mode = None;
        }
        if let Some(saving) = &mut self.saving {
            saving.autosave.release();
            saving.written = None;
        }
    }

    /// Swaps the game with the one that a restart has replaced.
    pub(super) fn undo_restart(&mut self) {
        let Some(earlier) = self.before_restart.take() else { return };
        self.leave_check();
        self.finish_with_game();
        if let Some(saving) = &mut self.saving {
            saving.autosave.resume(earlier.session.whole_recording().to_json().into_bytes());
            saving.written = None;
        }
        let left = self.switch_to(earlier);
        self.before_restart = Some(left).filter(|left| left.was_played);
    }

    /// Returns to the game's present and saves it, since another is about to take its place.
    fn finish_with_game(&mut self) {
        self.close_timeline();
        // A failure shows when the game is next due to be saved, and it waits in memory meanwhile.
        self.save().ok();
        self.look_afresh();
    }

    fn suspended(&self, session: Session) -> Suspended {
        Suspended { session, was_played: self.was_played, newer_mode: self.newer_mode.clone() }
    }

    /// The game takes up the edits that it has missed, unless it runs scripts of its own.
    fn switch_to(&mut self, next: Suspended) -> Suspended {
        let replaced = self.session.replace(next.session);
        let left = self.suspended(replaced);
        let today = left.newer_mode.as_ref().unwrap_or(left.session.mode()).clone();
        self.was_played = next.was_played;
        self.newer_mode = None;
        if next.newer_mode.is_some() {
            self.compare_scripts_with(today);
        } else if let Err(problem) = self.session.reload(today) {
            self.refused = Some(problem);
        }
        self.look_afresh();
        left
    }

    fn look_afresh(&mut self) {
        self.board = BoardView::default();
        self.why = None;
        self.shows_timeline = false;
        self.shared_memory = None;
    }
}
