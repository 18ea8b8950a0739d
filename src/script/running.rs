//! Which script is running on this thread, for the host's functions that need to know.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use super::printing::Output;
use crate::base::Source;

/// What a host function can know of the file that calls it.
pub(crate) struct Script {
    pub source: Source,
    pub name: Arc<str>,
    pub output: Rc<Output>,
    /// Its own functions and those that other files offer, with their numbers of parameters.
    pub callable: RefCell<BTreeSet<(String, usize)>>,
}

thread_local! {
    static RUNNING: RefCell<Option<Rc<Script>>> = const { RefCell::new(None) };
}

pub(crate) fn script() -> Option<Rc<Script>> {
    RUNNING.with_borrow(Clone::clone)
}

/// Makes `script` the running one while `work` runs.
pub(crate) fn within<T>(script: &Rc<Script>, work: impl FnOnce() -> T) -> T {
    let outer = RUNNING.replace(Some(script.clone()));
    let result = work();
    RUNNING.set(outer);
    result
}
