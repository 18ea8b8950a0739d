//! MCell: RLE on `#L` lines, with the rule and the board on lines of their own.

use super::rle::Body;
use super::text::{self, Line, lines};
use super::{Draft, cut_off};
use crate::pattern::PatternError;

/// The games whose `#RULE` is a rule string that means the same outside MCell.
const GAMES_WITH_RULE_STRINGS: [&str; 4] =
    ["Life", "Generations", "Larger than Life", "Special rules"];

pub fn read(text: &[u8], draft: &mut Draft) -> Result<(), PatternError> {
    let mut body = Body::new(b'a');
    let mut last_data_line = None;
    for line in lines(text) {
        if let Some(data) = line.after("#L") {
            body.feed(data, &mut draft.cells).map_err(|error| error.at(line.number))?;
            last_data_line = Some(line.number);
        } else if let Some(comment) = line.after("#D ") {
            draft.comment(comment);
        }
    }
    let last_data_line = last_data_line.ok_or_else(cut_off)?;
    body.finish(&mut draft.cells).map_err(|error| error.at(last_data_line))?;
    read_rule(text, draft);
    Ok(())
}

fn read_rule(text: &[u8], draft: &mut Draft) {
    let field = |key: &str| -> Option<(String, Line)> {
        lines(text).find_map(|line| Some((text::decode(line.after(key)?), line)))
    };
    let own_rule = || {
        let (rule, line) = field("#RULE")?;
        let is_known = |game: &str| {
            GAMES_WITH_RULE_STRINGS.iter().any(|known| known.eq_ignore_ascii_case(game))
        };
        match field("#GAME") {
            Some((game, _)) if !is_known(&game) => Some((format!("{game} ({rule})"), line)),
            _ => Some((rule, line)),
        }
    };
    let board = field("#BOARD").zip(field("#WRAP"));
    let conway = || board.as_ref().map(|((_, line), _)| ("B3/S23".to_owned(), *line));
    let Some((mut rule, line)) = field("#GOLLY").or_else(own_rule).or_else(conway) else { return };
    if let Some(((size, _), (wrap, _))) = board.filter(|_| !rule.contains(':')) {
        let edge = if wrap == "1" { 'T' } else { 'P' };
        rule = format!("{rule}:{edge}{}", size.replace(['x', 'X'], ","));
    }
    draft.rule(rule.as_bytes(), line);
}
