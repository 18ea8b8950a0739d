//! Reads a pattern file of any format. The content decides the format, never the file's name.

mod apgcode;
mod macrocell;
mod mcell;
mod picture;
mod positions;
mod rle;
mod text;

use self::text::{Line, lines};
use super::cells::Builder;
use super::error::excerpt;
use super::{Cells, Pattern, PatternError, RuleString, script_of};
use crate::automaton::Run;
use crate::tr;

/// A text longer than this is first read without keeping its cells, so that one which is past
/// the limits costs no memory.
const COUNT_FIRST_ABOVE: usize = 4 << 20;
const MAX_COMMENTS: usize = 1000;

type Reader = fn(&[u8], &mut Draft) -> Result<(), PatternError>;

/// Reads the bytes of a file, or a pasted text.
///
/// A rule that cannot be run is no error here, because the caller may have another to use:
/// [`Pattern::rule_string`] refuses it.
pub fn read(bytes: &[u8]) -> Result<Pattern, PatternError> {
    let text = text::unwrap(bytes)?;
    let reader = reader_for(&text)?;
    if text.len() > COUNT_FIRST_ABOVE {
        reader(&text, &mut Draft { cells: Builder::counting(), ..Draft::default() })?;
    }
    let mut draft = Draft::default();
    reader(&text, &mut draft)?;
    let mut pattern = Pattern { cells: draft.cells.finish(), ..draft.pattern };
    drop_markings(&mut pattern);
    Ok(pattern)
}

/// A pattern while it is being read.
#[derive(Default)]
struct Draft {
    pattern: Pattern,
    cells: Builder,
}

impl Draft {
    fn comment(&mut self, comment: &[u8]) {
        let comment = comment.trim_ascii();
        if !comment.is_empty() && self.pattern.comments.len() < MAX_COMMENTS {
            self.pattern.comments.push(text::decode(comment));
        }
    }

    fn name(&mut self, name: &[u8]) {
        if self.pattern.name.is_some() || name.trim_ascii().is_empty() {
            return self.comment(name);
        }
        self.pattern.name = Some(text::decode(name.trim_ascii()));
    }

    fn rule(&mut self, rule: &[u8], line: Line) {
        if !rule.trim_ascii().is_empty() {
            self.pattern.rule = Some(text::decode(rule.trim_ascii()));
            self.pattern.rule_line = Some(line.number);
        }
    }
}

fn reader_for(text: &[u8]) -> Result<Reader, PatternError> {
    let mut filled = lines(text).filter(|line| !line.text.is_empty()).peekable();
    let Some(&first) = filled.peek() else { return Err(tr!("The file is empty.").into()) };
    let signatures: [(&str, Reader); 5] = [
        ("[M2]", macrocell::read),
        ("#MCell", mcell::read),
        ("#Life 1.05", picture::read_life_105),
        ("#Life 1.06", positions::read),
        ("<", |_, _| Err(web_page())),
    ];
    if let Some((_, reader)) = signatures.iter().find(|(start, _)| first.after(start).is_some()) {
        return Ok(*reader);
    }
    let Some(data) = filled.find(|line| !matches!(line.text, [b'#' | b'!', ..])) else {
        return if first.text.starts_with(b"!") {
            Ok(picture::read_plaintext)
        } else {
            Err(cut_off())
        };
    };
    if rle::is_header(data) {
        Ok(rle::read)
    } else if first.text.starts_with(b"!") {
        Ok(picture::read_plaintext)
    } else if picture::is_row(data) {
        Ok(if first.text.starts_with(b"#") {
            picture::read_life_105
        } else {
            picture::read_plaintext
        })
    } else if apgcode::is_code(data) {
        Ok(apgcode::read)
    } else if text::two_numbers(data.text).is_some() {
        Ok(positions::read)
    } else if rle::is_bare_body(data) {
        Ok(rle::read)
    } else {
        Err(not_a_pattern(data))
    }
}

/// LifeHistory is Conway's rule with markings, in which the odd states are alive.
fn drop_markings(pattern: &mut Pattern) {
    let Some(rule) = &pattern.rule else { return };
    let (name, bounds) = rule.split_at(rule.find(':').unwrap_or(rule.len()));
    let letters = name.chars().filter(|letter| letter.is_alphanumeric());
    if letters.flat_map(char::to_lowercase).eq("lifehistory".chars()) {
        pattern.rule = Some(format!("B3/S23{bounds}"));
        let plain = pattern.cells.runs().map(|run| Run { state: run.state % 2, ..run });
        pattern.cells = Cells::within_limits(plain);
        pattern
            .warnings
            .push(tr!("This LifeHistory pattern opens as plain Life, without its markings."));
    }
}

/// Tells a rule from prose, on lines that can hold either.
fn names_a_rule(text: &[u8]) -> bool {
    let text = text::decode(text);
    text.parse::<RuleString>().is_ok() || script_of(&text).is_some()
}

fn web_page() -> PatternError {
    tr!("This is an HTML page, not a pattern; download the raw file.").into()
}

fn cut_off() -> PatternError {
    tr!("The file is cut off before the end of its pattern. Download or copy it again.").into()
}

fn not_a_pattern(line: Line) -> PatternError {
    let cause = tr!(
        "This is not a pattern: “{text}” is not RLE, plaintext, Life 1.05, Life 1.06, macrocell, MCell or an apgcode.",
        text = line.excerpt()
    );
    PatternError::from(cause).at(line.number)
}

/// The refusal of the letter that `rest` starts with.
fn unexpected(rest: &[u8], format: &str) -> PatternError {
    let start = String::from_utf8_lossy(rest.get(..4).unwrap_or(rest));
    let letter = excerpt(&start.chars().take(1).collect::<String>());
    tr!("“{letter}” has no meaning in the {format} format.", letter = letter, format = format)
        .into()
}
