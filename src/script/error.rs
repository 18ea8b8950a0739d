//! How the host's functions fail: with a [`Diagnostic`] inside one of Rhai's errors.

use rhai::{Dynamic, EvalAltResult, Position};

use crate::base::Diagnostic;

/// What host functions and calls into scripts give.
pub(crate) type Outcome<T = Dynamic> = Result<T, Box<EvalAltResult>>;

/// Fails a host function with a sentence.
pub(crate) fn fail<T>(message: String) -> Outcome<T> {
    Err(Diagnostic::new(message).into())
}

/// A diagnostic gets its place when it leaves a file, and keeps it through other files' calls.
impl From<Diagnostic> for Box<EvalAltResult> {
    fn from(problem: Diagnostic) -> Self {
        EvalAltResult::ErrorRuntime(Dynamic::from(problem), Position::NONE).into()
    }
}
