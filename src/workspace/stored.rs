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

/// The version that this release writes, and the newest that it reads.
pub const VERSION: u64 = 1;

/// Longer files are not for reading by eye, and indenting would multiply their size.
const LONGEST_INDENTED: usize = 32 << 10;

/// Why a text is not the file that was expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FormatError {
    Empty,
    /// Not JSON, or cut short.
    Damaged {
        line: usize,
        column: usize,
    },
    /// No JSON object with a version.
    Foreign,
    Newer {
        version: u64,
    },
    /// Sound JSON with the wrong fields. The detail names the field and the line.
    Content {
        detail: String,
    },
}

/// A struct as JSON, with `"version": 1` before its own fields.
///
/// # Panics
/// If the type cannot be a JSON object, whatever its value: a list, or a map keyed by structs.
pub fn to_json<T: Serialize>(value: &T) -> String {
    #[derive(Serialize)]
    struct Envelope<'a, T> {
        version: u64,
        #[serde(flatten)]
        value: &'a T,
    }
    let envelope = Envelope { version: VERSION, value };
    let json = serde_json::to_string(&envelope).and_then(|compact| match compact.len() {
        ..=LONGEST_INDENTED => serde_json::to_string_pretty(&envelope),
        _ => Ok(compact),
    });
    json.expect("a stored type is a struct of plain data") + "\n"
}

/// Checks the version, and reads the other fields into a struct.
pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, FormatError> {
    let text = text.trim_start_matches('\u{FEFF}');
    check_version(text)?;
    serde_json::Deserializer::from_str(text)
        .deserialize_map(Fields(PhantomData))
        .map_err(|error| FormatError::Content { detail: shortened(&error) })
}

fn check_version(text: &str) -> Result<(), FormatError> {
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
    let envelope: Envelope = serde_json::from_str(text)
        .map_err(|error| FormatError::Damaged { line: error.line(), column: error.column() })?;
    match envelope.version.as_u64() {
        None | Some(0) => Err(FormatError::Foreign),
        Some(version) if version > VERSION => Err(FormatError::Newer { version }),
        Some(_) => Ok(()),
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

impl fmt::Display for FormatError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Empty => tr!("The file is empty. Use another copy of it."),
            Self::Damaged { line, column } => tr!(
                "The file is damaged or cut short at line {line}, column {column}. Mend it there, or use another copy.",
                line = line,
                column = column
            ),
            Self::Foreign => tr!(
                "This is not a lifelab file: those are JSON with \"version\": 1. Check that it is the right file."
            ),
            Self::Newer { version } => tr!(
                "The file was made by a newer lifelab (file version {version}). Update lifelab to open it.",
                version = version
            ),
            Self::Content { detail } => tr!(
                "The file is damaged or of another kind: {detail}. Mend it there, or use another copy.",
                detail = detail
            ),
        })
    }
}

impl std::error::Error for FormatError {}
