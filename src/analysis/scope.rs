//! Which variables a function has, and where each can be used.

use std::ops::Range;

use super::code::Code;
use super::tokens::Kind;

/// How far a variable is followed. Honest functions are far shorter.
pub const MAX_TOKENS: usize = 2_000;

pub struct Binding<'a> {
    pub name: &'a str,
    /// The token that makes it.
    pub at: usize,
    pub origin: Origin,
    /// The tokens that can use it.
    pub scope: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Parameter,
    Let,
    /// Of a loop over a list.
    Item,
    /// Of a loop over a range, or the second of `for (item, index)`.
    Counter,
    Closure,
}

/// All variables of the function around this token, in the order of the text.
pub fn bindings<'a>(code: &Code<'a>, at: usize) -> Vec<Binding<'a>> {
    let function = code.function_around(at).and_then(|it| Some(it..code.body_of(it)?.end));
    let all = function.unwrap_or(code.indices());
    let near = all.start.max(at.saturating_sub(MAX_TOKENS))..all.end.min(at + MAX_TOKENS);
    near.filter_map(|index| binding(code, index)).collect()
}

/// The variables that this token can use, the innermost first.
pub fn visible<'a>(code: &Code<'a>, at: usize) -> Vec<Binding<'a>> {
    bindings(code, at).into_iter().rev().filter(|it| it.scope.contains(&at)).collect()
}

/// The variable that this token would mean by `name`.
pub fn find<'a>(code: &Code<'a>, at: usize, name: &str) -> Option<Binding<'a>> {
    visible(code, at).into_iter().find(|it| it.name == name)
}

pub fn has(code: &Code, at: usize, name: &str) -> bool {
    find(code, at, name).is_some()
}

/// The tokens of a variable within `scope`, or none if that is too long to follow.
pub fn mentions(code: &Code, name: &str, scope: Range<usize>) -> Vec<usize> {
    let is_mention = |at: &usize| code.text(*at) == name && code.is_variable(*at);
    if scope.len() < MAX_TOKENS { scope.filter(is_mention).collect() } else { Vec::new() }
}

/// The variable that this token makes, if it makes one.
pub fn binding<'a>(code: &Code<'a>, at: usize) -> Option<Binding<'a>> {
    let before = at.checked_sub(1).filter(|_| code.is(at, Kind::Name))?;
    let open = code.enclosing(at);
    let end = open.and_then(|open| code.partner(open)).unwrap_or(code.indices().end);
    let block = |head| code.block_of(head).map(|open| open..code.skip(open));
    let of_loop = |head: usize| {
        let body = block(head)?;
        let counts = |at| matches!(code.text(at), ".." | "..=" | "range");
        let is_counter = code.text(before) == "," || code.level(head..body.start).any(counts);
        Some((if is_counter { Origin::Counter } else { Origin::Item }, body))
    };
    let (origin, scope) = match code.text(before) {
        "let" | "const" => (Origin::Let, code.end_of_statement(before) + 1..end),
        "for" => of_loop(before)?,
        "|" | "," if is_closures(code, at) => (Origin::Closure, at..end),
        "(" | "," => match code.before(open?) {
            "for" => of_loop(open? - 1)?,
            "catch" => (Origin::Let, block(open? - 1)?),
            _ if code.text(open?.checked_sub(2)?) == "fn" => (Origin::Parameter, block(open? - 2)?),
            _ => return None,
        },
        _ => return None,
    };
    Some(Binding { name: code.text(at), at, origin, scope })
}

/// Whether the name stands between the two `|` of a closure.
fn is_closures(code: &Code, at: usize) -> bool {
    let is_other = |at: &usize| !code.is(*at, Kind::Name) && code.text(*at) != ",";
    let first = (at.saturating_sub(20)..at).rev().find(is_other);
    first.is_some_and(|bar| code.text(bar) == "|" && !code.ends_value(bar.wrapping_sub(1)))
        && matches!(code.text(at + 1), "|" | ",")
}
