//! Turns Rhai's errors into problems that teach.

use rhai::{Dynamic, EvalAltResult, ParseError, Position};

use super::file::File;
use super::problem::Fault;
use super::{Problem, Source};
use crate::tr;

pub(super) fn syntax(source: &Source, error: &ParseError) -> Problem {
    at(source, error.position(), error.err_type().to_string())
}

/// Explains an error that came out of `file`.
pub(super) fn runtime(file: &File, error: &EvalAltResult) -> Problem {
    let source = &file.source;
    match error {
        EvalAltResult::ErrorInFunctionCall(_, _, inner, position) => {
            let problem = runtime(file, inner);
            if problem.line == 0 { at(source, *position, problem.message) } else { problem }
        }
        EvalAltResult::ErrorRuntime(value, position)
        | EvalAltResult::ErrorTerminated(value, position) => thrown(source, *position, value),
        _ => at(source, error.position(), error.to_string()),
    }
}

/// A thrown [`Problem`] comes from another file and is explained already.
fn thrown(source: &Source, position: Position, value: &Dynamic) -> Problem {
    if let Some(problem) = value.read_lock::<Problem>() {
        problem.clone()
    } else if let Some(fault) = value.read_lock::<Fault>() {
        Problem { hint: fault.hint.clone(), ..at(source, position, fault.message.clone()) }
    } else {
        at(source, position, crate::language::translate(&value.to_string()))
    }
}

fn at(source: &Source, position: Position, message: String) -> Problem {
    Problem::at(source, position.line().unwrap_or(0), position.position().unwrap_or(0), message)
}

/// A fault about a name that is not among the `known` ones.
pub(super) fn unknown<'a>(
    message: String,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Fault {
    let known: Vec<&str> = known.into_iter().collect();
    let mut fault = Fault::new(message);
    if let Some(meant) = nearest(name, &known) {
        fault.hint = Some(tr!("Did you mean `{name}`?", name = meant));
        fault.misspelt = Some((name.to_owned(), meant.to_owned()));
    } else if !known.is_empty() {
        let names = known.iter().take(20).copied().collect::<Vec<_>>().join(", ");
        fault.hint = Some(tr!("These exist: {names}.", names = names));
    }
    fault
}

/// The known name that `name` is probably a slip for.
fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name: String = name.chars().take(64).collect::<String>().to_lowercase();
    let distance = |known: &str| strsim::osa_distance(&name, &known.to_lowercase());
    let best = known
        .iter()
        .take(500)
        .filter(|known| known.len() <= 64)
        .min_by_key(|known| distance(known))?;
    (distance(best) <= name.chars().count() / 3).then_some(best)
}
