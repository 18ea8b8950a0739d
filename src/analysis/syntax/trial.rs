//! Tries a diagnostic's edits on the parser, so that no advice is given which does not help.

use std::cell::Cell;

use rhai::Position;

use crate::base::Diagnostic;

/// How many bytes all trials for one error may parse. A long file still gets [`MIN_TRIALS`].
const MAX_BYTES: usize = 600_000;
const MIN_TRIALS: usize = 8;

/// Where a text has its syntax error, if it has one.
pub type Parser<'a> = &'a dyn Fn(&str) -> Option<Position>;

pub struct Trial<'a> {
    text: &'a str,
    parser: Parser<'a>,
    /// The byte at which the parser has given up.
    error: usize,
    left: Cell<usize>,
}

/// How far the parser gets once the edits are made. A file may have more than one mistake.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    None,
    PastTheError,
    PastTheLine,
    ToTheEnd,
}

impl<'a> Trial<'a> {
    pub fn new(text: &'a str, error: Position, parser: Parser<'a>) -> Self {
        let left = Cell::new((MAX_BYTES / text.len().max(1)).max(MIN_TRIALS));
        Self { text, parser, error: offset(text, error), left }
    }

    pub fn progress(&self, diagnostic: &Diagnostic) -> Progress {
        let Some(left) = self.left.get().checked_sub(1) else { return Progress::None };
        self.left.set(left);
        let mended = diagnostic.mended(self.text);
        let Some(position) = (self.parser)(&mended) else { return Progress::ToTheEnd };
        // The first byte behind the old error, as it is counted in the mended text.
        let old = self.error + 1;
        let edits = diagnostic.suggestion.iter().flat_map(|suggestion| &suggestion.edits);
        let behind = edits.filter(|edit| edit.range.start < old).fold(old, |behind, edit| {
            behind + edit.text.len() - (edit.range.end.min(old) - edit.range.start)
        });
        match mended.as_bytes().get(behind..offset(&mended, position)) {
            None => Progress::None,
            Some(passed) if passed.contains(&b'\n') => Progress::PastTheLine,
            Some(_) => Progress::PastTheError,
        }
    }

    /// Whether a diagnostic is only words, or has edits that get the parser past the error.
    pub fn helps(&self, diagnostic: &Diagnostic) -> bool {
        diagnostic.suggestion.as_ref().is_none_or(|suggestion| suggestion.edits.is_empty())
            || self.progress(diagnostic) > Progress::None
    }

    pub fn parses(&self, diagnostic: &Diagnostic) -> bool {
        self.progress(diagnostic) == Progress::ToTheEnd
    }

    /// The first with which the file parses, or else the first that gets as far as `least`.
    pub fn best(
        &self,
        candidates: impl IntoIterator<Item = Diagnostic>,
        least: Progress,
    ) -> Option<Diagnostic> {
        let mut partial = None;
        for candidate in candidates {
            match self.progress(&candidate) {
                Progress::ToTheEnd => return Some(candidate),
                progress if progress >= least => partial = partial.or(Some(candidate)),
                _ => {}
            }
        }
        partial
    }
}

fn offset(text: &str, position: Position) -> usize {
    let Some(line) = position.line() else { return text.len() };
    let start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    let column = position.position().unwrap_or(1) - 1;
    text[start..].char_indices().nth(column).map_or(text.len(), |(at, _)| start + at)
}
