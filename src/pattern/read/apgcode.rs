//! The one-word codes that the Catagolue census gives to still lifes, oscillators and spaceships.

use super::text::{self, Line, lines};
use super::{Draft, cut_off, not_a_pattern, unexpected};
use crate::automaton::Run;
use crate::pattern::PatternError;
use crate::tr;

const STRIP_HEIGHT: i64 = 5;
/// Real codes are a few hundred letters long. Their cells come column by column and must be
/// sorted, which takes memory.
const MAX_LETTERS: usize = 100_000;
const CLASSES_WITH_CELLS: [&str; 3] = ["xs", "xp", "xq"];
const OTHER_CLASSES: [&str; 6] = ["ov_", "zz_", "yl", "methuselah_", "messless_", "megasized_"];

pub fn is_code(line: Line) -> bool {
    let is_class = |class: &&str| line.text.starts_with(class.as_bytes());
    line.text == b"PATHOLOGICAL"
        || line.text.contains(&b'_')
            && CLASSES_WITH_CELLS.iter().chain(&OTHER_CLASSES).any(is_class)
}

pub fn read(text: &[u8], draft: &mut Draft) -> Result<(), PatternError> {
    let mut data = lines(text).filter(|line| !matches!(line.text, [] | [b'#', ..]));
    let code = data.next().ok_or_else(cut_off)?;
    read_code(code, draft).map_err(|error| error.at(code.number))?;
    match data.next() {
        Some(line) => {
            Err(PatternError::from(tr!("A file can hold only one apgcode.")).at(line.number))
        }
        None => Ok(()),
    }
}

fn read_code(line: Line, draft: &mut Draft) -> Result<(), PatternError> {
    let Some(rest) = CLASSES_WITH_CELLS.iter().find_map(|class| line.after(class)) else {
        let class = OTHER_CLASSES.into_iter().find(|class| line.after(class).is_some());
        let class = class.unwrap_or("PATHOLOGICAL");
        let cause =
            tr!("{class} codes do not encode a pattern; only xs, xp and xq codes do.", class);
        return Err(cause.into());
    };
    let mut parts = rest.splitn(2, |byte| *byte == b'_');
    parts.next().and_then(text::number::<u64>).ok_or_else(|| not_a_pattern(line))?;
    let strips = parts.next().filter(|strips| !strips.is_empty()).ok_or_else(cut_off)?;
    if strips.len() > MAX_LETTERS {
        let cause =
            tr!("The apgcode is over the size limit of {limit} letters.", limit = MAX_LETTERS);
        return Err(cause.into());
    }
    draft.name(line.text);
    read_strips(strips, draft)
}

fn read_strips(strips: &[u8], draft: &mut Draft) -> Result<(), PatternError> {
    let value = |index: usize| {
        let letter = char::from(*strips.get(index).ok_or_else(cut_off)?);
        letter.to_digit(36).map(i64::from).ok_or_else(|| unexpected(&strips[index..], "apgcode"))
    };
    let (mut x, mut top, mut index) = (0, 0, 0);
    while let Some(letter) = strips.get(index) {
        match letter.to_ascii_lowercase() {
            b'w' => x += 2,
            b'x' => x += 3,
            b'y' => {
                index += 1;
                x += 4 + value(index)?;
            }
            b'z' => (x, top) = (0, top + STRIP_HEIGHT),
            _ => {
                let column = value(index)?;
                for row in (0..STRIP_HEIGHT).filter(|row| column >> row & 1 == 1) {
                    draft.cells.push(Run::cell(x, top + row, 1))?;
                }
                x += 1;
            }
        }
        index += 1;
    }
    Ok(())
}
