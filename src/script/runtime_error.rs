//! Puts an error of a running script into plain words.

use rhai::{Dynamic, EvalAltResult, Position};

use super::error::missing_return;
use super::file::File;
use super::limits::{self, Reason};
use super::values;
use crate::analysis::tokens::Kind;
use crate::analysis::unresolved::{calls, fields, variables};
use crate::analysis::{Code, Symbols};
use crate::base::spelling::Guess;
use crate::base::{Diagnostic, Source, language};
use crate::tr;

/// A script may catch errors in a loop, so reading its text for each one has a price.
const BYTES_AN_OPERATION: usize = 4;

/// Explains an error that came out of `file`.
pub fn explain(file: &File, error: &EvalAltResult) -> Diagnostic {
    let (cause, position) = cause_of(error);
    if let Some(reason) = limits::stopped() {
        return stopped(file, reason, position);
    }
    match cause {
        EvalAltResult::ErrorRuntime(value, _) | EvalAltResult::ErrorTerminated(value, _) => {
            thrown(&file.source, position, value)
        }
        _ => from_rhai(file, position, cause),
    }
}

/// Explains one of Rhai's own errors, with the names that all files have.
fn from_rhai(file: &File, position: Position, cause: &EvalAltResult) -> Diagnostic {
    let files = file.files.upgrade();
    let others = files.iter().flat_map(|files| &files.all).map(|other| &other.source);
    let sources = std::iter::once(&file.source).chain(others.filter(|it| it.name != *file.name));
    let extra = file.extra.as_ref().map_or(&[][..], |extra| &extra.entries);
    let known = Symbols::of(sources, &super::environment(extra));
    let bytes: usize = known.files.iter().map(|code| code.source.text.len()).sum();
    limits::charge_later(2_000 + bytes / BYTES_AN_OPERATION);
    let code = &known.files[0];
    diagnose(code, code.index_at(position), cause, &known).located(code.source)
}

/// The error inside all the calls that it came out of, and the innermost place that is known.
fn cause_of(error: &EvalAltResult) -> (&EvalAltResult, Position) {
    let (mut cause, mut position) = (error, error.position());
    while let EvalAltResult::ErrorInFunctionCall(_, _, inner, _) = cause {
        (cause, position) = (inner, inner.position().or_else(position));
    }
    (cause, position)
}

fn stopped(file: &File, reason: Reason, position: Position) -> Diagnostic {
    match limits::place() {
        Some(place) => {
            placed(&place.script.source, place.position, &limits::diagnostic(reason, place.is_loop))
        }
        None => placed(&file.source, position, &limits::diagnostic(reason, false)),
    }
}

/// A thrown [`Diagnostic`] that has its place comes from another file, and is explained already.
fn thrown(source: &Source, position: Position, value: &Dynamic) -> Diagnostic {
    if let Some(problem) = value.read_lock::<Diagnostic>().filter(|it| it.is_located()) {
        return problem.clone();
    }
    limits::charge_later(100 + source.text.len() / BYTES_AN_OPERATION);
    let error = if let Some(reason) = value.read_lock::<Reason>() {
        limits::diagnostic(*reason, false)
    } else if let Some(error) = value.read_lock::<Diagnostic>() {
        error.clone()
    } else if value.is_unit() {
        Diagnostic::new(tr!("The script stopped itself with `throw`."))
    } else {
        Diagnostic::new(language::translate(&values::as_text(value, 2_000)))
    };
    placed(source, position, &error)
}

fn placed(source: &Source, position: Position, error: &Diagnostic) -> Diagnostic {
    if let Some(problem) = misspelt(source, position, error) {
        return problem;
    }
    let (line, column) = (position.line().unwrap_or(0), position.position().unwrap_or(0));
    let mut problem = Diagnostic::at(source, line, column, error.message.clone());
    let rest = problem.code.chars().skip(column.saturating_sub(1));
    problem.length = problem.length.max(rest.take_while(|sign| "=!<>".contains(*sign)).count());
    Diagnostic { hint: error.hint.clone(), ..problem }
}

/// Mends the misspelt word where the line spells it out.
fn misspelt(source: &Source, position: Position, error: &Diagnostic) -> Option<Diagnostic> {
    let (wrong, right) = error.misspelling().filter(|_| !position.is_none())?;
    let code = &Code::of(source);
    let from = code.index_at(position);
    let spells_it = |at: &usize| code.word(*at) == wrong;
    let is_variable =
        |at: usize| code.is(at, Kind::Name) && code.before(at) != "." && code.text(at + 1) != ":";
    let at = (from..code.line_mates(from).end).filter(spells_it).find(|at| !is_variable(*at))?;
    let diagnostic = Diagnostic::spanning(code.word_span(at), error.message.clone());
    Some(diagnostic.guess(&Guess { name: right, is_certain: true }).located(code.source))
}

