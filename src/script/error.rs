//! How the host's functions fail: with a [`Diagnostic`] inside one of Rhai's errors.

use rhai::{Dynamic, EvalAltResult, Position};

use crate::base::Diagnostic;
use crate::tr;

/// What host functions and calls into scripts give.
pub(crate) type Outcome<T = Dynamic> = Result<T, Box<EvalAltResult>>;

/// Fails a host function with a sentence.
pub(crate) fn fail<T>(message: String) -> Outcome<T> {
    Err(Diagnostic::new(message).into())
}

/// Fails a host function that was given a name which is not among the `known` ones.
pub(crate) fn fail_unknown<'a, T>(
    message: String,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Outcome<T> {
    Err(Diagnostic::unknown_name(message, name, known).into())
}

/// The hint for a value that is `()` where something else is needed.
pub(crate) fn missing_return() -> String {
    tr!("A function gives nothing if it ends without a value. Is a `return` missing?")
}

/// The hint for a function where its result is needed.
pub(crate) fn missing_call() -> String {
    tr!("A function runs only if round brackets follow its name.")
}

/// A diagnostic gets its place when it leaves a file, and keeps it through other files' calls.
impl From<Diagnostic> for Box<EvalAltResult> {
    fn from(problem: Diagnostic) -> Self {
        EvalAltResult::ErrorRuntime(Dynamic::from(problem), Position::NONE).into()
    }
}
