//! Writes a pattern as RLE, plaintext or Life 1.06.

use std::fmt::Write;

use super::cells::end;
use super::{MAX_FILE_BYTES, Pattern, PatternError};
use crate::automaton::State;
use crate::tr;

const LINE_LENGTH: usize = 70;

/// A format that patterns are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Plaintext,
    Life106,
}

impl Format {
    pub fn of_file_name(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "rle" => Some(Self::Rle),
            "cells" | "txt" => Some(Self::Plaintext),
            "lif" | "life" => Some(Self::Life106),
            _ => None,
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Plaintext => "cells",
            Self::Life106 => "lif",
        }
    }
}

/// The file's text. Only RLE holds everything; see `docs/pattern-files.md` for the others.
pub fn write(pattern: &Pattern, format: Format) -> Result<String, PatternError> {
    match format {
        Format::Rle => Ok(rle(pattern)),
        _ if pattern.cells.highest_state() > 1 => {
            Err(tr!("This format holds only two states, and the pattern has more. Use RLE.").into())
        }
        Format::Plaintext => plaintext(pattern),
        Format::Life106 => life_106(pattern),
    }
}

fn rle(pattern: &Pattern) -> String {
    let mut text = remarks(pattern, "#N ", "#C ");
    let area = pattern.cells.area().unwrap_or_default();
    if pattern.position.is_some() || pattern.generation != 0 {
        let (x, y) = pattern.position.unwrap_or_default();
        let generation = if pattern.generation == 0 {
            String::new()
        } else {
            format!(" Gen={}", pattern.generation)
        };
        // Golly looks for this line only at the very top.
        text.insert_str(0, &format!("#CXRLE Pos={},{}{generation}\n", x + area.left, y + area.top));
    }
    let rule = rule_line(pattern, ", rule = ").unwrap_or_else(|| "\n".to_owned());
    text += &format!("x = {}, y = {}{rule}", area.width, area.height);

    let has_two_states = pattern.cells.highest_state() <= 1;
    let mut body = Body { line_start: text.len(), text };
    let (mut x, mut y) = (area.left, area.top);
    for run in pattern.cells.runs() {
        if run.y > y {
            body.item(run.y.abs_diff(y), &['$']);
            (x, y) = (area.left, run.y);
        }
        body.item(run.x.abs_diff(x), &[if has_two_states { 'b' } else { '.' }]);
        if has_two_states {
            body.item(run.length, &['o']);
        } else {
            body.lettered(run.length, run.state);
        }
        x = end(run);
    }
    body.item(1, &['!']);
    body.text + "\n"
}

/// RLE data, broken into lines between items.
struct Body {
    text: String,
    line_start: usize,
}

impl Body {
    fn item(&mut self, count: u64, letters: &[char]) {
        let start = self.text.len();
        match count {
            0 => return,
            1 => {}
            // Writing to a string cannot fail.
            _ => _ = write!(self.text, "{count}"),
        }
        self.text.extend(letters);
        if self.text.len() - self.line_start > LINE_LENGTH {
            self.text.insert(start, '\n');
            self.line_start = start + 1;
        }
    }

    fn lettered(&mut self, count: u64, state: State) {
        let letter = char::from(b'A' + (state - 1) % 24);
        match (state - 1) / 24 {
            0 => self.item(count, &[letter]),
            prefix => self.item(count, &[char::from(b'p' + prefix - 1), letter]),
        }
    }
}

fn plaintext(pattern: &Pattern) -> Result<String, PatternError> {
    let area = pattern.cells.area().unwrap_or_default();
    let (width, height) = (area.width.max(1), area.height.max(1));
    if (width + 1).saturating_mul(height) > MAX_FILE_BYTES as u64 {
        return Err(too_long());
    }
    let (row, height) = (width as usize + 1, height as usize);
    let mut picture = (".".repeat(row - 1) + "\n").repeat(height).into_bytes();
    for run in pattern.cells.runs() {
        let start = (run.y - area.top) as usize * row + (run.x - area.left) as usize;
        picture[start..start + run.length as usize].fill(b'O');
    }
    let rule = rule_line(pattern, "!Rule: ").unwrap_or_default();
    Ok(remarks(pattern, "!Name: ", "! ") + rule.as_str() + &*String::from_utf8_lossy(&picture))
}

fn life_106(pattern: &Pattern) -> Result<String, PatternError> {
    let mut text = "#Life 1.06\n".to_owned() + remarks(pattern, "#D ", "#D ").as_str();
    // Programs that know only Conway's rule expect no other line here.
    text += &rule_line(pattern, "#R ").filter(|line| line != "#R B3/S23\n").unwrap_or_default();
    for run in pattern.cells.runs_from(pattern.position.unwrap_or_default()) {
        for x in run.x..end(run) {
            _ = writeln!(text, "{x} {}", run.y);
            if text.len() > MAX_FILE_BYTES {
                return Err(too_long());
            }
        }
    }
    Ok(text)
}

fn rule_line(pattern: &Pattern, mark: &str) -> Option<String> {
    let is_unsafe = |letter: char| letter.is_control() || "$!".contains(letter);
    pattern.rule.as_ref().map(|rule| format!("{mark}{}\n", rule.replace(is_unsafe, "_")))
}

/// The name and the comments, wrapped so that no text can pass for data.
fn remarks(pattern: &Pattern, name_mark: &str, comment_mark: &str) -> String {
    let mut text = String::new();
    let comments = pattern.comments.iter().map(|comment| (comment_mark, comment));
    for (mut mark, remark) in pattern.name.iter().map(|name| (name_mark, name)).chain(comments) {
        let remark = remark.replace(char::is_control, " ");
        let mut rest = remark.trim();
        while !rest.is_empty() {
            let fitting = &rest[..rest.floor_char_boundary(LINE_LENGTH - mark.len())];
            let cut =
                fitting.rfind(' ').filter(|_| fitting.len() < rest.len()).unwrap_or(fitting.len());
            text += &format!("{mark}{}\n", &rest[..cut]);
            (mark, rest) = (comment_mark, rest[cut..].trim_start());
        }
    }
    text
}

fn too_long() -> PatternError {
    let limit = MAX_FILE_BYTES >> 20;
    tr!(
        "In this format the pattern would be over the size limit of {limit} MB. Use RLE.",
        limit = limit
    )
    .into()
}
