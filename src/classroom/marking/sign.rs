//! What the table of students by steps shows in one of its cells.

use super::{Marks, Provenance, StepMark, Student};
use crate::lesson::{Status, Step};
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Passed,
    /// Passed, with the reference's own code.
    Reference,
    Failed,
    Error,
    Borrowed,
    /// The class's route leaves the step out.
    Skipped,
    NotBegun,
}

impl Marks {
    pub fn sign(&self, student: &Student, step: &Step, mark: &StepMark) -> Sign {
        match (mark.report.status(), mark.origin) {
            (Status::Passed, Provenance::Reference) => Sign::Reference,
            (Status::Passed, _) => Sign::Passed,
            _ if self.scheme.leaves_out(step) => Sign::Skipped,
            _ if student.progress(step).borrowed => Sign::Borrowed,
            (_, Provenance::Missing | Provenance::Starter) => Sign::NotBegun,
            (Status::Failed, _) => Sign::Failed,
            (Status::Error, _) => Sign::Error,
        }
    }
}

impl Sign {
    pub const ALL: [Self; 7] = [
        Self::Passed,
        Self::Reference,
        Self::Failed,
        Self::Error,
        Self::Borrowed,
        Self::NotBegun,
        Self::Skipped,
    ];

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Passed => "✔",
            Self::Reference => "=",
            Self::Failed => "✖",
            Self::Error => "!",
            Self::Borrowed => "»",
            Self::NotBegun => "·",
            Self::Skipped => "–",
        }
    }

    pub fn meaning(self) -> String {
        match self {
            Self::Passed => tr!("passed"),
            Self::Reference => tr!("passed, same code as the reference"),
            Self::Failed => tr!("failed"),
            Self::Error => tr!("script error"),
            Self::Borrowed => tr!("borrowed"),
            Self::NotBegun => tr!("not begun"),
            Self::Skipped => tr!("not on the route"),
        }
    }
}
