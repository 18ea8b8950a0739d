//! Which line last changed what: the answers to "why?".

use std::collections::BTreeMap;
use std::sync::Arc;

use super::ThingId;

/// A part of a game that a script can change.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    /// By [`Grid::index`](crate::automaton::Grid::index). It is kept until the rule changes the cell.
    Cell(usize),
    Thing(ThingId),
    Energy,
}

/// A line of a script that changed something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    pub file: Arc<str>,
    pub line: usize,
    pub turn: i64,
    /// For a thing, the field that changed. It is empty if the line made the thing.
    pub field: Arc<str>,
}

/// Causes describe a game but do not decide it, so two games can be equal with different ones.
#[derive(Clone, Debug, Default)]
pub struct Causes(Arc<BTreeMap<Subject, Cause>>);

impl PartialEq for Causes {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Causes {
    pub fn of(&self, subject: &Subject) -> Option<&Cause> {
        self.0.get(subject)
    }

    pub fn note(&mut self, subject: Subject, cause: Cause) {
        Arc::make_mut(&mut self.0).insert(subject, cause);
    }

    pub fn keep_cells(&mut self, keep: impl Fn(usize) -> bool) {
        self.keep(|subject| !matches!(subject, Subject::Cell(index) if !keep(*index)));
    }

    pub(super) fn keep_things(&mut self, keep: impl Fn(ThingId) -> bool) {
        self.keep(|subject| !matches!(subject, Subject::Thing(id) if !keep(*id)));
    }

    fn keep(&mut self, keep: impl Fn(&Subject) -> bool) {
        if !self.0.keys().all(&keep) {
            Arc::make_mut(&mut self.0).retain(|subject, _| keep(subject));
        }
    }

    pub fn has_cells(&self) -> bool {
        matches!(self.0.keys().next(), Some(Subject::Cell(_)))
    }

    /// Copies of a game that share their causes share the weight too.
    pub(super) fn weight(&self) -> usize {
        self.0.len() * size_of::<(Subject, Cause)>() / Arc::strong_count(&self.0)
    }
}
