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
    pub fn new(program: &Program, seed: u64) -> Self {
        let (checks, given, board, failure) = Default::default();
        Self { program: program.clone(), seed, is_in_check: false, checks, given, board, failure }
    }

    /// Makes this the current context while `work` runs, and gives it back afterwards.
    pub fn enter<T>(self, work: impl FnOnce() -> T) -> (T, Self) {
        let blank = Self::new(&self.program, self.seed);
        let outer = CURRENT.replace(Some(self));
        let result = work();
        (result, CURRENT.replace(outer).unwrap_or(blank))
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
