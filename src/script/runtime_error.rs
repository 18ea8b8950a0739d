//! Puts an error of a running script into plain words.

use rhai::{Dynamic, EvalAltResult, Position};

use super::error::{missing_call, missing_return};
use super::file::File;
use super::limits::{self, Reason};
use super::values;
use crate::analysis::tokens::Kind;
use crate::analysis::unresolved::{calls, fields, variables};
use crate::analysis::{Code, Symbols, endless, failure_on_line, scope};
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
            thrown(file, position, value)
        }
        _ => with_symbols(file, |code, known| {
            let at = code.index_at(position);
            let is_unknown_name = matches!(cause, EvalAltResult::ErrorVariableNotFound(..));
            let shown = failure_on_line(code, at, known).filter(|_| !is_unknown_name);
            shown.unwrap_or_else(|| diagnose(code, at, cause, known)).located(code.source)
        }),
    }
}

/// Reads the file, and the names that all files have.
pub(super) fn with_symbols<T>(
    file: &File,
    read: impl for<'a> FnOnce(&Code<'a>, &Symbols<'a>) -> T,
) -> T {
    let files = file.files.upgrade();
    let others = files.iter().flat_map(|files| &files.all).map(|other| &other.source);
    let sources = std::iter::once(&file.source).chain(others.filter(|it| it.name != *file.name));
    let extra = file.extra.as_ref().map_or(&[][..], |extra| &extra.entries);
    let known = Symbols::of(sources, &super::environment(extra));
    let bytes: usize = known.files.iter().map(|code| code.source.text.len()).sum();
    limits::charge_later(2_000 + bytes / BYTES_AN_OPERATION);
    read(&known.files[0], &known)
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
            let (source, mut error) =
                (&place.script.source, limits::diagnostic(reason, place.is_loop));
            if place.is_loop {
                let code = Code::of(source);
                let cause = endless(&code, code.index_at(place.position));
                error.hint = cause
                    .map(|it| format!("{} {}", it.message, it.hint.unwrap_or_default()))
                    .or(error.hint);
            }
            placed(source, place.position, &error)
        }
        None => placed(&file.source, position, &limits::diagnostic(reason, false)),
    }
}

