//! What the functions of a checks file share while one piece of it runs.

use std::cell::RefCell;

use super::{Check, Failure};
use crate::game::Game;
use crate::script::Program;
use crate::script::error::{Outcome, fail};
use crate::tr;

pub(super) struct Context {
    pub program: Program,
    /// For the games that the check makes.
    pub seed: u64,
    /// False while the top of the file runs.
    pub is_in_check: bool,
    pub checks: Vec<Check>,
    /// What `given` said last, and the board it showed last.
    pub given: Option<String>,
    pub board: Option<Game>,
    /// The first assertion that failed, with its line.
    pub failure: Option<(usize, Failure)>,
}

thread_local! {
    static CURRENT: RefCell<Option<Context>> = const { RefCell::new(None) };
}

impl Context {
    /// Runs `work` in a fresh context, and gives that back afterwards.
    pub fn run<T>(
        program: &Program,
        seed: u64,
        is_in_check: bool,
        work: impl FnOnce() -> T,
    ) -> (T, Self) {
        let (program, (checks, given, board, failure)) = (program.clone(), Default::default());
        let outer = CURRENT.replace(Some(Self {
            program,
            seed,
            is_in_check,
            checks,
            given,
            board,
            failure,
        }));
        let result = work();
        (result, CURRENT.replace(outer).expect("each run puts back the context that it found"))
    }

    /// The program under test.
    pub fn program() -> Outcome<Program> {
        Self::with(|context| context.program.clone())
    }

    /// No script may run inside `change`.
    pub fn with<T>(change: impl FnOnce(&mut Self) -> T) -> Outcome<T> {
        match CURRENT.with_borrow_mut(|context| context.as_mut().map(change)) {
            Some(result) => Ok(result),
            None => fail(tr!("This function works only in a check.")),
        }
    }
}
