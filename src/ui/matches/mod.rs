//! Matches across the class, for the students' pages and the teacher's: their list, and one of them.

mod actions;
mod list;
mod screen;
mod words;

pub use list::MatchList;
pub use screen::MatchScreen;
