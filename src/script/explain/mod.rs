//! Turns Rhai's errors into problems that teach: one plain sentence, and the student's own line
//! as it should be. No text of Rhai's is shown, so all of them can be translated.

mod advice;
mod brackets;
pub(super) mod calls;
mod characters;
mod code;
pub(super) mod fields;
mod habits;
mod known;
mod loops;
pub(super) mod names;
mod runtime;
pub(super) mod spelling;
mod stops;
mod syntax;

use super::fault::Fault;
use crate::tr;
pub(super) use advice::Advice;
pub(super) use code::Code;
pub(super) use known::{Function, Known};
pub(super) use runtime::runtime;
pub(super) use syntax::syntax;

/// A fault about a name that is not among the `known` ones.
pub(super) fn unknown<'a>(
    message: String,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Fault {
    let known: Vec<&str> = known.into_iter().take(spelling::MAX_NAMES).collect();
    let mut fault = Fault::new(message);
    if let Some(guess) = spelling::nearest(name, known.iter().copied()) {
        fault.hint = Some(tr!("Did you mean `{code}`?", code = guess.name));
        fault.misspelt = guess.is_certain.then(|| (name.to_owned(), guess.name.to_owned()));
    } else if !known.is_empty() {
        fault.hint = Some(these_exist(known));
    }
    fault
}

pub(super) fn these_exist<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let short = |name: &str| name.chars().take(40).collect::<String>();
    let names: Vec<_> = names.into_iter().take(20).map(short).collect();
    tr!("These exist: {names}.", names = names.join(", "))
}
