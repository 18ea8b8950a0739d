//! The envelope of every JSON file the product stores: an object with a `version`.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{
    DeserializeOwned, DeserializeSeed, IgnoredAny, IntoDeserializer, MapAccess, Visitor,
};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::tr;

/// A kind of stored file. Each kind has its own version.
pub trait Format: DeserializeOwned {
    /// The version that this release writes, and the newest that it reads.
    const VERSION: u64 = 1;
}

/// A mode's level, whose fields only the mode's scripts know.
impl Format for serde_json::Map<String, Value> {}

/// Longer files are not for reading by eye, and indenting would multiply their size.
const MAX_INDENTED_LENGTH: usize = 32 << 10;

/// Why a text is not the file that was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    #[error("{}", tr!("The file is empty. Use another copy of it."))]
    Empty,
    /// Not JSON, or cut short.
    #[error("{}", tr!("The file is damaged or cut short at line {line}, column {column}. \
        Mend it there, or use another copy.", line, column))]
    Damaged { line: usize, column: usize },
    #[error("{}", tr!("Line {line} has a comma after the last item. Take it out.", line))]
    TrailingComma { line: usize },
    #[error("{}", tr!("A comma is missing at the end of line {line}.", line))]
    MissingComma { line: usize },
    #[error("{}", tr!("Line {line} has curly or single quotes. \
        Type straight double quotes (\") in their place.", line))]
    WrongQuotes { line: usize },
    #[error("{}", tr!("This is not a lifelab file: those are JSON with a number for \"version\", \
        such as \"version\": 1. Check that it is the right file, and that it has one."))]
    Foreign,
    #[error("{}", tr!("The file was made by a newer lifelab (file version {version}). \
        Update lifelab to open it.", version))]
    Newer { version: u64 },
    /// Sound JSON with the wrong fields. The detail names the field and the line.
    #[error("{}", tr!("The file is damaged or of another kind: {detail}. \
        Mend it there, or use another copy.", detail))]
    Content { detail: String },
}

/// A struct as JSON, with its version before its own fields.
///
/// # Panics
/// If the type cannot be a JSON object, whatever its value: a list, or a map keyed by structs.
pub fn to_json<T: Serialize + Format>(value: &T) -> String {
    #[derive(Serialize)]
    struct Envelope<'a, T> {
        version: u64,
        #[serde(flatten)]
        value: &'a T,
    }
    let envelope = Envelope { version: T::VERSION, value };
    let json = serde_json::to_string(&envelope).and_then(|compact| match compact.len() {
        ..=MAX_INDENTED_LENGTH => serde_json::to_string_pretty(&envelope),
        _ => Ok(compact),
    });
    json.expect("a stored type is a struct of plain data") + "\n"
}

/// Checks the version, and reads the other fields into a struct.
pub fn from_json<T: Format>(text: &str) -> Result<T, FormatError> {
    let text = text.trim_start_matches('\u{FEFF}');
    if let Err(error) = check_version(text, T::VERSION) {
        use FormatError::{MissingComma, TrailingComma, WrongQuotes};
        let is_typo =
            matches!(error, TrailingComma { .. } | MissingComma { .. } | WrongQuotes { .. });
        let mended = is_typo.then(|| without_typos(text));
        return match mended.filter(|mended| check_version(mended, T::VERSION).is_ok()) {
            Some(mended) => from_json(&mended),
            None => Err(error),
        };
    }
    serde_json::Deserializer::from_str(text)
        .deserialize_map(Fields(PhantomData))
        .map_err(|error| FormatError::Content { detail: shortened(&error) })
}

/// The text with straight quotes, and without a comma after a last item. Lines keep their numbers.
fn without_typos(text: &str) -> String {
    let mut mended = text.replace(is_curly_quote, "\"").into_bytes();
    let mut comma = None;
    for (index, byte) in outside_strings(&mended.clone()) {
        if let (Some(comma), b'}' | b']') = (comma, byte) {
            mended[comma] = b' ';
        }
        if !byte.is_ascii_whitespace() {
            comma = (byte == b',').then_some(index);
        }
    }
    String::from_utf8_lossy(&mended).into_owned()
}

fn is_curly_quote(letter: char) -> bool {
    "“”„‟".contains(letter)
}

/// The bytes of JSON with their places, without those between a string's quotes.
fn outside_strings(json: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let (mut in_string, mut is_escaped) = (false, false);
    json.iter().copied().enumerate().filter(move |&(_, byte)| {
        let is_quote = byte == b'"' && !is_escaped;
        is_escaped = in_string && byte == b'\\' && !is_escaped;
        in_string ^= is_quote;
        is_quote || !in_string
    })
}

