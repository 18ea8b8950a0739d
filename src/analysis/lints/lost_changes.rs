//! Changes to a copy that nothing looks at afterwards.
//!
//! Rhai copies numbers, lists and plain maps into variables, loops and functions. Only the game
//! and its things are shared.

use std::ops::Range;

use crate::analysis::code::Code;
use crate::analysis::scope::{MAX_TOKENS, mentions};
use crate::analysis::symbols::Symbols;
use crate::analysis::tokens::Kind;
use crate::base::Diagnostic;
use crate::tr;

const ASSIGNMENTS: [&str; 6] = ["=", "+=", "-=", "*=", "/=", "%="];

/// Things have none of these, so what they change is a list, which is always a copy.
const CHANGING_LISTS: [&str; 8] =
    ["push", "append", "insert", "retain", "sort", "reverse", "truncate", "pop"];

/// What starts a loop or a closure.
pub const REPEATING: [&str; 6] = ["for", "while", "loop", "do", "|", "||"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// `x = …`, `x += …` or `x.push(…)`.
    Whole,
    /// `x.hp = …`, which works if `x` is a thing.
    Field,
}

/// What the statement that starts with this name does to it.
pub fn change_at(code: &Code, at: usize) -> Option<Change> {
    if !matches!(code.before(at), ";" | "{" | "}") {
        None
    } else if ASSIGNMENTS.contains(&code.text(at + 1)) {
        Some(Change::Whole)
    } else if !code.reads(at + 1, &[".", "NAME"]) {
        None
    } else if CHANGING_LISTS.contains(&code.text(at + 2)) && code.text(at + 3) == "(" {
        let gives_value = matches!(code.text(at + 2), "pop" | "retain")
            && !code.reads(code.partner(at + 3)?, &[")", ";"]);
        (!gives_value).then_some(Change::Whole)
    } else {
        ASSIGNMENTS.contains(&code.text(at + 3)).then_some(Change::Field)
    }
}

/// The last change to `name` within `scope`, if nothing can read it afterwards.
fn last_change(code: &Code, name: &str, scope: Range<usize>) -> Option<(usize, Change)> {
    let mentions = mentions(code, name, scope.clone());
    let last = *mentions.last()?;
    let change = change_at(code, last)?;
    let may_come_again = (scope.start..last).any(|at| REPEATING.contains(&code.text(at)));
    let is_only_changed = mentions.iter().all(|at| change_at(code, *at).is_some());
    (is_only_changed || !may_come_again).then_some((last, change))
}

/// Whether the function fills this variable with plain maps of its own, before the token `until`.
fn holds_plain_maps(code: &Code, name: &str, until: usize) -> bool {
    let start = until.saturating_sub(MAX_TOKENS).max(code.function_around(until).unwrap_or(0));
    let makes_it = |at: &usize| code.reads(*at, &[name, "="]) && code.before(*at) != ".";
    let Some(made) = (start..until).rfind(makes_it) else { return false };
    code.reads(made + 2, &["[", "#{"])
        || code.reads(made + 2, &["[", "]"])
            && (made..until).any(|at| code.reads(at, &[name, ".", "push", "(", "#{"]))
}

/// Asked about the name of a loop's variable, of a parameter, or of a `let`.
pub fn lost(code: &Code, at: usize, _: &Symbols) -> Option<Diagnostic> {
    if !code.is(at, Kind::Name) {
        return None;
    }
    let name = code.text(at);
    let (changed, hint) = match (code.before(at), code.text(at + 1)) {
        ("for", "in") => in_loop(code, at)?,
        ("let", "=") => in_variable(code, at)?,
        ("(" | ",", "," | ")") => in_parameter(code, at)?,
        _ => return None,
    };
    let message = tr!("This changes a copy, `{name}`, and the change is lost.", name);
    Some(code.error(changed, message).with_hint(hint))
}

fn in_parameter(code: &Code, at: usize) -> Option<(usize, String)> {
    let function = code.enclosing(at)?.checked_sub(2).filter(|at| code.text(*at) == "fn")?;
    let (changed, change) = last_change(code, code.text(at), code.body_of(function)?)?;
    // In the last line of a function with a result, the error that it gave nothing says more.
    let is_last = code.text(code.after_statement(code.end_of_statement(changed))) == "}";
    if is_last && code.source.gives.contains_key(code.text(function + 1)) {
        return None;
    }
    let hint = tr!(
        "A function gets a copy. Give the changed value back with `return {name};`, and keep it \
         where you call the function.",
        name = code.text(at)
    );
    (change == Change::Whole).then_some((changed, hint))
}

fn in_loop(code: &Code, at: usize) -> Option<(usize, String)> {
    let open = (at..at + 100).find(|open| code.text(*open) == "{")?;
    let list = code.quote(at + 2, open - 1);
    let (changed, change) = last_change(code, code.text(at), open..code.partner(open)?)?;
    let place = match change {
        Change::Whole if list.contains("..") => return None,
        Change::Whole => format!("{list}[i]"),
        Change::Field if holds_plain_maps(code, list, at) => {
            format!("{list}[i].{}", code.text(changed + 2))
        }
        Change::Field => return None,
    };
    let hint = tr!(
        "Go through the places with `for i in 0..{list}.len()`, and change `{place}`.",
        list,
        place
    );
    Some((changed, hint))
}

/// `let all = game.enemies;` and then `all.push(…)`.
fn in_variable(code: &Code, at: usize) -> Option<(usize, String)> {
    let end = (at + 2..at + 20).find(|end| code.text(*end) == ";")?;
    let is_field = code.before(end - 1) == "." && code.start_of_chain(end - 1) == at + 2;
    let block_end = code.partner(code.enclosing(at).filter(|_| is_field)?)?;
    let (changed, _) = last_change(code, code.text(at), end..block_end)
        .filter(|(_, change)| *change == Change::Whole)?;
    Some((changed, tr!("Change `{original}` itself.", original = code.quote(at + 2, end - 1))))
}

/// `hit(enemy)`, where `enemy` is a plain map and all that `hit` does with it is to change it.
pub fn copied_map(code: &Code, at: usize, known: &Symbols) -> Option<Diagnostic> {
    if !code.is(at, Kind::Name)
        || !matches!((code.before(at), code.text(at + 1)), ("(" | ",", "," | ")"))
    {
        return None;
    }
    let (name, open) = (code.text(at), code.enclosing(at)?);
    let callee =
        open.checked_sub(1).filter(|callee| !matches!(code.before(*callee), "fn" | "."))?;
    let function =
        known.callable(code.source).find(|function| function.name == code.text(callee))?;
    let makes_it = |at: &usize| code.text(*at) == name && matches!(code.text(at + 1), "=" | "in");
    (code.function_around(at)?..at).rfind(makes_it).filter(|made| code.text(made + 2) == "#{")?;
    let parameter = code.items(open).iter().position(|item| *item == (at, at))?;
    let other = known.code_of(function.source)?;
    last_change(other, function.parameters.get(parameter)?, other.body_of(function.at)?)
        .filter(|(_, change)| *change == Change::Field)?;
    let message = tr!(
        "`{function}` changes only a copy of `{name}`, and the change is lost.",
        function = function.name,
        name
    );
    let hint =
        tr!("Only objects in the game are shared. Make it one with `game.thing(#{ … })`, or \
         let the function give the changed object back.");
    Some(code.error(at, message).with_hint(hint))
}
