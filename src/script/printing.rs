//! What scripts `print`.

use std::cell::RefCell;
use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// `print` is renamed to this while parsing, since Rhai's own does not tell its line.
pub(crate) const FUNCTION: &str = "print$";

/// Only the newest lines are kept.
const MAX_LINES: usize = 200;
const MAX_LINE_LENGTH: usize = 1_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Printed {
    pub file: String,
    pub line: usize,
    pub text: String,
}

/// The lines of one program that nobody has taken yet.
#[derive(Default)]
pub(crate) struct Output(RefCell<VecDeque<Printed>>);

impl Output {
    pub fn add(&self, file: &str, line: usize, text: &str) {
        let mut lines = self.0.borrow_mut();
        if lines.len() == MAX_LINES {
            lines.pop_front();
        }
        let text = match text.char_indices().nth(MAX_LINE_LENGTH) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text.to_owned(),
        };
        lines.push_back(Printed { file: file.to_owned(), line, text });
    }

    pub fn take(&self) -> Vec<Printed> {
        self.0.take().into()
    }
}
