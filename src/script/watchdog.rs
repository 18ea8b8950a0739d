//! Stops scripts that run too long. It counts operations, so it acts alike on every machine.

use std::cell::Cell;

use rhai::{Dynamic, EvalAltResult, Position};

use super::Outcome;
use super::problem::Fault;
use crate::tr;

/// How many operations one entry into the scripts may use.
#[derive(Clone, Copy)]
pub(super) enum Budget {
    /// A hook, the top of a file, a check or a bot's move.
    Hook = 6_000_000,
    /// One answer of `next_cell`.
    Rule = 20_000,
}

thread_local! {
    /// `None` outside scripts.
    static LEFT: Cell<Option<i64>> = const { Cell::new(None) };
}

/// Runs `work` on a budget. Inside another guard, it uses that budget up too.
pub(super) fn guard<T>(budget: Budget, work: impl FnOnce() -> T) -> T {
    let outer = LEFT.get();
    let granted = outer.unwrap_or(i64::MAX).min(budget as i64);
    LEFT.set(Some(granted));
    #[cfg(not(target_arch = "wasm32"))]
    let result = stacker::maybe_grow(1 << 20, 32 << 20, work);
    #[cfg(target_arch = "wasm32")]
    let result = work();
    let used = granted - left();
    LEFT.set(outer.map(|outer| outer - used));
    result
}

pub(super) fn left() -> i64 {
    LEFT.get().unwrap_or(0)
}

/// Counts one operation of the interpreter, and gives the reason to stop if there is one.
pub(super) fn tick() -> Option<Dynamic> {
    spend(1)
}

/// Counts work that the host is about to do for a script.
pub(super) fn charge(operations: usize) -> Outcome<()> {
    match spend(operations.min(1 << 30) as i64) {
        Some(reason) => Err(EvalAltResult::ErrorTerminated(reason, Position::NONE).into()),
        None => Ok(()),
    }
}

fn spend(operations: i64) -> Option<Dynamic> {
    let left = LEFT.get()? - operations;
    LEFT.set(Some(left));
    (left < 0).then(|| {
        Dynamic::from(Fault::new(tr!("The watchdog stopped this script: it ran too long.")))
    })
}
