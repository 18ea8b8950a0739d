//! A cell's neighbours as a rule sees them.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::ImmutableString;

use super::error::{Outcome, fail_unknown};
use crate::automaton::{DIRECTIONS, State, StateSet};
use crate::tr;

/// The `around` that `next_cell` gets. It notes what is read.
#[derive(Clone)]
pub(crate) struct Around {
    pub neighbours: [State; 8],
    pub names: Rc<[ImmutableString]>,
    pub read: Rc<RefCell<Read>>,
}

/// All that an answer can depend on besides the cell. The engines reuse the answer wherever
/// these are the same, so nothing may tell a script about its neighbours without noting it here.
#[derive(Default)]
pub(crate) struct Read {
    pub directions: u8,
    pub counts: StateSet,
}

impl Around {
    pub fn get(&self, name: &str) -> Outcome {
        if let Some(state) = self.names.iter().position(|state| state == name) {
            return Ok(self.count(state as State).into());
        }
        if name == "total" {
            return Ok((8 - self.count(0)).into());
        }
        if let Some(direction) = DIRECTIONS.iter().position(|(direction, ..)| *direction == name) {
            self.read.borrow_mut().directions |= 1 << direction;
            let state = self.names.get(usize::from(self.neighbours[direction]));
            return Ok(state.cloned().unwrap_or_default().into());
        }
        let known = self.names.iter().map(ImmutableString::as_str).chain(reserved_names());
        fail_unknown(tr!("`around` has no `{name}`.", name), name, known)
    }

    fn count(&self, state: State) -> i64 {
        self.read.borrow_mut().counts.insert(state);
        self.neighbours.iter().filter(|neighbour| **neighbour == state).count() as i64
    }
}

/// What `around` has besides the states.
pub(crate) fn reserved_names<'a>() -> impl Iterator<Item = &'a str> {
    std::iter::once("total").chain(DIRECTIONS.iter().map(|(name, ..)| -> &str { name }))
}
