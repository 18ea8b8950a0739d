//! Values and parameters in the wrong order.

use crate::analysis::code::Code;
use crate::analysis::reference::split_signature;
use crate::analysis::symbols::Symbols;
use crate::analysis::tokens::Kind;
use crate::base::Diagnostic;
use crate::tr;

/// The parameters of the host's functions that are always numbers, and those that can be texts.
pub const NUMBERS: [&str; 8] =
    ["x", "y", "to_x", "to_y", "width", "height", "radius", "milliseconds"];
const TEXTS: [&str; 4] = ["state", "name", "colour", "text"];

/// Asked about the name of a call.
pub fn order(code: &Code, at: usize, known: &Symbols) -> Option<Diagnostic> {
    if !code.reads(at, &["NAME", "("]) || code.before(at) == "fn" {
        return None;
    }
    let (name, given) = (code.text(at), code.item_texts(at + 1));
    if given.len() < 2 {
        return None;
    }
    let (signature, sorted) = match code.receiver(at) {
        "" => {
            let function = known
                .callable(code.source)
                .find(|it| it.name == name && it.parameters.len() == given.len())?;
            let parameters = &function.parameters;
            // Swapping `a` and `b` may well be meant, but not for the named parameters of a step.
            let is_swapped = function.is_offered
                && function.source.offers.is_some()
                && parameters.iter().all(|it| it.len() > 2 && given.contains(it))
                && code.function_around(at).is_some_and(|around| code.text(around + 1) != name);
            let sorted = if is_swapped {
                parameters.clone()
            } else {
                let is_once =
                    |names: &[&str]| names.iter().filter(|it| **it == "game").count() == 1;
                let is_other_game = given.first().is_some_and(|it| {
                    it.len() > 2
                        && it.chars().all(|c| c.is_alphabetic() || c == '_')
                        && !parameters.contains(it)
                });
                if !is_once(parameters) || !is_once(&given) || is_other_game {
                    return None;
                }
                sort(&given, parameters, |it| it == "game", |it| it == "game")?
            };
            (function.signature(), sorted)
        }
        receiver => {
            let mut entries = known.entries_of(receiver);
            let entry = entries.find(|it| it.name() == name && it.arity() == given.len())?;
            let parameters = entry.parameters()?;
            let texts: Vec<_> = code
                .items(at + 1)
                .into_iter()
                .filter(|(first, last)| first == last && code.is(*first, Kind::Text))
                .map(|(first, _)| code.text(first))
                .collect();
            let is_text = |it: &str| texts.contains(&it);
            parameters
                .iter()
                .zip(&given)
                .find(|(parameter, it)| NUMBERS.contains(parameter) && is_text(it))?;
            (
                entry.signature.to_owned(),
                sort(&given, &parameters, is_text, |it| TEXTS.contains(&it))?,
            )
        }
    };
    let message = tr!("`{function}` takes its values in another order.", function = signature);
    let values = code.spans(at + 2, code.partner(at + 1)? - 1);
    (sorted != given).then(|| Diagnostic::spanning(values, message).write(sorted.join(", ")))
}

/// Moves the values of one sort to the parameters that want it, and keeps the order otherwise.
fn sort<'a>(
    given: &[&'a str],
    parameters: &[&str],
    is_of_sort: impl Fn(&str) -> bool,
    wants_sort: impl Fn(&str) -> bool,
) -> Option<Vec<&'a str>> {
    let mut of_sort = given.iter().copied().filter(|it| is_of_sort(it));
    let mut others = given.iter().copied().filter(|it| !is_of_sort(it));
    parameters
        .iter()
        .map(|it| if wants_sort(it) { of_sort.next() } else { others.next() })
        .collect()
}

/// A step's function with its parameters in another order. Asked about the name in `fn name`.
pub fn parameters(code: &Code, at: usize, _: &Symbols) -> Option<Diagnostic> {
    let offers = code.source.offers.as_ref().filter(|_| code.before(at) == "fn")?;
    let signature = offers.iter().find(|it| split_signature(it).0 == code.text(at))?;
    let (written, wanted) = (code.item_texts(at + 1), split_signature(signature).1);
    let is_shuffled = written != wanted
        && written.len() == wanted.len()
        && wanted.iter().all(|name| written.contains(name));
    let message = tr!("The game gives the values in this order: `{signature}`", signature);
    let close = code.partner(at + 1)?;
    is_shuffled.then(|| code.error_over(at, close, message).write(signature))
}
