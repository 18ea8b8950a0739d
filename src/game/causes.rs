//! Which line last changed what: the answers to "why?".

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ThingId;
use crate::automaton::Grid;

/// A part of a game that a script can change.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    /// By [`Grid::index`](crate::automaton::Grid::index). It is kept until the rule changes the cell.
    Cell(usize),
    Thing(ThingId),
    Energy,
}

/// A line of a script that changed something.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cause {
    pub file: Arc<str>,
    pub line: usize,
    pub turn: i64,
    /// For a thing, the field that changed. It is empty if the line made the thing.
    pub field: Arc<str>,
}

/// Causes describe a game but do not decide it, so two games can be equal with different ones.
#[derive(Clone, Debug, Default)]
pub struct Causes {
    lines: Arc<BTreeMap<Subject, Cause>>,
    before_last_generation: Option<Arc<Grid>>,
}

impl PartialEq for Causes {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Causes {
    pub fn of(&self, subject: &Subject) -> Option<&Cause> {
        self.lines.get(subject)
    }

    pub(crate) fn note(&mut self, subject: Subject, cause: Cause) {
        Arc::make_mut(&mut self.lines).insert(subject, cause);
    }

    /// The cells from which the rule made the last generation.
    pub fn before_last_generation(&self) -> Option<&Grid> {
        self.before_last_generation.as_deref()
    }

    /// Notes that a generation is about to run on `grid`.
    pub(crate) fn note_generation(&mut self, grid: &Grid) {
        match self.before_last_generation.as_mut().and_then(Arc::get_mut) {
            Some(before) if (before.width(), before.height()) == (grid.width(), grid.height()) => {
                before.cells_mut().copy_from_slice(grid.cells());
            }
            _ => self.before_last_generation = Some(Arc::new(grid.clone())),
        }
    }

    pub(crate) fn keep_cells(&mut self, keep: impl Fn(usize) -> bool) {
        self.keep(|subject| !matches!(subject, Subject::Cell(index) if !keep(*index)));
    }

    pub(super) fn keep_things(&mut self, keep: impl Fn(ThingId) -> bool) {
        self.keep(|subject| !matches!(subject, Subject::Thing(id) if !keep(*id)));
    }

    fn keep(&mut self, keep: impl Fn(&Subject) -> bool) {
        if !self.lines.keys().all(&keep) {
            Arc::make_mut(&mut self.lines).retain(|subject, _| keep(subject));
        }
    }

    pub(crate) fn has_cells(&self) -> bool {
        matches!(self.lines.keys().next(), Some(Subject::Cell(_)))
    }

    /// Copies of a game that share their causes share the weight too.
    pub(super) fn weight(&self) -> usize {
        self.lines.len() * size_of::<(Subject, Cause)>() / Arc::strong_count(&self.lines)
            + self
                .before_last_generation
                .as_ref()
                .map_or(0, |grid| grid.cells().len() / Arc::strong_count(grid))
    }
}
