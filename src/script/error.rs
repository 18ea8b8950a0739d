//! Errors of host functions.

use rhai::{Dynamic, EvalAltResult, Position};

use crate::base::Diagnostic;

/// An error of a host function. It becomes a [`Diagnostic`] once its place is known.
#[derive(Clone, Debug, Default)]
pub(super) struct Fault {
    pub message: String,
    pub hint: Option<String>,
    /// A word that was misspelt, and the word that was meant.
    pub misspelt: Option<(String, String)>,
}

impl Fault {
    pub fn new(message: String) -> Self {
        Self { message, ..Self::default() }
    }

    pub fn with_hint(self, hint: String) -> Self {
        Self { hint: Some(hint), ..self }
    }
}

impl From<Fault> for Box<EvalAltResult> {
    fn from(fault: Fault) -> Self {
        EvalAltResult::ErrorRuntime(Dynamic::from(fault), Position::NONE).into()
    }
}

/// Fails a host function with a sentence.
pub(super) fn fail<T>(message: String) -> super::Outcome<T> {
    Err(Fault::new(message).into())
}

/// A finished problem passes through other files' calls unchanged.
impl From<Diagnostic> for Box<EvalAltResult> {
    fn from(problem: Diagnostic) -> Self {
        EvalAltResult::ErrorRuntime(Dynamic::from(problem), Position::NONE).into()
    }
}
