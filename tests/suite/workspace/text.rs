//! Files as Notepad, Word and chat programs leave them.

use lifelab::workspace::{decode, tidy};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const SCRIPT: &str = "let höhe = 1;\n\n// „Gruß“\nprint(höhe);\n";

#[test]
fn every_encoding_and_line_end_gives_the_same_text() {
    for line_end in ["\n", "\r\n", "\r", "\u{2028}"] {
        for mark in ["", "\u{FEFF}"] {
            let text = mark.to_owned() + &*SCRIPT.replace('\n', line_end);
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            // UTF-16 is known by its mark.
            let encodings = if mark.is_empty() { 1 } else { 3 };
            for bytes in [text.as_bytes(), &little, &big].into_iter().take(encodings) {
                assert_eq!(decode(bytes), SCRIPT, "{bytes:?}");
            }
        }
    }
    assert_eq!(
        decode(b"let h\xF6he = 1;\r\n\r\n// \x84Gru\xDF\x93\r\nprint(h\xF6he);\r\n"),
        SCRIPT
    );
}

#[test]
fn the_code_pages_of_other_countries_are_told_apart() {
    use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
    for (encoding, comment) in [
        (WINDOWS_1252, "zählt"),
        (WINDOWS_1252, "Größe"),
        (WINDOWS_1252, "déjà comptée"),
        (WINDOWS_1250, "żywe komórki sąsiadów"),
        (WINDOWS_1251, "Считает живых соседей клетки."),
    ] {
        let script = format!("fn count(game) {{\n    // {comment}\n    0\n}}\n");
        assert_eq!(decode(&encoding.encode(&script).0), script);
    }
}

#[test]
fn odd_spaces_become_plain_and_emoji_stay_whole() {
    assert_eq!(tidy("let\u{A0}x\u{200B}\u{200D} =\u{202F}\u{200E}1;\t\u{1A}"), "let x = 1;\t");
    assert_eq!(tidy("\"👩\u{200D}💻\""), "\"👩\u{200D}💻\"");
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// Otherwise a document would take its own save for somebody else's.
    #[test]
    fn a_tidy_text_reads_back_unchanged(text in "[a-cä \t\r\n\u{0}\u{A0}\u{200B}\u{200D}\u{FEFF}💻]{0,12}") {
        let text = tidy(&text);
        prop_assert_eq!(decode(text.as_bytes()), text);
    }

    #[test]
    fn any_bytes_give_a_tidy_text(bytes: Vec<u8>) {
        let text = decode(&bytes);
        prop_assert_eq!(tidy(&text), text);
    }
}
