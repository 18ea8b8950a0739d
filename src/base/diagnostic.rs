//! What is wrong with a script, in words for its author.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Source, Suggestion, spelling};
use crate::tr;

/// An error or a warning. It may begin without a place, as the error of a function that a script
/// has called, or with a [`span`](Self::spanning) alone. [`located`](Self::located) completes it.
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
    /// The underlined bytes of the file. Empty if only the line and the column are known.
    #[serde(default)]
    pub span: Range<usize>,
    /// The edits behind the hint and the fix.
    #[serde(default)]
    pub suggestion: Option<Box<Suggestion>>,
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
    /// An error whose place is not known yet.
    pub fn new(message: String) -> Self {
        Self { message, ..Self::default() }
    }

    /// An error about some bytes of a file.
    pub fn spanning(span: Range<usize>, message: String) -> Self {
        Self { span, ..Self::new(message) }
    }

    /// An error about a name that is not among the `known` ones, with the nearest as its hint.
    pub fn unknown_name<'a>(
        message: String,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let known: Vec<&str> = known.into_iter().take(spelling::MAX_NAMES).collect();
        let mut error = Self::new(message);
        if let Some(guess) = spelling::nearest(name, known.iter().copied()) {
            error.hint = Some(tr!("Did you mean `{code}`?", code = guess.name));
            if guess.is_certain {
                let suggestion = error.suggestion.get_or_insert_default();
                suggestion.misspelt = Some(name.to_owned());
                suggestion.meant = Some(guess.name.to_owned());
            }
        } else if !known.is_empty() {
            error.hint = Some(spelling::these_exist(known));
        }
        error
    }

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

    pub fn is_located(&self) -> bool {
        !self.file.is_empty() || self.line > 0
    }

    #[must_use]
    pub fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// Without a hint, a diagnostic with edits shows the rewritten line.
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
