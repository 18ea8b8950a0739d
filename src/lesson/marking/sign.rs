//! What the table of students by steps shows in one of its cells.

use super::{Origin, StepMark};
use crate::lesson::{Status, StepProgress};
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Passed,
    /// Passed, with the reference's own code.
    Reference,
    Failed,
    Error,
    Borrowed,
    NotBegun,
}

impl Sign {
    pub const ALL: [Self; 6] =
        [Self::Passed, Self::Reference, Self::Failed, Self::Error, Self::Borrowed, Self::NotBegun];

    pub fn of(mark: &StepMark, progress: &StepProgress) -> Self {
        match (mark.report.status(), mark.origin) {
            (Status::Passed, Origin::Reference) => Self::Reference,
            (Status::Passed, _) => Self::Passed,
            _ if progress.borrowed => Self::Borrowed,
            (_, Origin::Missing | Origin::Starter) => Self::NotBegun,
            (Status::Failed, _) => Self::Failed,
            (Status::Error, _) => Self::Error,
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Passed => "✔",
            Self::Reference => "=",
            Self::Failed => "✖",
            Self::Error => "!",
            Self::Borrowed => "»",
            Self::NotBegun => "·",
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
        }
    }
}
