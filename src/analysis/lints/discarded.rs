//! Values that are worked out and then thrown away.

use std::ops::Range;

use crate::analysis::code::Code;
use crate::analysis::scope::{self, Origin};
use crate::analysis::statements::Statement;
use crate::analysis::symbols::{Function, Symbols};
use crate::analysis::tokens::Kind;
use crate::base::Diagnostic;
use crate::tr;

/// Functions whose result is meant to take the place of the value that they are given.
const CONVERTING: [&str; 15] = [
    "min", "max", "abs", "sign", "sqrt", "floor", "ceiling", "round", "to_int", "to_float",
    "to_upper", "to_lower", "filter", "map", "shuffled",
];
/// Other functions that do nothing but give a result.
const ASKING: [&str; 16] = [
    "len",
    "is_empty",
    "contains",
    "index_of",
    "find",
    "some",
    "all",
    "to_string",
    "is_alive",
    "is_inside",
    "cell",
    "cells",
    "count",
    "timers",
    "random",
    "pick",
];
/// A longer function is taken to change something.
const MAX_BODY_LENGTH: usize = 200;

/// Why nothing gets the value of a statement.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Loss {
    MoreFollows,
    InLoop,
    OutsideFunctions,
    /// It is the result of a function, but no call uses that.
    Unasked,
}

/// Asked about the first token of a statement, or of the value of a case.
pub fn value(code: &Code, at: usize, known: &Symbols) -> Option<Diagnostic> {
    if !code.is_statement(at) && code.before(at) != "=>" || code.reads(at, &["(", ")"]) {
        return None;
    }
    if code.text(at) == "return" {
        return unasked_return(code, at, known);
    }
    let last = code.end_of_statement(at);
    if !code.is_value((at, last)) || !only_reads(code, at..last + 1, known, 0) {
        return None;
    }
    let loss = loss(code, (at, last), known)?;
    let problem =
        code.error_over(at, last, tr!("This value is thrown away, so the line changes nothing."));
    if loss == Loss::OutsideFunctions {
        let message = tr!("This line stands outside all functions, so its value is thrown away.");
        let hint = tr!("Move it into its function, above the `}` that ends it, or remove it.");
        return Some(code.error_over(at, last, message).with_hint(hint));
    }
    let ends_block = code.before(at) == "=>" || code.text(code.after_statement(last)) == "}";
    let may_be_result =
        ends_block && code.text(at) != "+" && loss != Loss::Unasked && has_result(code, at);
    let is_in_loop = matches!(code.block_word(at), "for" | "while" | "loop");
    Some(if let Some(change) = as_change(code, (at, last), may_be_result, &problem) {
        change
    } else if code.text(at) == "#{" && is_in_loop {
        problem.with_hint(tr!(
            "Collect the items in a list with `push`, and give that list at the end."
        ))
    } else if may_be_result && is_in_loop {
        problem.with_hint(tr!("A loop gives no result. Write the result below the loop."))
    } else if may_be_result {
        let message = tr!("This value is thrown away, because the function goes on after it.");
        let problem = code.error_over(at, last, message);
        problem.insert(code.span(at).start, "return ").certain_if(code.is_literal(at) && at == last)
    } else {
        problem.with_hint(tr!(
            "Use it: keep it with `let`, ask it with `if`, or give it as the result with `return`."
        ))
    })
}

/// `return cat.x + 1;` in a function that is called to change the cat.
fn unasked_return(code: &Code, at: usize, known: &Symbols) -> Option<Diagnostic> {
    let last = code.end_of_chain(at + 1);
    let is_it = last > at + 1
        && code.is_place(at + 1, last)
        && matches!(code.text(last + 1), "+" | "-")
        && is_unasked(code, code.function_around(at)? + 1, known);
    let message = tr!("Nothing uses this function's result. It has to change the field itself.");
    let field = is_it.then(|| code.quote(at + 1, last))?;
    Some(code.error(at, message).write(format!("{field} =")).certain_if(false))
}

