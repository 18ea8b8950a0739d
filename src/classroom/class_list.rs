//! A teacher's list of students.

use crate::lesson::LessonError;
use crate::workspace::people::one_line;

/// The names in a list, in its order.
pub fn names(text: &str) -> Result<Vec<String>, LessonError> {
    Ok(text.lines().map(one_line).filter(|name| !name.is_empty()).collect())
}
