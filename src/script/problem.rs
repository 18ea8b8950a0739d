//! What is wrong with a script, in words for its author.

use std::fmt;

use rhai::{Dynamic, EvalAltResult, Position};

use super::Source;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problem {
    pub severity: Severity,
    pub file: String,
    /// From 1, or 0 if the problem has no place in the file.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// How many characters to underline.
    pub length: usize,
    pub message: String,
    pub hint: Option<String>,
    pub fix: Option<Fix>,
    /// The text of the line.
    pub code: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Severity {
    #[default]
    Error,
    Warning,
}

/// A change that is certain to be what the author meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub label: String,
    /// The whole file, mended.
    pub text: String,
}

/// An error of a host function. It becomes a [`Problem`] once its place is known.
#[derive(Clone, Debug, Default)]
pub(super) struct Fault {
    pub message: String,
    pub hint: Option<String>,
    /// A word that was misspelt, and the word that was meant.
    pub misspelt: Option<(String, String)>,
}

impl Problem {
    /// A problem with a whole file.
    pub fn in_file(file: &str, message: String) -> Self {
        Self { file: file.to_owned(), message, ..Self::default() }
    }

    /// A problem that underlines the word at a place.
    pub fn at(source: &Source, line: usize, column: usize, message: String) -> Self {
        let code = line.checked_sub(1).and_then(|index| source.text.lines().nth(index));
        let code = code.unwrap_or_default().to_owned();
        let word = code.chars().skip(column.saturating_sub(1));
        let length = word.take_while(|c| c.is_alphanumeric() || *c == '_').count().max(1);
        Self { line, column, length, code, ..Self::in_file(&source.name, message) }
    }

    #[must_use]
    pub fn with_hint(self, hint: String) -> Self {
        Self { hint: Some(hint), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            0 => write!(out, "{}: {}", self.file, self.message),
            line => write!(out, "{}:{line}:{}: {}", self.file, self.column.max(1), self.message),
        }
    }
}

impl std::error::Error for Problem {}

impl Fault {
    pub fn new(message: String) -> Self {
        Self { message, ..Self::default() }
    }

    pub fn with_hint(self, hint: String) -> Self {
        Self { hint: Some(hint), ..self }
    }
}

impl From<Fault> for Box<EvalAltResult> {
    fn from(fault: Fault) -> Self {
        EvalAltResult::ErrorRuntime(Dynamic::from(fault), Position::NONE).into()
    }
}

/// Fails a host function with a sentence.
pub(super) fn fail<T>(message: String) -> super::Outcome<T> {
    Err(Fault::new(message).into())
}

/// A finished problem passes through other files' calls unchanged.
impl From<Problem> for Box<EvalAltResult> {
    fn from(problem: Problem) -> Self {
        EvalAltResult::ErrorRuntime(Dynamic::from(problem), Position::NONE).into()
    }
}