/// A thrown [`Diagnostic`] that has its place comes from another file, and is explained already.
fn thrown(file: &File, position: Position, value: &Dynamic) -> Diagnostic {
    let source = &file.source;
    if let Some(problem) = value.read_lock::<Diagnostic>() {
        if problem.is_located() {
            return at_call(file, position, &problem).unwrap_or_else(|| problem.clone());
        }
        // In a file of checks, most errors are failed assertions, which need no search for a cause.
        if !position.is_none()
            && file.extra.is_none()
            && let Some(explained) = of_host(file, position, &problem)
        {
            return explained;
        }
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

/// Moves an error in the game's own files to the line of a student's that has called them.
fn at_call(file: &File, position: Position, problem: &Diagnostic) -> Option<Diagnostic> {
    let files = file.files.upgrade().filter(|_| file.source.is_students && !position.is_none())?;
    files.all.iter().find(|it| it.source.name == problem.file && !it.source.is_students)?;
    with_symbols(file, |code, known| {
        let at = code.index_at(position);
        let function = known.callable(code.source).find(|it| it.name == code.text(at))?;
        let message = tr!(
            "`{function}` cannot work with the values that it gets here. It stops in {place}: {reason}",
            function = function.name,
            place =
                format!("{}:{}", problem.file.rsplit('/').next().unwrap_or_default(), problem.line),
            reason = problem.message
        );
        let call = || code.error(at, message).with_hint(calls::order_hint(&function.signature()));
        Some(failure_on_line(code, at, known).unwrap_or_else(call).located(code.source))
    })
}

/// What the script's text adds to the error of one of the host's functions.
fn of_host(file: &File, position: Position, error: &Diagnostic) -> Option<Diagnostic> {
    with_symbols(file, |code, known| {
        let at = code.index_at(position);
        if let Some(shown) = failure_on_line(code, at, known) {
            return Some(shown.located(code.source));
        }
        let lacks = |at: &usize| {
            let name = code.text(*at);
            code.before(*at) == "."
                && [
                    tr!("This object has no field `{name}`.", name),
                    tr!("The game has no field `{name}`.", name),
                ]
                .contains(&error.message)
        };
        let at =
            code.line_mates(at).take(100).find(lacks).filter(|_| error.misspelling().is_none())?;
        let hint = match code.receiver(at) {
            "game" => fields::in_use(code, at, known).filter(|_| code.source.is_students)?,
            _ => format!(
                "{} {}",
                error.hint.as_deref().unwrap_or_default(),
                fields::adding(code, at)?
            ),
        };
        Some(code.error(at, error.message.clone()).with_hint(hint).located(code.source))
    })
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
        ErrorFor(_) => not_a_sequence(code, at),
        ErrorAssignmentToConstant(..) | ErrorNonPureMethodCallOnConstant(..) => {
            variables::constant(code, at)
        }
        ErrorDataRace(..) => data_race(code, at),
        ErrorArithmetic(text, _) => arithmetic(code, at, text),
        ErrorUnboundThis(_) => here(tr!("There is no `this` here.")).with_hint(
            match code.function_around(at).map(|it| code.item_texts(it + 2)) {
                Some(names) if !names.is_empty() => {
                    tr!("Use one of the function's parameters: {names}.", names = names.join(", "))
                }
                _ => tr!("Give the function what it needs as a parameter."),
            },
        ),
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
    let name = name.trim_end_matches('$');
    let types =
        types.strip_suffix(')').unwrap_or(types).split(", ").filter(|name| !name.is_empty());
    let kinds: Vec<_> = types.map(kind).collect();
    if code.reads(at, &[name, "("]) && code.is(at, Kind::Name) {
        return calls::unknown_function(code, at, known, &kinds);
    }
    let (here, operator) = (|message| code.error(at, message), code.text(at));
    let operands = [at.saturating_sub(1), code.end_of_chain(at + 1)].into_iter().zip(&kinds);
    let mut lists = operands.filter(|(_, it)| **it == kind("array") && code.is(at, Kind::Symbol));
    if let Some(problem) = lists.find_map(|(last, _)| fields::list_for_item(code, last)) {
        return problem;
    }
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
            let message =
                tr!("`in` cannot look for {item} in {whole}.", item = right, whole = left);
            return here(message).with_hint(tr!("What is looked for comes first: `item in list`"));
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
    } else if operator == "!" {
        tr!("`!` turns round only the value right behind it. To compare, write `!=` or `== 0`.")
    } else if kinds.first() == Some(&kind("array")) && operator.starts_with('+') {
        tr!("To add an item to a list, write `list.push(item)`.")
    } else if kinds.contains(&kind("array")) {
        tr!("`.len()` gives how many items a list has.")
    } else if kinds.contains(&kind("map")) || kinds.contains(&kind("game")) {
        tr!("Take one field of the object, with a dot and the field's name.")
    } else if kinds.contains(&kind("bool")) {
        tr!("`true` and `false` are no numbers. To count them, write `if … { count += 1; }`.")
    } else if kinds.contains(&kind("string")) {
        tr!("Numbers, `true` and `false` are written without quotes.")
    } else if kinds.contains(&kind("Fn")) {
        missing_call()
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
    let (first, last) = (code.start_of_chain(at), code.end_of_chain(at));
    let value = code.quote(first, last);
    let is_item = scope::find(code, at, value).is_some_and(|it| it.origin == scope::Origin::Item);
    code.error(at, message).with_hint(match (wanted, given) {
        (_, "()") => missing_return(),
        (_, "Fn") => missing_call(),
        ("bool", "i64") if code.is(first, Kind::Name) && !code.is_comparison(last + 1) && matches!(code.text(last + 1), "{" | ")" | "&&" | "||") => {
            tr!("Compare it with something, as in `{value} > 0` or `{value} == 1`.", value)
        }
        ("i64", _) if is_item && code.before(first) == "[" => {
            tr!("The loop's `{value}` is the item itself, and not its number. Use it without the list.", value)
        }
        ("bool", "array") => tr!("To ask whether a list has items, write `list.len() > 0`."),
        ("bool", "map") => tr!("Ask about one field of the object, or write `!= ()` to ask whether there is one."),
        ("bool", "string") => tr!("Compare the text with another one, as in `text == \"yes\"` or `text != \"\"`."),
        ("bool", _) => tr!("Compare it with something, as in `count > 0` or `cell == \"alive\"`."),
        ("i64", "f64") => tr!(
            "`to_int(x)` cuts a number down to a whole one, and `parse_int(text)` reads a text."
        ),
        ("i64", _) => tr!("The items of a list are picked by number, as in `list[0]`."),
        ("string", _) if code.is(at, Kind::Number) => {
            tr!("Take one field of the object, with a dot and the field's name.")
        }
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
    let is_stored = code.enclosing(at).is_some_and(|open| code.text(code.skip(open)) == "=");
    code.error(at, message).with_hint(if is_stored && index == length as i64 {
        tr!("To add an item to a list, write `list.push(item)`.")
    } else if length == 0 {
        tr!("Ask first whether it has any: `if !list.is_empty() { … }`")
    } else {
        tr!("Counting starts at 0, so the last item is `list[list.len() - 1]`, and a loop runs through `0..list.len()`.")
    })
}

fn not_a_sequence(code: &Code, at: usize) -> Diagnostic {
    let problem = code.error(at, tr!("`for` can only go through a list, a range or a text."));
    let word = code.line_mates(at).rfind(|word| *word < at && code.text(*word) == "in");
    let is_count = |word: &usize| {
        let last = code
            .block_of(*word)
            .map_or("", |open| code.before(open - 2 * usize::from(code.before(open) == ")")));
        matches!(last, "len" | "width" | "height")
    };
    let Some((word, open)) = word.and_then(|word| Some((word, code.block_of(word)?))) else {
        return problem;
    };
    if is_count(&word) {
        return problem.insert(code.span(word + 1).start, "0..");
    }
    problem.with_hint(tr!(
        "If it is a number, count up to it: `for {item} in 0..{value}`. If it is an object, go through its `.keys()`.",
        item = code.before(word),
        value = code.quote(word + 1, open - 1)
    ))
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
