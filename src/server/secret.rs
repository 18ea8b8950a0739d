//! Cards and keys: a few easy words, of which the server keeps only a hash.

use std::io::{self, Write};
use std::path::Path;
use std::sync::LazyLock;

use sha2::{Digest, Sha256};

/// 256 words, so that each is worth eight bits. None begins another.
static WORDS: LazyLock<Vec<&str>> =
    LazyLock::new(|| include_str!("words.txt").split_whitespace().collect());

pub(super) type SecretHash = [u8; 32];

/// 48 bits.
pub(super) fn card() -> String {
    words::<6>()
}

/// 80 bits.
pub(super) fn key() -> String {
    words::<10>()
}

/// Case, spaces and dashes make no difference.
pub(super) fn hash(secret: &str) -> SecretHash {
    let letters =
        secret.bytes().filter(u8::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase());
    Sha256::digest(letters.collect::<Vec<u8>>()).into()
}

pub(super) fn random_bytes<const COUNT: usize>() -> [u8; COUNT] {
    let mut bytes = [0; COUNT];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}

/// Replaces a file in one go with one that only its owner can read.
pub fn write_private(file: &Path, text: &str) -> io::Result<()> {
    let file = std::path::absolute(file)?;
    let folder = file.parent().unwrap_or(&file);
    std::fs::create_dir_all(folder)?;
    let mut new = tempfile::NamedTempFile::new_in(folder)?;
    new.write_all(text.as_bytes())?;
    new.as_file().sync_all()?;
    Ok(new.persist(file).map(drop)?)
}

fn words<const COUNT: usize>() -> String {
    random_bytes::<COUNT>().map(|byte| WORDS[usize::from(byte)]).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_256_words_and_none_begins_another() {
        assert_eq!(WORDS.len(), 256);
        for pair in WORDS.windows(2) {
            assert!(pair[0] < pair[1] && !pair[1].starts_with(pair[0]), "{pair:?}");
        }
    }

    #[test]
    fn a_card_forgives_case_spaces_and_dashes() {
        assert_eq!(hash(" Apple  MOON-tiger\n"), hash("applemoontiger"));
        assert_ne!(hash("apple moon tiger"), hash("apple tiger moon"));
    }
}
