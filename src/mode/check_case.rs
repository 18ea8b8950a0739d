//! A failed check as something to play: its board, and the call into the student's step.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Mode, Session};
use crate::base::Diagnostic;
use crate::check::FailedCall;
use crate::game::{Drawing, Game};
use crate::tr;

#[derive(Clone, Serialize, Deserialize)]
pub enum CheckCase {
    /// It is played under the game's own scripts.
    Board(Box<Game>),
    Call(Box<CallCase>),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CallCase {
    /// The check's title.
    pub check: String,
    pub call: FailedCall,
    /// Without one, the call is shown on the board of a new game.
    pub board: Option<Game>,
    /// The scripts of the check, and not those of the student's game, where other steps may be
    /// unwritten and this one borrowed.
    pub mode: Arc<Mode>,
}

/// What the screen says of the call whose board it shows.
#[derive(Clone, Serialize, Deserialize)]
pub struct ShownCall {
    pub check: String,
    /// Such as `count_row(game, 2)`.
    pub written: String,
    /// Lines of code.
    pub given: Vec<String>,
    /// In sentences. `None` while the board is as the function got it.
    pub outcome: Option<Vec<String>>,
    pub drawings: Vec<Drawing>,
}

impl CallCase {
    /// Puts the board in the place of `session`, as it is before or after the call, and gives the
    /// session that it replaces. If the scripts do not load, nothing changes.
    pub(super) fn show(
        &self,
        session: &mut Session,
        makes_call: bool,
    ) -> Result<(Session, ShownCall), Diagnostic> {
        let program = self.mode.program()?;
        let board = self.board.clone().map_or_else(|| program.new_game(0), Ok)?;
        let mut replay =
            if makes_call { self.call.replay(&program, board) } else { self.call.before(board) };
        let replaced = session.show_under(self.mode.clone(), program, replay.game)?;
        if let Some(problem) = replay.problem {
            replay.outcome.push(tr!("It stopped with an error."));
            session.pause_at(problem);
        }
        let shown = ShownCall {
            check: self.check.clone(),
            written: self.call.written(),
            given: self.call.given_lines(),
            outcome: makes_call.then_some(replay.outcome),
            drawings: replay.drawings,
        };
        Ok((replaced, shown))
    }
}
