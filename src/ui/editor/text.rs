//! Places in a text. Here they are byte offsets; egui counts characters, and people count lines.

use std::ops::Range;

pub const INDENT: &str = "    ";

pub fn byte_at(text: &str, character: usize) -> usize {
    text.char_indices().nth(character).map_or(text.len(), |(byte, _)| byte)
}

pub fn character_at(text: &str, byte: usize) -> usize {
    text[..text.floor_char_boundary(byte)].chars().count()
}

/// The number of the line that holds a byte, from 1.
pub fn line_number(text: &str, byte: usize) -> usize {
    text[..text.floor_char_boundary(byte)].matches('\n').count() + 1
}

/// The line that holds a byte, without its line end.
pub fn line_around(text: &str, byte: usize) -> Range<usize> {
    let byte = text.floor_char_boundary(byte);
    let start = text[..byte].rfind('\n').map_or(0, |end| end + 1);
    start..text[byte..].find('\n').map_or(text.len(), |length| byte + length)
}

/// The line with this number, from 1. Past the end, the last line.
pub fn line_numbered(text: &str, number: usize) -> Range<usize> {
    let earlier = text.split_inclusive('\n').take(number.saturating_sub(1));
    line_around(text, earlier.map(str::len).sum())
}

/// `length` characters from a column, both as a problem gives them. With no column, the code of
/// the whole line.
pub fn span(text: &str, line: usize, column: usize, length: usize) -> Range<usize> {
    let range = line_numbered(text, line);
    let code = &text[range.clone()];
    let Some(first) = column.checked_sub(1) else {
        return range.start + indent_of(code).len()..range.end;
    };
    let last = first.saturating_add(length.max(1));
    range.start + byte_at(code, first)..range.start + byte_at(code, last)
}

pub fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

pub fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The word that `text` ends with, which may be empty.
pub fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_word_letter).len()..]
}
