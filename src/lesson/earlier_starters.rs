//! The starters that earlier releases wrote into workspaces. They are nobody's work.
//!
//! `lessons/.releases/NUMBER` keeps each one that has changed since, by its path in `lessons`.

use std::sync::LazyLock;

use super::step::file_of;
use crate::workspace::path::{inside, split};
use crate::workspace::shipped;

const FOLDER: &str = "lessons/.releases";

/// The student's path and the text of each, in every language.
pub(crate) static EARLIER_STARTERS: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let starter = |path: String| {
        let (_release, in_lessons) = inside(FOLDER, &path)?.split_once('/')?;
        let (lesson, in_lesson) = in_lessons.split_once('/')?;
        let file = format!("{lesson}/{}", file_of(split(in_lesson).0));
        Some((file, shipped::read(&path)?.trim().to_owned()))
    };
    shipped::list(FOLDER).into_iter().filter_map(starter).collect()
});

pub(super) fn of_file(file: &str) -> impl Iterator<Item = &'static str> {
    EARLIER_STARTERS.iter().filter(move |(path, _)| path == file).map(|(_, text)| text.as_str())
}
