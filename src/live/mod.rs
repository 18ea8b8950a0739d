//! What a screen shows, without the screen: a running game, the Life board, a student's lesson, and
//! the lints and checks of scripts that are being edited. All of it runs scripts through `service`.

mod autosave;
pub mod class;
mod gallery;
mod game;
mod gradebook;
mod inbox;
mod lesson;
mod pipeline;
mod sandbox;
mod seat;
mod student;

pub use class::LiveClass;
pub use gallery::Gallery;
pub use game::{GameEvent, LiveGame};
pub use gradebook::LiveGradebook;
pub use inbox::LiveInbox;
pub use lesson::LiveLesson;
pub use pipeline::{Checked, Pipeline};
pub use sandbox::LiveSandbox;
pub use seat::LiveMatch;
pub use student::Student;
