//! Text as Notepad, Word and chat programs leave it.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text that a file's bytes stand for, [tidied](tidy).
pub fn decode(bytes: &[u8]) -> String {
    tidy(&decode_verbatim(bytes))
}

/// The text in UTF-8, UTF-16 or Windows-1252, with every character kept but the byte-order mark.
pub fn decode_verbatim(bytes: &[u8]) -> String {
    match Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or_else(|| bare_utf16(bytes)) {
        Some(encoding) if encoding != encoding_rs::UTF_8 => encoding.decode(bytes).0.into_owned(),
        _ => utf8_or_windows(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes)),
    }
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

/// In UTF-16, most of a script's characters have a zero byte, always on the same side.
fn bare_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let pairs = || bytes.chunks_exact(2).take(500);
    let mostly = |test: fn(&&[u8]) -> bool| pairs().filter(test).count() * 2 > pairs().count();
    if mostly(|pair| matches!(pair, [1..=255, 0])) {
        Some(UTF_16LE)
    } else {
        mostly(|pair| matches!(pair, [0, 1..=255])).then_some(UTF_16BE)
    }
}

/// A file that two editors have touched may hold both encodings. Pure Windows-1252 can look like
/// UTF-8 here and there by chance (`ß“` does), so the more frequent one decides.
fn utf8_or_windows(bytes: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.to_owned();
    }
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += chunk.valid().chars().filter(|letter| !letter.is_ascii()).count();
        bad += chunk.invalid().len();
    }
    let windows = |bytes| WINDOWS_1252.decode_without_bom_handling(bytes).0;
    if good <= bad {
        return windows(bytes).into_owned();
    }
    bytes.utf8_chunks().flat_map(|chunk| [chunk.valid().into(), windows(chunk.invalid())]).collect()
}
