//! The one way from a file's bytes to its text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// A byte-order mark names the encoding, and is dropped. Without one, the encoding is guessed as
/// a browser guesses it, which never gives UTF-16.
pub fn bytes_to_text(bytes: &[u8]) -> Cow<'_, str> {
    // The detector would say the same, but slowly.
    if let Ok(text) = str::from_utf8(bytes) {
        return text.strip_prefix('\u{FEFF}').unwrap_or(text).into();
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}
