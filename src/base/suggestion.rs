//! What to tell a student about one place in their script.

use std::ops::Range;

use super::Code;
use super::spelling::Guess;
use crate::base::{Diagnostic, Fix, Severity};
use crate::tr;

/// A sentence about some bytes of a script, and perhaps how to rewrite them.
pub struct Advice {
    span: Range<usize>,
    message: String,
    hint: Option<String>,
    /// In the order of the text, and not overlapping.
    edits: Vec<(Range<usize>, String)>,
    is_certain: bool,
    /// The name that a misspelt one is rewritten as.
    meant: Option<String>,
}

/// A rewritten line that is longer is cut down to the part around the change.
const MAX_SHOWN_LENGTH: usize = 90;

impl Advice {
    pub fn new(span: Range<usize>, message: String) -> Self {
        Self { span, message, hint: None, edits: Vec::new(), is_certain: true, meant: None }
    }

    /// Without this, the hint shows the rewritten line.
    pub fn hint(mut self, hint: String) -> Self {
        self.hint = Some(hint);
        self
    }

    /// Rewrites the underlined place.
    pub fn write(self, text: impl Into<String>) -> Self {
        let span = self.span.clone();
        self.edit(span, text)
    }

    pub fn edit(mut self, range: Range<usize>, text: impl Into<String>) -> Self {
        if self.edits.last().is_none_or(|(last, _)| last.end <= range.start) {
            self.edits.push((range, text.into()));
        }
        self
    }

    pub fn insert(self, at: usize, text: impl Into<String>) -> Self {
        self.edit(at..at, text)
    }

    /// Rewrites the underlined name as the one that was probably meant.
    pub fn guess(mut self, guess: &Guess) -> Self {
        self.meant = Some(guess.name.to_owned());
        self.write(guess.name).certain_if(guess.is_certain)
    }

    /// A rewrite that is not certain is shown in the hint, but not offered as a fix.
    pub fn certain_if(mut self, is_certain: bool) -> Self {
        self.is_certain &= is_certain;
        self
    }

    pub fn error(self, code: &Code) -> Diagnostic {
        self.into_problem(code, Severity::Error)
    }

    pub fn warning(self, code: &Code) -> Diagnostic {
        self.into_problem(code, Severity::Warning)
    }

    /// The whole script with the edits made.
    pub fn mended(&self, code: &Code) -> String {
        let (mut mended, mut done) = (String::new(), 0);
        for (range, text) in &self.edits {
            mended.extend([&code.source.text[done..range.start], text]);
            done = range.end;
        }
        mended + &code.source.text[done..]
    }

    fn into_problem(self, code: &Code, severity: Severity) -> Diagnostic {
        let text = &code.source.text;
        let number = code.line_at(self.span.start);
        let line = code.line(number);
        let start = self.span.start.min(line.end);
        let mended = (!self.edits.is_empty()).then(|| self.mended(code));
        let column = text[line.start..start].chars().count() + 1;
        let rewritten = mended.as_ref().and_then(|mended| mended.lines().nth(number - 1));
        let suggestion = rewritten.map(|line| match quotable(shorten(line, column)) {
            line if let Some(name) = &self.meant => {
                tr!("Did you mean `{name}`? Then write `{code}`", name = name, code = line)
            }
            line if self.is_certain => tr!("Write `{code}`", code = line),
            line => tr!("Did you mean `{code}`?", code = line),
        });
        Diagnostic {
            severity,
            file: code.source.name.clone(),
            line: number,
            column,
            length: text[start..self.span.end.clamp(start, line.end)].chars().count().max(1),
            fix: mended.filter(|_| self.is_certain).map(|text| Fix { label: tr!("Fix it"), text }),
            message: self.message,
            hint: self.hint.or(suggestion),
            code: text[line].to_owned(),
        }
    }
}

/// Code with back-ticks of its own stands between two back-ticks and a space, as in Markdown.
fn quotable(line: String) -> String {
    if line.contains('`') { format!("` {line} `") } else { line }
}

fn shorten(line: &str, column: usize) -> String {
    if line.trim().chars().count() <= MAX_SHOWN_LENGTH {
        return line.trim().to_owned();
    }
    let skipped = column.saturating_sub(MAX_SHOWN_LENGTH / 3);
    let part: String = line.chars().skip(skipped).take(MAX_SHOWN_LENGTH * 2 / 3).collect();
    format!("… {} …", part.trim())
}
