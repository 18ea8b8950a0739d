//! Plaintext and Life 1.05, which draw a pattern with one letter a cell.

use super::text::{self, Line, lines};
use super::{Draft, cut_off, names_a_rule, unexpected};
use crate::automaton::Run;
use crate::pattern::PatternError;
use crate::tr;

const ALIVE: &[u8] = b"O*o";

pub fn is_row(line: Line) -> bool {
    line.text.iter().all(|byte| *byte == b'.' || ALIVE.contains(byte))
}

pub fn read_plaintext(text: &[u8], draft: &mut Draft) -> Result<(), PatternError> {
    let mut y = 0;
    for line in lines(text) {
        if let Some(name) = line.after("!Name:") {
            draft.name(name);
        } else if let Some(author) = line.after("!Author:") {
            draft.author(author);
        } else if let Some(rule) = line.after("!Rule:").filter(|rule| names_a_rule(rule)) {
            draft.rule(rule, line);
        } else if let Some(comment) = line.after("!") {
            draft.comment(comment);
        } else if y > 0 || !line.text.is_empty() {
            read_row(line, (0, y), "plaintext", draft).map_err(|error| error.at(line.number))?;
            y += 1;
        }
    }
    if y == 0 { Err(cut_off()) } else { Ok(()) }
}

pub fn read_life_105(text: &[u8], draft: &mut Draft) -> Result<(), PatternError> {
    draft.pattern.position = Some((0, 0));
    let mut place = None;
    for line in lines(text) {
        read_105_line(line, &mut place, draft).map_err(|error| error.at(line.number))?;
    }
    if place.is_none() { Err(cut_off()) } else { Ok(()) }
}

/// `place` is where the next row starts, once a block has begun.
fn read_105_line(
    line: Line,
    place: &mut Option<(i64, i64)>,
    draft: &mut Draft,
) -> Result<(), PatternError> {
    match line.text {
        _ if line.after("#Life").is_some() => {}
        [b'#', b'P' | b'p'] => *place = Some((0, 0)),
        [b'#', b'P' | b'p', corner @ ..] => {
            let unreadable = || tr!("“#P” must be followed by two whole numbers.");
            *place = Some(text::two_numbers(corner).ok_or_else(unreadable)?);
        }
        [b'#', b'N' | b'n'] => draft.rule(b"B3/S23", line),
        [b'#', b'N', name @ ..] => draft.name(name),
        [b'#', b'R' | b'r', rule @ ..] => draft.rule(rule, line),
        [b'#', b'D' | b'C', comment @ ..] | [b'#', comment @ ..] => draft.comment(comment),
        [] if place.is_none() => {}
        _ => {
            let (x, y) = place.unwrap_or_default();
            read_row(line, (x, y), "Life 1.05", draft)?;
            *place = Some((x, y.saturating_add(1)));
        }
    }
    Ok(())
}

fn read_row(
    line: Line,
    (left, y): (i64, i64),
    format: &str,
    draft: &mut Draft,
) -> Result<(), PatternError> {
    for (column, byte) in line.text.iter().enumerate().filter(|(_, byte)| **byte != b'.') {
        if !ALIVE.contains(byte) {
            return Err(unexpected(&line.text[column..], format));
        }
        draft.cells.push(Run::cell(left.saturating_add(column as i64), y, 1))?;
    }
    Ok(())
}
