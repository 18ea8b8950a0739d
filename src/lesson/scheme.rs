//! What counts for a mark. Every command and screen that shows a mark gets it from here.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Lesson, Step};

/// A mark scheme: a point for each step on the class's route whose checks all pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scheme {
    /// The numbers of the steps that count.
    pub route: BTreeSet<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub passed: usize,
    pub out_of: usize,
}

impl Scheme {
    /// For a lesson without a route.
    pub fn of_all_steps(lesson: &Lesson) -> Self {
        Self { route: lesson.numbered().filter_map(|step| step.number).collect() }
    }

    pub fn counts(&self, step: &Step) -> bool {
        step.number.is_some_and(|number| self.route.contains(&number))
    }

    /// Whether it is a numbered step that is not on the route.
    pub fn leaves_out(&self, step: &Step) -> bool {
        step.number.is_some() && !self.counts(step)
    }

    pub fn mark(&self, lesson: &Lesson, passes: impl Fn(&Step) -> bool) -> Mark {
        let passed = lesson.steps.iter().filter(|step| self.counts(step) && passes(step)).count();
        Mark { passed, out_of: self.route.len() }
    }
}

impl Mark {
    /// Rounded to the nearest whole number.
    pub fn per_cent(self) -> usize {
        (100 * self.passed + self.out_of / 2).checked_div(self.out_of).unwrap_or(0)
    }
}