fn diagnose<'a>(
    code: &Code<'a>,
    at: usize,
    error: &EvalAltResult,
    known: &Symbols<'a>,
) -> Diagnostic {
    use EvalAltResult::*;
    let here = |message| code.error(at, message);
    match error {
        ErrorVariableNotFound(..) | ErrorModuleNotFound(..) => {
            variables::unknown_variable(code, at, known)
        }
        ErrorFunctionNotFound(signature, _) => function(code, at, signature, known),
        ErrorPropertyNotFound(name, _) => fields::not_a_field(code, at, known)
            .unwrap_or_else(|| fields::of_map(code, at, name, known)),
        ErrorDotExpr(text, _) => {
            let owner = text.split("for type '").nth(1).and_then(|rest| rest.split('\'').next());
            fields::not_a_field(code, at, known).unwrap_or_else(|| {
                fields::of_other(code, at, &kind(owner.unwrap_or_default()), known)
            })
        }
        ErrorMismatchDataType(wanted, given, _) | ErrorMismatchOutputType(wanted, given, _) => {
            mismatch(code, at, wanted, given)
        }
        ErrorArrayBounds(length, index, _) | ErrorStringBounds(length, index, _) => {
            out_of_bounds(code, at, *length, *index)
        }
        ErrorIndexingType(types, _) => {
            not_a_list(code, at, types.split(" [").next().unwrap_or_default())
        }
        ErrorBitFieldBounds(..) => not_a_list(code, at, "i64"),
        ErrorFor(_) => {
            here(tr!("`for` can only go through a list, a range or a text.")).with_hint(tr!(
                "To count, write `for i in 0..10`. For an object, write `for key in object.keys()`."
            ))
        }
        ErrorAssignmentToConstant(..) | ErrorNonPureMethodCallOnConstant(..) => {
            variables::constant(code, at)
        }
        ErrorDataRace(..) => data_race(code, at),
        ErrorArithmetic(text, _) => arithmetic(code, at, text),
        ErrorUnboundThis(_) => here(tr!("There is no `this` here."))
            .with_hint(tr!("Give the function what it needs as a parameter.")),
        ErrorTooManyVariables(_) => here(tr!("There are too many variables in one place."))
            .with_hint(tr!("Keep values that belong together in a list or an object.")),
        ErrorStackOverflow(_) => here(limits::diagnostic(Reason::Calls, false).message),
        _ => here(tr!("This line cannot run.")),
    }
}

/// One of Rhai's names for a type, in a beginner's words.
fn kind(name: &str) -> String {
    match name.trim() {
        "()" => tr!("nothing, written ()"),
        "i64" => tr!("a whole number"),
        "f64" => tr!("a number with a decimal point"),
        "bool" => tr!("true or false"),
        "char" => tr!("a letter"),
        "array" => tr!("a list"),
        "map" => tr!("an object"),
        "Fn" => tr!("a function"),
        "game" => tr!("the game"),
        "view" => tr!("the view"),
        "around" => tr!("the neighbours"),
        name if name.starts_with("range") => tr!("a range"),
        name if name.contains("str") => tr!("a text"),
        _ => tr!("another kind of value"),
    }
}

/// Rhai describes the call as `name (i64, array)`.
fn function(code: &Code, at: usize, signature: &str, known: &Symbols) -> Diagnostic {
    let (name, types) = signature.split_once(" (").unwrap_or((signature, ")"));
    let types =
        types.strip_suffix(')').unwrap_or(types).split(", ").filter(|name| !name.is_empty());
    let kinds: Vec<_> = types.map(kind).collect();
    if code.reads(at, &[name, "("]) && code.is(at, Kind::Name) {
        return calls::unknown_function(code, at, known, &kinds);
    }
    let (here, operator) = (|message| code.error(at, message), code.text(at));
    let diagnostic = match &kinds[..] {
        _ if name.starts_with("anon$") => {
            let message =
                tr!("The function between `|` and `|` has the wrong number of parameters here.");
            let hint = tr!(
                "`filter` and `map` give it one item, as in `|e| e.hp > 0`. `sort` gives it two."
            );
            return here(message).with_hint(hint);
        }
        [left, right] if name == "contains" => {
            here(tr!("`in` cannot look for {item} in {whole}.", item = right, whole = left))
        }
        [left, right] if code.is(at, Kind::Symbol) => {
            here(tr!("`{operator}` does not work on {left} and {right}.", operator, left, right))
        }
        [only] if code.is(at, Kind::Symbol) => {
            here(tr!("`{operator}` does not work on {value}.", operator, value = only))
        }
        _ => return here(tr!("There is no function `{name}` for these values.", name)),
    };
    diagnostic.with_hint(if kinds.contains(&kind("()")) {
        missing_return()
    } else if kinds.contains(&kind("f64")) {
        tr!("`to_int(x)` cuts a number down to a whole one, and `parse_int(text)` reads a text.")
    } else if kinds.contains(&kind("array")) && operator.starts_with('+') {
        tr!("To add an item to a list, write `list.push(item)`.")
    } else {
        tr!("`print(value)` shows what a value is.")
    })
}

