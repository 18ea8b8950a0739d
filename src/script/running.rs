//! Which script is running on this thread, for the host's functions that need to know.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use rhai::Position;

use super::printing::Output;
use crate::base::Source;

/// What a host function can know of the file that calls it.
pub(crate) struct Script {
    pub source: Source,
    pub name: Arc<str>,
    pub output: Rc<Output>,
    /// Its own functions and those that other files offer, with their numbers of parameters.
    pub callable: RefCell<BTreeSet<(String, usize)>>,
    /// The getters and indexers in its text whose value is not simply copied out.
    pub purposes: BTreeMap<Position, Purpose>,
}

/// What the value of a getter or an indexer is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// What follows can work on a list where it lies, as `[5]` or `.push(x)` can.
    InPlace,
    /// It stands before `??`, so it may be missing.
    Optional,
}

thread_local! {
    static RUNNING: RefCell<Option<Rc<Script>>> = const { RefCell::new(None) };
}

pub(crate) fn script() -> Option<Rc<Script>> {
    RUNNING.with_borrow(Clone::clone)
}

pub(crate) fn purpose_at(position: Position) -> Option<Purpose> {
    RUNNING.with_borrow(|script| script.as_ref()?.purposes.get(&position).copied())
}

/// Makes `script` the running one while `work` runs.
pub(crate) fn within<T>(script: &Rc<Script>, work: impl FnOnce() -> T) -> T {
    let outer = RUNNING.replace(Some(script.clone()));
    let result = work();
    RUNNING.set(outer);
    result
}
