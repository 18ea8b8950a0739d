//! Lines that never run, and loops that run never, only once or for ever.

use crate::analysis::code::Code;
use crate::analysis::scope::{self, Origin, mentions};
use crate::analysis::symbols::Symbols;
use crate::analysis::tokens::Kind;
use crate::base::Diagnostic;
use crate::tr;

/// Asked about a `return`, a `break` or a `continue`.
pub fn unreachable(code: &Code, at: usize, _: &Symbols) -> Option<Diagnostic> {
    let word = code.text(at);
    if !matches!(word, "return" | "break" | "continue") || !code.is_statement(at) {
        return None;
    }
    let next = code.after_statement(code.end_of_statement(at));
    let last = code.end_of_statement(next);
    // What is left of a starter below the result does no harm.
    let is_leftover = code.is_value((next, last)) && last <= next + 1;
    if code.enclosing(at).is_none() || code.text(next) == "}" || is_leftover {
        return None;
    }
    let message = tr!(
        "This line never runs, because the `{word}` in line {line} leaves before it.",
        word,
        line = code.line_of(at)
    );
    let hint = tr!("Move it above the `{word}`, or put the `{word}` into an `if`.", word);
    Some(code.error_over(next, last, message).with_hint(hint))
}

/// A `for` whose every way ends in `return`. Asked about the `for`.
pub fn single_pass(code: &Code, at: usize, _: &Symbols) -> Option<Diagnostic> {
    let body = (code.text(at) == "for").then(|| code.block_of(at))??;
    let endings = code.endings(body);
    let (last, _) = *endings.last()?;
    // A loop with nothing but the `return` is a way to take the first item.
    let is_it = last > body + 1
        && endings.iter().all(|(first, _)| code.text(*first) == "return")
        && (body..last).all(|at| code.text(at) != "continue");
    let message = tr!("This `return` ends the function in the first round of the loop.");
    let hint =
        tr!("Move it below the loop's `}`, so that the loop can go through all items first.");
    is_it.then(|| code.error(last, message).with_hint(hint))
}

/// `while i < 3 { … }`, where nothing changes `i`. Asked about the `while`.
pub fn endless(code: &Code, at: usize) -> Option<Diagnostic> {
    let open = (code.text(at) == "while").then(|| code.block_of(at))??;
    let body = open..code.skip(open);
    let is_plain = |at| code.is_variable(at) || code.is_literal(at) || code.is_comparison(at);
    let leaves = |at| matches!(code.text(at), "break" | "return" | "throw" | "call");
    if body.len() >= scope::MAX_TOKENS || !(at + 1..open).all(is_plain) || body.clone().any(leaves)
    {
        return None;
    }
    let names: Vec<_> = (at + 1..open).filter(|at| code.is(*at, Kind::Name)).collect();
    let may_change = |at: &usize| {
        code.is_assignment(at + 1)
            || matches!(code.text(at + 1), "." | "[")
            || code.before(*at) == "("
                && matches!(code.before(at - 1), "push" | "pop" | "shift" | "clear")
    };
    if names
        .iter()
        .any(|name| mentions(code, code.text(*name), body.clone()).iter().any(may_change))
    {
        return None;
    }
    let counter = *names.iter().find(|at| scope::has(code, **at, code.text(**at)))?;
    let name = code.text(counter);
    let message = tr!("Nothing in this loop changes `{name}`, so it never ends.", name);
    let hint = tr!("Change it inside the loop, for example with `{name} += 1;`.", name);
    Some(code.error(counter, message).with_hint(hint))
}

/// `for i in 5..0` and `for i in [0..5]`. Asked about the dots.
pub fn range(code: &Code, at: usize, _: &Symbols) -> Option<Diagnostic> {
    if !matches!(code.text(at), ".." | "..=") {
        return None;
    }
    let list =
        code.enclosing(at).filter(|open| code.text(*open) == "[" && code.before(*open) == "in");
    if let Some(open) = list.filter(|open| code.items(*open).len() == 1) {
        let close = code.partner(open)?;
        let message = tr!("These `[ ]` make a list with one range in it. A range needs none.");
        return Some(code.error_over(open, close, message).write(code.quote(open + 1, close - 1)));
    }
    let first = (at.saturating_sub(2)..at).find(|first| code.before(*first) == "in")?;
    let last = (at + 1..at + 3).find(|last| code.text(last + 1) == "{")?;
    let number = |first, last| code.quote(first, last).parse::<i64>().ok();
    let (from, to) = (number(first, at - 1)?, number(at + 1, last)?);
    let message = tr!("A range only counts upwards, so this loop never runs.");
    let upwards = format!("{to}{}{from}", code.text(at));
    (from > to).then(|| code.error_over(first, last, message).write(upwards).certain_if(false))
}

/// `for (i, row) in rows`. Asked about a use of the second name that no number can have.
pub fn swapped_pair(code: &Code, at: usize, _: &Symbols) -> Option<Diagnostic> {
    let is_list = code.text(at + 1) == "[" || code.before(at) == "in" && code.text(at + 1) == "{";
    let is_object = code.text(at + 1) == "." && matches!(code.text(at + 2), "x" | "y" | "len");
    if !code.is_variable(at) || !is_list && !is_object {
        return None;
    }
    let second = scope::find(code, at, code.text(at))
        .filter(|it| it.origin == Origin::Counter && code.before(it.at) == ",")?
        .at;
    let message = tr!("In a `for` with two names, the item comes first and its number second.");
    let swapped = format!("{}, {}", code.text(second), code.text(second - 2));
    Some(code.error_over(second - 2, second, message).write(swapped))
}
