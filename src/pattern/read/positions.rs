//! Life 1.06: the position of one live cell a line.

use super::Draft;
use super::text::{self, Line, lines};
use crate::automaton::Run;
use crate::pattern::PatternError;
use crate::tr;

pub fn read(text: &[u8], draft: &mut Draft) -> Result<(), PatternError> {
    draft.pattern.position = Some((0, 0));
    lines(text).try_for_each(|line| read_line(line, draft).map_err(|error| error.at(line.number)))
}

fn read_line(line: Line, draft: &mut Draft) -> Result<(), PatternError> {
    match line.text {
        [] | [b'#', b'N'] => {}
        _ if line.after("#Life").is_some() => {}
        [b'#', b'N', name @ ..] => draft.name(name),
        [b'#', b'R', rule @ ..] => draft.rule(rule, line),
        [b'#', b'D' | b'C', comment @ ..] | [b'#', comment @ ..] => draft.comment(comment),
        position => {
            let (x, y) = text::two_numbers(position).ok_or_else(|| {
                tr!(
                    "“{text}” is not a cell's position: Life 1.06 has two whole numbers a line.",
                    text = line.excerpt()
                )
            })?;
            draft.cells.push(Run::cell(x, y, 1))?;
        }
    }
    Ok(())
}
