//! A plain map that is stored, and changed afterwards. Storing copies, so the change is lost.

use super::lost_changes::{REPEATING, change_at};
use crate::analysis::code::Code;
use crate::analysis::scope::{MAX_TOKENS, mentions};
use crate::analysis::symbols::{Function, Symbols};
use crate::base::Diagnostic;
use crate::tr;

/// Asked about the name in `let name = …`.
pub fn changed_afterwards(code: &Code, at: usize, known: &Symbols) -> Option<Diagnostic> {
    if code.before(at) != "let" || code.text(at + 1) != "=" {
        return None;
    }
    let (name, block) = (code.text(at), code.enclosing(at)?);
    let end = code.partner(block)?;
    let mentions = mentions(code, name, at + 2..end);
    let stored = *mentions.iter().find(|at| is_stored(code, **at))?;
    let changed = *mentions
        .iter()
        .rfind(|at| code.text(**at + 1) == "." && change_at(code, **at).is_some())?;
    // A mention such as the second in `e.hp = e.hp - 1` belongs to the change.
    let is_used_later = (changed..*mentions.last()?).any(|at| matches!(code.text(at), ";" | "}"));
    if changed < stored
        || is_used_later
        || mentions.iter().any(|at| code.text(at + 1) == "=")
        || may_repeat(code, changed, block)
        || !is_plain_map(code, at + 2, known)
    {
        return None;
    }
    let message = tr!(
        "Line {line} has stored a copy of `{name}`, so this change is lost.",
        line = code.line_of(stored),
        name
    );
    let hint = tr!("Change `{name}` before you store it.", name);
    Some(code.error(changed, message).with_hint(hint))
}

/// `list.push(e)`, `list.insert(0, e)`, `game.boss = e;` or `list[0] = e;`.
fn is_stored(code: &Code, at: usize) -> bool {
    match (code.before(at), code.text(at + 1)) {
        ("(" | ",", ")") => code.enclosing(at).is_some_and(|open| {
            matches!(code.before(open), "push" | "insert" | "set") && code.before(open - 1) == "."
        }),
        ("=", ";") => code.before(at - 1) == "]" || code.before(at - 2) == ".",
        _ => false,
    }
}

/// Whether a loop or a closure inside `block` is around this token.
fn may_repeat(code: &Code, at: usize, block: usize) -> bool {
    let around = std::iter::successors(code.enclosing(at), |open| code.enclosing(*open));
    around.take_while(|open| *open > block).any(|open| {
        let head = (block..open).rev().filter(|at| code.enclosing(*at) == code.enclosing(open));
        let mut words = head.map(|at| code.text(at)).take_while(|word| *word != ";");
        words.any(|word| REPEATING.contains(&word))
    })
}

/// Whether the whole value from this token on is a written map, or a call of a function whose only
/// result is one. Anything else may be a thing, which is never copied.
fn is_plain_map(code: &Code, at: usize, known: &Symbols) -> bool {
    let ends_at =
        |open: usize| code.partner(open).is_some_and(|end| matches!(code.text(end + 1), ";" | "}"));
    if code.text(at) == "#{" {
        return ends_at(at);
    }
    if !code.reads(at, &["NAME", "("]) || !ends_at(at + 1) {
        return false;
    }
    let mut callees = known.callable(code.source).filter(|it| it.name == code.text(at)).peekable();
    let gives_map = |callee: &Function| {
        known.code_of(callee.source).and_then(|file| only_result(file, callee.at)) == Some("#{")
    };
    callees.peek().is_some() && callees.all(gives_map)
}

/// The opening bracket that a function ends with, if nothing returns before its last statement.
fn only_result<'a>(code: &Code<'a>, function: usize) -> Option<&'a str> {
    let body = code.body_of(function).filter(|body| body.len() < MAX_TOKENS)?;
    let open = code.partner(body.end - 1 - usize::from(code.before(body.end) == ";"))?;
    let start = open - usize::from(code.before(open) == "return");
    let is_statement = matches!(code.before(start), ";" | "{" | "}");
    (is_statement && (body.start..start).all(|at| code.text(at) != "return"))
        .then(|| code.text(open))
}
