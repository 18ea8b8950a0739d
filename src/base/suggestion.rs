//! The edits that a diagnostic suggests, and how they become its hint and its fix.

use std::ops::Range;
use std::panic::Location;

use serde::{Deserialize, Serialize};

use super::spelling::Guess;
use super::{Diagnostic, Fix, Source};
use crate::tr;

/// How to rewrite a file so that a diagnostic goes away.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suggestion {
    /// In the order of the text, and not overlapping.
    pub edits: Vec<Edit>,
    /// A guess is shown in the hint, but not offered as a fix.
    pub is_guess: bool,
    /// A misspelt name that has yet to be found in the text.
    pub misspelt: Option<String>,
    /// The name that a misspelt one is rewritten as.
    pub meant: Option<String>,
}

/// Replaces some bytes of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
    /// The line of the program that has suggested it. A test wants a case for every such line.
    #[serde(skip)]
    pub origin: Option<&'static Location<'static>>,
}

/// A rewritten line that is longer is cut down to the part around the change.
const MAX_SHOWN_LENGTH: usize = 90;

impl Diagnostic {
    /// Rewrites the underlined place.
    #[track_caller]
    pub fn write(self, text: impl Into<String>) -> Self {
        let span = self.span.clone();
        self.edit(span, text)
    }

    /// Adds an edit, unless it starts before the last one ends.
    #[track_caller]
    pub fn edit(mut self, range: Range<usize>, text: impl Into<String>) -> Self {
        let edits = &mut self.suggestion.get_or_insert_default().edits;
        if edits.last().is_none_or(|last| last.range.end <= range.start) {
            edits.push(Edit { range, text: text.into(), origin: Some(Location::caller()) });
        }
        self
    }

    #[track_caller]
    pub fn insert(self, at: usize, text: impl Into<String>) -> Self {
        self.edit(at..at, text)
    }

    /// Rewrites the underlined name as the one that was probably meant.
    #[track_caller]
    pub fn guess(mut self, guess: &Guess) -> Self {
        self.suggestion.get_or_insert_default().meant = Some(guess.name.to_owned());
        self.write(guess.name).certain_if(guess.is_certain)
    }

    /// Marks the edits as a guess unless they are certain.
    pub fn certain_if(mut self, is_certain: bool) -> Self {
        self.suggestion.get_or_insert_default().is_guess |= !is_certain;
        self
    }

    /// The name that [`unknown_name`](Self::unknown_name) is sure was misspelt, and the right one.
    pub fn misspelling(&self) -> Option<(&str, &str)> {
        let suggestion = self.suggestion.as_ref()?;
        suggestion.misspelt.as_deref().zip(suggestion.meant.as_deref())
    }

    /// The whole text with the edits made.
    pub fn mended(&self, text: &str) -> String {
        let (mut mended, mut done) = (String::new(), 0);
        for edit in self.suggestion.iter().flat_map(|suggestion| &suggestion.edits) {
            mended.extend([&text[done..edit.range.start], &edit.text]);
            done = edit.range.end;
        }
        mended + &text[done..]
    }

    /// Works out the line and the column from the span, and the hint and the fix from the edits.
    pub fn located(mut self, source: &Source) -> Self {
        let before = &source.text[..self.span.start];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        let code = source.text[line_start..].split('\n').next().unwrap_or("");
        let code = code.strip_suffix('\r').unwrap_or(code);
        let start = (self.span.start - line_start).min(code.len());
        let end = self.span.end.saturating_sub(line_start).clamp(start, code.len());
        self.file.clone_from(&source.name);
        self.line = before.matches('\n').count() + 1;
        self.column = code[..start].chars().count() + 1;
        self.length = code[start..end].chars().count().max(1);
        self.code = code.to_owned();

        let Some(suggestion) = self.suggestion.as_ref().filter(|it| !it.edits.is_empty()) else {
            return self;
        };
        let mended = self.mended(&source.text);
        if let (None, Some(line)) = (&self.hint, mended.lines().nth(self.line - 1)) {
            let line = quotable(shorten(line, self.column));
            self.hint = Some(match &suggestion.meant {
                Some(name) => {
                    tr!("Did you mean `{name}`? Then write `{code}`", name, code = line)
                }
                None if suggestion.is_guess => tr!("Did you mean `{code}`?", code = line),
                None => tr!("Write `{code}`", code = line),
            });
        }
        if !suggestion.is_guess {
            self.fix = Some(Fix { label: tr!("Fix it"), text: mended });
        }
        self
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
