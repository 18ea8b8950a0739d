//! Text as Notepad, Word and chat programs leave it.

use crate::base::bytes_to_text;

/// The text that a file's bytes stand for, [tidied](tidy).
pub fn decode(bytes: &[u8]) -> String {
    tidy(&bytes_to_text(bytes))
}

/// Makes line ends and spaces plain, and drops characters that cannot be seen.
pub fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '\r' if letters.peek() == Some(&'\n') => {}
            // Old Macs, Word's manual line break, and Unicode's line and paragraph separators.
            '\r' | '\u{B}' | '\u{85}' | '\u{2028}' | '\u{2029}' => tidied.push('\n'),
            '\n' | '\t' => tidied.push(letter),
            _ if letter.is_whitespace() => tidied.push(' '),
            // Joiners belong to emoji and to some scripts, but never to the letters of code.
            '\u{200C}' | '\u{200D}' if tidied.bytes().next_back().is_none_or(|b| b.is_ascii()) => {}
            _ if is_invisible(letter) => {}
            _ => tidied.push(letter),
        }
    }
    tidied
}

fn is_invisible(letter: char) -> bool {
    let is_direction_mark = matches!(
        letter,
        '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}'
    );
    // Padding, the end-of-file mark of DOS, the soft hyphen, and spaces of no width.
    is_direction_mark
        || matches!(letter, '\0' | '\u{1A}' | '\u{AD}' | '\u{200B}' | '\u{2060}' | '\u{FEFF}')
}