/// About how many values JSON has, without reading it.
pub fn count_values(json: &[u8]) -> usize {
    outside_strings(json).filter(|(_, byte)| matches!(byte, b',' | b'[' | b'{')).count()
}

/// The names of the first fields of a JSON object, as far as they can be read. They tell what a
/// file is meant to be, even if it is damaged.
pub fn first_fields(bytes: &[u8]) -> Vec<String> {
    const ENOUGH: usize = 8;
    let text = crate::base::bytes_to_text(bytes);
    let text = text.trim_start();
    if !text.starts_with('{') {
        return Vec::new();
    }
    let text = match text.find(is_curly_quote) {
        Some(curly) if text.find('"').is_none_or(|straight| curly < straight) => {
            without_typos(text)
        }
        _ => text.to_owned(),
    };
    let (mut fields, mut depth, mut quotes) = (Vec::new(), 0_i64, [0, 0]);
    for (index, byte) in outside_strings(text.as_bytes()) {
        match byte {
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth -= 1,
            b'"' => quotes = [quotes[1], index],
            b':' if depth == 1 => {
                fields.extend(text.get(quotes[0] + 1..quotes[1]).map(str::to_owned))
            }
            _ if fields.len() == ENOUGH => break,
            _ => {}
        }
    }
    fields
}

fn check_version(text: &str, newest: u64) -> Result<(), FormatError> {
    #[derive(Deserialize)]
    struct Envelope {
        #[serde(default)]
        version: Value,
    }
    match text.trim_start().chars().next() {
        None => return Err(FormatError::Empty),
        Some('{') => {}
        Some(_) => return Err(FormatError::Foreign),
    }
    let envelope: Envelope =
        serde_json::from_str(text).map_err(|error| syntax_error(text, &error))?;
    match envelope.version.as_u64() {
        None | Some(0) => Err(FormatError::Foreign),
        Some(version) if version > newest => Err(FormatError::Newer { version }),
        Some(_) => Ok(()),
    }
}

fn syntax_error(text: &str, error: &serde_json::Error) -> FormatError {
    let (line, column) = (error.line(), error.column());
    let lines_before: usize =
        text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let (before, rest) =
        text.split_at(text.floor_char_boundary(lines_before + column.saturating_sub(1)));
    let line_of = |text: &str| text.matches('\n').count() + 1;
    let is_curly = |letter: char| is_curly_quote(letter) || "‘’‚«»".contains(letter);
    let this_line = before.rsplit('\n').next().unwrap_or_default();
    let before = before.trim_end();
    if error.is_eof() {
        FormatError::Damaged { line, column }
    } else if rest.starts_with(is_curly) || rest.starts_with('\'') || this_line.contains(is_curly) {
        FormatError::WrongQuotes { line: line.saturating_sub(usize::from(column == 0)) }
    } else if before.ends_with(',') && rest.starts_with(['}', ']']) {
        FormatError::TrailingComma { line: line_of(before) }
    } else if rest.starts_with('"') && line_of(before) < line {
        FormatError::MissingComma { line: line_of(before) }
    } else {
        FormatError::Damaged { line, column }
    }
}

/// Serde quotes a wrong value whole, however long it is. The end names the line.
fn shortened(error: &serde_json::Error) -> String {
    const KEPT: usize = 200;
    let text = error.to_string();
    if text.len() <= 2 * KEPT {
        return text;
    }
    let head = text.get(..text.floor_char_boundary(KEPT)).unwrap_or_default();
    let tail = text.get(text.floor_char_boundary(text.len() - KEPT)..).unwrap_or_default();
    format!("{head}…{tail}")
}

/// Reads a `T` straight from the text, so that errors keep their line.
struct Fields<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Fields<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<T, M::Error> {
        T::deserialize(MapAccessDeserializer::new(WithoutVersion(map)))
    }
}

/// Hides the version from types that refuse unknown fields.
struct WithoutVersion<M>(M);

impl<'de, M: MapAccess<'de>> MapAccess<'de> for WithoutVersion<M> {
    type Error = M::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, M::Error> {
        while let Some(key) = self.0.next_key::<String>()? {
            if key != "version" {
                return seed.deserialize(key.into_deserializer()).map(Some);
            }
            self.0.next_value::<IgnoredAny>()?;
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, M::Error> {
        self.0.next_value_seed(seed)
    }
}
