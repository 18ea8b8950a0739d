//! Holds a step's function to the result that its step declares, so that a wrong one is reported
//! in the student's file and not where the game trips over it.

use rhai::{Array, Dynamic, ImmutableString};

use super::error::Outcome;
use super::file::File;
use super::{limits, runtime_error, values};
use crate::analysis::results::WrongResult;
use crate::base::spelling::these_exist;
use crate::base::{Diagnostic, ResultType};
use crate::tr;

/// The part of a result that has the wrong type.
struct Mismatch {
    /// The way to it, such as `[2].hp`. It is empty for the whole result.
    path: String,
    /// Alternatives, as in [`ResultType::Words`].
    wanted: String,
    found: Dynamic,
}

impl Mismatch {
    fn inside(self, step: &str) -> Self {
        Self { path: format!("{step}{}", self.path), ..self }
    }
}

/// Fails unless `result` is what `function` is declared to give. `states` is empty while the
/// scripts are still loading.
pub(super) fn check(
    file: &File,
    function: &str,
    result: &Dynamic,
    states: &[String],
) -> Outcome<()> {
    let Some(declared) = file.source.gives.get(function) else { return Ok(()) };
    match mismatch(declared, result, states)? {
        Some(mismatch) => Err(explain(file, function, &mismatch, states).into()),
        None => Ok(()),
    }
}

fn mismatch(
    declared: &ResultType,
    value: &Dynamic,
    states: &[String],
) -> Outcome<Option<Mismatch>> {
    limits::charge(1)?;
    let wrong = |wanted: &str| {
        Ok(Some(Mismatch { path: String::new(), wanted: wanted.to_owned(), found: value.clone() }))
    };
    match declared {
        ResultType::Words(words) => {
            for word in ResultType::alternatives(words) {
                if fits(word, value, states)? {
                    return Ok(None);
                }
            }
            return wrong(words);
        }
        ResultType::List([item_type]) => {
            let Some(items) = value.read_lock::<Array>() else { return wrong("list") };
            for (index, item) in items.iter().enumerate() {
                if let Some(inner) = mismatch(item_type, item, states)? {
                    return Ok(Some(inner.inside(&format!("[{index}]"))));
                }
            }
        }
        ResultType::Map(field_types) => {
            let Some(fields) = values::fields_of(value)? else { return wrong("object") };
            for (key, field_type) in field_types {
                let names: Vec<&str> = match key.as_str() {
                    "*" => fields.keys().map(|name| name.as_str()).collect(),
                    name => vec![name],
                };
                for name in names {
                    let field = fields.get(name).cloned().unwrap_or(Dynamic::UNIT);
                    if let Some(inner) = mismatch(field_type, &field, states)? {
                        return Ok(Some(inner.inside(&format!(".{name}"))));
                    }
                }
            }
        }
    }
    Ok(None)
}

fn fits(word: &str, value: &Dynamic, states: &[String]) -> Outcome<bool> {
    let text = value.read_lock::<ImmutableString>();
    let text = text.as_deref().map(ImmutableString::as_str);
    Ok(match word {
        "true" => value.as_bool() == Ok(true),
        "false" => value.as_bool() == Ok(false),
        "whole number" => value.is_int(),
        "number" => value.is_int() || value.is_float(),
        "text" => text.is_some(),
        "state" => text.is_some_and(|text| states.is_empty() || states.iter().any(|it| it == text)),
        "place" => values::fields_of(value)?.is_some_and(|fields| {
            ["x", "y"].iter().all(|name| fields.get(*name).is_some_and(Dynamic::is_int))
        }),
        "pattern" => is_pattern(value)?,
        "list" => value.is_array(),
        "object" | "map" => values::fields_of(value)?.is_some(),
        "nothing" => value.is_unit(),
        _ => text.is_some() && text == ResultType::exact_text(word),
    })
}

fn is_pattern(value: &Dynamic) -> Outcome<bool> {
    let Some(rows) = value.read_lock::<Array>() else { return Ok(false) };
    let mut width = None;
    for row in rows.iter() {
        let Some(cells) = row.read_lock::<Array>() else { return Ok(false) };
        limits::charge(cells.len())?;
        let has_only_digits = cells.iter().all(|cell| matches!(cell.as_int(), Ok(0 | 1)));
        if !has_only_digits || *width.get_or_insert(cells.len()) != cells.len() {
            return Ok(false);
        }
    }
    Ok(width.is_some_and(|width| width > 0))
}

fn explain(file: &File, function: &str, mismatch: &Mismatch, states: &[String]) -> Diagnostic {
    let Mismatch { path, wanted: words, found } = mismatch;
    let wanted = ResultType::alternatives(words).map(in_words);
    let wanted = wanted.reduce(|first, second| tr!("{first} or {second}", first, second));
    let wanted = wanted.expect("splitting gives at least one part");
    let value = if found.is_array() { values::show(found, 80) } else { values::describe(found) };
    let message = if path.is_empty() {
        tr!("`{function}` should give {wanted}, but it gave {value}.", function, wanted, value)
    } else {
        tr!(
            "In what `{function}` gave, `{part}` should be {wanted}, but it is {value}.",
            function,
            part = path.trim_start_matches('.').chars().take(80).collect::<String>(),
            wanted,
            value
        )
    };
    let wrong = WrongResult {
        function,
        field: path.rsplit_once('.').map_or("", |(_, field)| field),
        is_whole: path.is_empty(),
        wanted: words,
        found: &values::show(found, 80),
        states,
        message: message.clone(),
    };
    let located = runtime_error::with_symbols(file, |code, known| wrong.locate(code, known));
    let problem = located.unwrap_or_else(|| file.problem_at_function(function, message));
    let wants = |wanted| ResultType::alternatives(words).any(|word| word == wanted);
    let hint = if problem.hint.is_some() {
        return problem;
    } else if found.is_unit() && path.is_empty() {
        tr!(
            "Every way through it must end in a result. Is a last line, a `return` or an `else` missing?"
        )
    } else if wants("state") {
        these_exist(states.iter().map(String::as_str))
    } else if wants("pattern") {
        tr!("Each row is a list of its own, with as many numbers as the others: `[[1, 0], [1, 1]]`")
    } else if wants("true") {
        tr!("A comparison such as `count > 0` gives true or false.")
    } else if wants("place") || wants("object") {
        tr!("An object is written like `#{ x: 1, y: 2 }`.")
    } else if wants("list") {
        tr!("Collect the items in a list with `push`, and give that list at the end.")
    } else if wants("text") {
        tr!("A text stands between double quotes.")
    } else if wants("whole number") && found.is_float() {
        tr!("`to_int(x)` cuts a number down to a whole one, and `parse_int(text)` reads a text.")
    } else {
        return problem;
    };
    problem.with_hint(hint)
}

fn in_words(word: &str) -> String {
    match word {
        "whole number" => tr!("a whole number"),
        "number" => tr!("a number"),
        "text" => tr!("a text in double quotes"),
        "state" => tr!("the name of a state"),
        "place" => tr!("an object with whole numbers `x` and `y`"),
        "pattern" => tr!("a list of equally long rows of 0 and 1"),
        "list" => tr!("a list"),
        "object" | "map" => tr!("an object"),
        "nothing" => tr!("nothing, written ()"),
        _ => word.replace('\'', "\""),
    }
}