fn mismatch(code: &Code, at: usize, wanted: &str, given: &str) -> Diagnostic {
    let message = match (kind(wanted), kind(given)) {
        (_, given) if wanted == "bool" => {
            tr!("A condition must be true or false, but this is {given}.", given)
        }
        (wanted, given) => tr!("This must be {wanted}, but it is {given}.", wanted, given),
    };
    code.error(at, message).with_hint(match (wanted, given) {
        (_, "()") => missing_return(),
        ("bool", "array") => tr!("To ask whether a list has items, write `list.len() > 0`."),
        ("bool", "map") => tr!("To ask whether something was found, write `found != ()`."),
        ("bool", _) => tr!("Compare it with something, as in `count > 0` or `cell == \"alive\"`."),
        ("i64", "f64") => tr!(
            "`to_int(x)` cuts a number down to a whole one, and `parse_int(text)` reads a text."
        ),
        ("i64", _) => tr!("The items of a list are picked by number, as in `list[0]`."),
        ("string", _) => {
            tr!("The keys of an object are texts. `x + \",\" + y` makes one of two numbers.")
        }
        _ => tr!("`print(value)` shows what a value is."),
    })
}

fn out_of_bounds(code: &Code, at: usize, length: usize, index: i64) -> Diagnostic {
    let message = match length {
        0 => tr!("There is no item {index}, because there are no items at all.", index),
        1 => tr!("There is no item {index}, because there is only item 0.", index),
        _ => tr!(
            "There is no item {index}: the {length} items have the numbers 0 to {last}.",
            index,
            length,
            last = length - 1
        ),
    };
    code.error(at, message)
        .with_hint(tr!("Counting starts at 0, so a loop over a list runs through `0..list.len()`."))
}

fn not_a_list(code: &Code, at: usize, owner: &str) -> Diagnostic {
    let message = tr!(
        "Only a list, an object or a text can have `[…]` behind it, but this is {kind}.",
        kind = kind(owner)
    );
    code.error(at, message).with_hint(tr!("`print(value)` shows what a value is."))
}

/// A closure uses the very variable that it is changing.
fn data_race(code: &Code, at: usize) -> Diagnostic {
    let has_closure =
        |name: &usize| code.before(*name) == "." && code.text(name + 2).starts_with('|');
    let Some(call) = code.line_mates(at).find(has_closure) else {
        let message = tr!("A closure uses a variable while that variable is busy running it.");
        return code
            .error(at, message)
            .with_hint(tr!("Let the closure use a copy that you make with `let`."));
    };
    let first = code.start_of_chain(call);
    let (name, function) = (code.text(first), code.text(call));
    let message =
        tr!("The closure cannot use `{name}` while `{function}` is changing it.", name, function);
    let hint = tr!(
        "Write `let all = {name};` on the line before, and use `all` inside the closure.",
        name
    );
    code.error(first, message).with_hint(hint)
}

fn arithmetic(code: &Code, at: usize, text: &str) -> Diagnostic {
    let here = |message| code.error(at, message);
    if text.ends_with("/ 0") || text.ends_with("% 0") {
        here(tr!("This divides by zero."))
            .with_hint(tr!("Ask first whether the number on the right is 0."))
    } else if text.contains("overflow") {
        here(tr!("This number is too large for a script."))
            .with_hint(tr!("Numbers look like `12` or `0.5`, and have at most 18 digits."))
    } else if text.contains("parsing") {
        here(tr!("This text is not a number."))
    } else {
        here(tr!("This calculation has no result for these numbers."))
    }
}
