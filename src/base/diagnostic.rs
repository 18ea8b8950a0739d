//! What is wrong with a script, in words for its author.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Source;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Severity {
    #[default]
    Error,
    Warning,
}

/// A change that is certain to be what the author meant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    pub label: String,
    /// The whole file, mended.
    pub text: String,
}

impl Diagnostic {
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

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            0 => write!(out, "{}: {}", self.file, self.message),
            line => write!(out, "{}:{line}:{}: {}", self.file, self.column.max(1), self.message),
        }
    }
}

impl std::error::Error for Diagnostic {}
