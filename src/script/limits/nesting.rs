//! Keeps values from nesting so deeply that dropping them would overflow the stack.
//!
//! Most nesting comes about by copying, which the allocator sees. The two other ways end here: a
//! value that is moved out of a list, and a closure that captures a closure.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map};

use super::{MAX_VALUE_DEPTH, Reason, charge, note_text, stop};
use crate::script::error::Outcome;

/// After this many newly captured variables, all that are kept are looked through.
const BATCH: usize = 8;

thread_local! {
    /// Captured variables by address: those in recent use, and those that hold closures.
    static KEPT: RefCell<BTreeMap<usize, Dynamic>> = const { RefCell::new(BTreeMap::new()) };
    static NEW: Cell<usize> = const { Cell::new(0) };
}

/// What is inside a value.
#[derive(Default)]
struct Survey {
    items: usize,
    has_captures: bool,
}

/// Stops the script if the value is nested too deeply.
pub fn inspect(value: &Dynamic) -> Outcome<()> {
    Survey::of(value).map(drop)
}

/// Notes that a script is about to read or change a variable.
pub fn touch(variable: &Dynamic) -> Outcome<()> {
    let Some(inside) = variable.read_lock::<Dynamic>().filter(|_| variable.is_shared()) else {
        return Ok(());
    };
    let address = &raw const *inside as usize;
    if KEPT.with_borrow(|kept| kept.contains_key(&address)) {
        return Ok(());
    }
    if NEW.replace(NEW.get() + 1) >= BATCH {
        NEW.set(0);
        sift()?;
    }
    KEPT.with_borrow_mut(|kept| kept.insert(address, variable.clone()));
    Ok(())
}

/// Lets go of the variables that cannot be a link in a chain of closures.
fn sift() -> Outcome<()> {
    let variables: Vec<_> = KEPT.with_borrow(|kept| kept.clone().into_iter().collect());
    for (address, variable) in variables {
        if !Survey::of(&variable)?.has_captures {
            KEPT.with_borrow_mut(|kept| kept.remove(&address));
        }
    }
    Ok(())
}

/// Runs `work` with a record of its own, and lets go of what it has captured.
pub(super) fn apart<T>(work: impl FnOnce() -> T) -> T {
    let (kept, new) = (KEPT.take(), NEW.take());
    let result = work();
    release(KEPT.replace(kept));
    NEW.set(new);
    result
}

/// Empties the variables that hold themselves or too long a chain, so that they can be freed.
fn release(mut kept: BTreeMap<usize, Dynamic>) {
    let is_stopped = super::stopped().is_some();
    for variable in kept.values_mut() {
        let mut survey = Survey::default();
        let depth = if is_stopped { 2 } else { MAX_VALUE_DEPTH };
        if !survey.walk(variable, depth)
            && survey.has_captures
            && let Some(mut inside) = variable.write_lock::<Dynamic>()
        {
            *inside = Dynamic::UNIT;
        }
    }
}

impl Survey {
    /// Closures can share what they hold, so a small value may have very many paths through it.
    const MAX_ITEMS: usize = 10_000_000;

    fn of(value: &Dynamic) -> Outcome<Self> {
        let mut survey = Self::default();
        if !survey.walk(value, MAX_VALUE_DEPTH) {
            return Err(stop(Reason::Nesting));
        }
        charge(survey.items / 2).map(|()| survey)
    }

    /// Whether the value is at most `depth` deep.
    fn walk(&mut self, value: &Dynamic, depth: usize) -> bool {
        self.items += 1;
        if depth == 0 || self.items > Self::MAX_ITEMS {
            false
        } else if value.is_int() {
            true
        } else if let Some(items) = value.read_lock::<Array>() {
            items.iter().all(|item| self.walk(item, depth - 1))
        } else if let Some(map) = value.read_lock::<Map>() {
            map.values().all(|item| self.walk(item, depth - 1))
        } else if let Some(closure) = value.read_lock::<FnPtr>() {
            self.has_captures |= closure.is_curried();
            closure.iter_curry().all(|captured| self.walk(captured, depth - 1))
        } else if let Some(text) = value.read_lock::<ImmutableString>() {
            note_text(text.len());
            self.items += text.len() / 256;
            true
        } else {
            // A variable that a method is changing right now may come to hold anything.
            self.has_captures |= value.is_locked();
            true
        }
    }
}
