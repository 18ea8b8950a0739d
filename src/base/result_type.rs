//! What a step's function must give, as `step.json` declares it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged, expecting = "a result is a text, a list of one result, or an object of results")]
pub enum ResultType {
    /// Any of the [`WORDS`](Self::WORDS) or of texts in single quotes, joined by " or ".
    Words(String),
    /// A list whose items all have one type.
    List([Box<ResultType>; 1]),
    /// A map with at least these fields. The name `*` stands for each field that it has.
    Map(BTreeMap<String, ResultType>),
}

impl ResultType {
    pub const WORDS: [&str; 12] = [
        "true",
        "false",
        "whole number",
        "number",
        "text",
        "state",
        "place",
        "pattern",
        "list",
        "object",
        "map",
        "nothing",
    ];

    /// The alternatives in [`Words`](Self::Words).
    pub fn alternatives(words: &str) -> impl Iterator<Item = &str> {
        words.split(" or ").map(str::trim)
    }

    /// The text that an alternative such as `'side'` stands for.
    pub fn exact_text(word: &str) -> Option<&str> {
        word.strip_prefix('\'')?.strip_suffix('\'')
    }

    /// The first word in it that means nothing.
    pub(crate) fn unknown_word(&self) -> Option<&str> {
        match self {
            Self::Words(words) => Self::alternatives(words)
                .find(|word| !Self::WORDS.contains(word) && Self::exact_text(word).is_none()),
            Self::List([item]) => item.unknown_word(),
            Self::Map(fields) => fields.values().find_map(Self::unknown_word),
        }
    }
}
