//! A script's text, with the name that diagnostics give it.

use serde::{Deserialize, Serialize};

/// The text of a script.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Source {
    /// The path that errors name.
    pub name: String,
    pub text: String,
    /// If given, other files see only these functions, each written as `name(first, second)`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offers: Option<Vec<String>>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), offers: None }
    }
}
