//! Why a pattern or a rule string was refused.

use crate::tr;

/// A refusal in the user's language, with the line that it is about where there is one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub struct PatternError {
    pub line: Option<usize>,
    pub cause: String,
}

impl PatternError {
    /// Names the line, unless one is named already.
    pub(super) fn at(self, line: usize) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }

    fn message(&self) -> String {
        match self.line {
            Some(line) => tr!("{cause} See line {line}.", cause = self.cause, line = line),
            None => self.cause.clone(),
        }
    }
}

impl From<String> for PatternError {
    fn from(cause: String) -> Self {
        Self { line: None, cause }
    }
}

/// The start of a user's text, short and printable enough for a message.
pub(super) fn excerpt(text: &str) -> String {
    const MAX_QUOTED: usize = 48;
    let printable = |letter: char| if letter.is_control() { '?' } else { letter };
    let mut letters = text.chars().map(printable);
    let start: String = letters.by_ref().take(MAX_QUOTED).collect();
    if letters.next().is_some() { start + "…" } else { start }
}
