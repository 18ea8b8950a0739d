//! Lessons: their steps and checks, and a student's scripts and progress.

mod assistant_settings;
mod catch;
pub(crate) mod discovery;
pub(crate) mod earlier_starters;
pub(crate) mod files;
mod job;
mod journal;
mod manifest;
pub mod media;
pub(crate) mod open_step;
mod parallel;
mod playable;
pub mod print;
mod progress;
mod puzzle;
mod question;
mod scheme;
pub(crate) mod step;
mod template;
mod verify;
mod work;

pub use assistant_settings::{AssistantSettings, Level};
pub use catch::{CatchRound, CatchTool, Verdict};
pub use discovery::{Bundle, MAIN_LESSON, PRIMER, names, shipped_names};
pub use job::{CheckJob, Report};
pub use journal::{Change, Decision, DecisionError, Journal, JournalEntry};
pub use manifest::Lesson;
pub use parallel::in_parallel;
pub use playable::{Playable, StandIn};
pub use progress::{Progress, StepProgress, StepStanding};
pub use puzzle::{Puzzle, PuzzleLine};
pub use question::{Choice, Question};
pub use scheme::{Mark, Scheme};
pub use step::{Catch, Hint, Need, Step, StepKind};
pub use verify::{MutationReport, Verification};
pub use work::Work;

pub use crate::check::{CheckResult, FailedCall, Failure, Picture, Role, Status};

/// Why a lesson or a hand-in cannot be used, in words that say what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
#[error("{0}")]
pub struct LessonError(pub(crate) String);

impl From<crate::workspace::StorageError> for LessonError {
    fn from(error: crate::workspace::StorageError) -> Self {
        Self(error.to_string())
    }
}

impl From<crate::base::Diagnostic> for LessonError {
    fn from(problem: crate::base::Diagnostic) -> Self {
        let lines: Vec<String> = [problem.to_string()].into_iter().chain(problem.hint).collect();
        Self(lines.join("\n"))
    }
}
