//! Lessons: their steps and checks, a student's progress, hand-ins and marking.

mod assistance;
mod catch;
mod class;
mod course;
mod files;
mod hand_in;
mod job;
mod journal;
pub mod marking;
mod parallel;
pub mod people;
mod playable;
pub mod print;
mod progress;
mod scheme;
mod shelf;
mod step;
mod template;
mod verify;
mod work;

pub use assistance::{Assistance, Level};
pub use catch::{CatchRound, CatchTool, Verdict};
pub use class::{ClassSettings, Route};
pub use course::Lesson;
pub use hand_in::{Conflict, Content, Difference, HandIn, Imported, SetAside};
pub use job::{CheckJob, Report};
pub use journal::{Change, Decision, Entry, Journal};
pub use parallel::in_parallel;
pub use playable::{Playable, StandIn};
pub use progress::{Progress, Standing, StepProgress};
pub use scheme::{Mark, Scheme};
pub use shelf::{MAIN_LESSON, names, shipped_names};
pub use step::{Catch, Hint, Step};
pub use verify::Finding;
pub use work::{Work, note_solutions_seen};

pub use crate::script::checking::{CheckResult, Failure, Picture, Role, Status};

/// Why a lesson or a hand-in cannot be used, in words that say what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LessonError(String);

impl From<crate::workspace::StorageError> for LessonError {
    fn from(error: crate::workspace::StorageError) -> Self {
        Self(error.to_string())
    }
}

impl From<crate::script::Problem> for LessonError {
    fn from(problem: crate::script::Problem) -> Self {
        let lines: Vec<String> = [problem.to_string()].into_iter().chain(problem.hint).collect();
        Self(lines.join("\n"))
    }
}
