//! A script's text, with the name that diagnostics give it and its part in a lesson.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ResultType;

/// The text of a script.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Source {
    /// The path that errors name.
    pub name: String,
    pub text: String,
    /// If given, other files see only these functions, each written as `name(first, second)`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offers: Option<Vec<String>>,
    /// By a function's name, what it must give to the other files.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub gives: BTreeMap<String, ResultType>,
    /// Whether it is a student's part of a lesson: their solution of a step, or their helpers.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_students: bool,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), ..Self::default() }
    }

    /// A student's helpers, which the game's own files do not see.
    pub fn helpers(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { is_students: true, ..Self::new(name, text) }
    }

    pub fn is_helpers(&self) -> bool {
        self.is_students && self.offers.is_none()
    }

    /// Whether this file can use what `other` shares. A step's reference can use helpers too,
    /// since a lesson may bring some, but only under names that nothing else has.
    pub fn sees(&self, other: &Self) -> bool {
        !other.is_helpers() || self.is_students || self.offers.is_some()
    }
}