/// The statement as the assignment that it probably stands for.
fn as_change(
    code: &Code,
    (first, last): Statement,
    may_be_result: bool,
    problem: &Diagnostic,
) -> Option<Diagnostic> {
    let is_ended_comparison = code.text(first + 1) == "=="
        && code.text(last + 1) == ";"
        && code.inside_quotes(last).is_some();
    let is_changeable = |first: usize| {
        let end = code.end_of_chain(first);
        let origin = scope::find(code, first, code.text(first)).map(|it| it.origin);
        let is_own = origin == Some(Origin::Let)
            || origin.is_some() && (!may_be_result || is_ended_comparison);
        code.is_place(first, end) && (end > first || is_own)
    };
    let sign = code.end_of_chain(first) + 1;
    let is_operator = |at: &usize| code.is(*at, Kind::Symbol) && code.text(*at) != ".";
    let others: Vec<_> = code.level(sign + 2..last).filter(is_operator).collect();
    let has_logic =
        others.iter().any(|at| code.is_comparison(*at) || matches!(code.text(*at), "&&" | "||"));
    let target = if sign <= last && is_changeable(first) && !has_logic {
        match code.text(sign) {
            "==" if !may_be_result || code.text(last + 1) == ";" => {
                let message = tr!("`==` only compares, so this line changes nothing.");
                return Some(code.error(sign, message).write("="));
            }
            operator @ ("+" | "-" | "*" | "/") if others.is_empty() => {
                return Some(problem.clone().edit(code.span(sign), format!("{operator}=")));
            }
            "+" | "-" | "*" | "/" => code.quote(first, sign - 1),
            _ => return None,
        }
    } else {
        let name = code.partner(last)?.checked_sub(1).filter(|_| sign > last)?;
        match code.receiver(name) {
            _ if !CONVERTING.contains(&code.text(name)) => return None,
            "" | "game" if is_changeable(name + 2) => {
                code.quote(name + 2, code.end_of_chain(name + 2))
            }
            "" | "game" => return None,
            list if !may_be_result && !list.contains('(') => list,
            _ => return None,
        }
    };
    Some(problem.clone().insert(code.span(first).start, format!("{target} = ")).certain_if(false))
}

fn loss(code: &Code, (mut first, mut last): Statement, known: &Symbols) -> Option<Loss> {
    loop {
        let Some(open) = code.enclosing(first) else { return Some(Loss::OutsideFunctions) };
        if code.before(first) != "=>" && code.text(code.after_statement(last)) != "}" {
            return (code.block_word(first) != "try").then_some(Loss::MoreFollows);
        }
        let head = code.head(open)?;
        first = match code.text(head) {
            "for" | "while" | "loop" | "do" => return Some(Loss::InLoop),
            "fn" => return is_unasked(code, head + 1, known).then_some(Loss::Unasked),
            "if" | "else" => code.first_if(head),
            "switch" => head,
            "=>" => open,
            _ => return None,
        };
        if !code.is_statement(first) && code.before(first) != "=>" {
            return None;
        }
        last = code.end_of_statement(first);
    }
}

/// Whether the function is a hook without a result, or each call of it is a statement of its own.
fn is_unasked(code: &Code, name: usize, known: &Symbols) -> bool {
    let name = code.text(name);
    if code.source.gives.contains_key(name) {
        return false;
    }
    let is_used = |file: &Code, at: usize| {
        !file.is_statement(at) || file.text(file.end_of_chain(at) + 1) != ";"
    };
    let mut calls = known.files.iter().flat_map(|file| {
        let calls = file.indices().filter(move |at| {
            file.word(*at) == name
                && file.before(*at) != "fn"
                && (file.is(*at, Kind::Name) || file.before(at.wrapping_sub(1)) == "Fn")
        });
        calls.map(move |at| is_used(file, at))
    });
    match calls.next() {
        // A student's function may be called for its result by the checks alone.
        Some(is_used) => code.source.offers.is_some() && !is_used && !calls.any(|is_used| is_used),
        None => known.entries.iter().any(|hook| hook.name() == name) && name.starts_with("on_"),
    }
}

/// Whether the function around this token is meant to give something.
fn has_result(code: &Code, at: usize) -> bool {
    let Some(function) = code.function_around(at) else { return false };
    let is_no_call = |(_, last): &Statement| code.text(*last) != ")" || code.text(last + 1) != ";";
    code.source.gives.contains_key(code.text(function + 1))
        || code
            .body_of(function)
            .is_some_and(|body| code.results(body.start).iter().any(is_no_call))
}

/// Whether these tokens surely change nothing. `depth` counts the calls that have led to them.
fn only_reads(code: &Code, mut tokens: Range<usize>, known: &Symbols, depth: usize) -> bool {
    let gives_only = |function: &Function| {
        // Another step's function may be a starter, which does nothing yet.
        let is_finished =
            function.source.offers.is_none() || function.source.name == code.source.name;
        let Some(file) = known.code_of(function.source) else { return false };
        file.body_of(function.at).is_some_and(|body| {
            (is_finished && depth < 2 && body.len() < MAX_BODY_LENGTH)
                && file.endings(body.start).into_iter().all(|it| file.is_value(it))
                && only_reads(file, body, known, depth + 1)
        })
    };
    tokens.all(|at| {
        let name = code.text(at);
        if code.reads(at, &["NAME", "("]) {
            let mut own = known.callable(code.source).filter(|it| it.name == name).peekable();
            match own.peek() {
                Some(_) => own.all(gives_only),
                None => CONVERTING.contains(&name) || ASKING.contains(&name),
            }
        } else if code.is_assignment(at) {
            depth > 0 && code.is_variable(at - 1)
        } else {
            !matches!(name, "throw" | "this")
                && (depth > 0 || !matches!(name, "return" | "break" | "continue"))
        }
    })
}
