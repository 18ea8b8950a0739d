//! What a screen shows, without the screen: a running game, a student's lesson, and the lints and
//! checks of scripts that are being edited. All of it runs scripts through `service` alone.

mod autosave;
mod game;
mod lesson;
mod pipeline;
mod student;

pub use game::{GameEvent, LiveGame};
pub use lesson::LiveLesson;
pub use pipeline::{Checked, Pipeline};
pub use student::Student;
