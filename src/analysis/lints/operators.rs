//! Code that is Rhai, but means something else than in other languages.

use crate::analysis::code::Code;
use crate::analysis::scope;
use crate::analysis::symbols::Symbols;
use crate::analysis::syntax::operators::{either_value, whole_division};
use crate::base::Diagnostic;
use crate::tr;

pub fn operator(code: &Code, at: usize, _: &Symbols) -> Option<Diagnostic> {
    match (code.text(at), code.text(at + 1)) {
        ("^", "2") => Some(
            code.error(at, tr!("`^` is no power in Rhai; that is written `**`."))
                .write("**")
                .certain_if(false),
        ),
        ("=", sign @ ("+" | "-")) if code.touches(at) => {
            let first = code.start_of_chain(at.checked_sub(1)?);
            // `x=-1` is a negative number, and so may `x =-1` be.
            let is_certain = sign == "+" || !code.touches(at + 1);
            let is_swapped = code.is_statement(first) && (is_certain || !code.touches(at - 1));
            let message =
                tr!("This stores a new value. To change the old one, the sign comes first.");
            let problem = code.error_over(at, at + 1, message).write(format!("{sign}="));
            is_swapped.then(|| problem.certain_if(is_certain))
        }
        ("=", sign @ ("+" | "-")) => {
            let first = code.start_of_chain(at.checked_sub(1)?);
            let is_counter = || {
                scope::find(code, at, code.text(first))
                    .is_some_and(|it| code.reads(it.at + 1, &["=", "0", ";"]))
            };
            let has_twin =
                || code.indices().any(|other| code.reads(other, &[code.before(at), "=", "-"]));
            let is_change = match sign {
                "+" => {
                    code.is_statement(first)
                        && (matches!(code.before(at), "x" | "y" | "score" | "energy")
                            && first + 1 < at
                            || is_counter() && !has_twin())
                }
                _ => code.is_statement(first) && first + 1 < at && !code.touches(at + 1),
            };
            let message =
                tr!("This stores a new value. To change the old one, the sign comes first.");
            let problem = code.error_over(at, at + 1, message);
            is_change.then(|| {
                problem
                    .edit(code.span(at).start..code.span(at + 2).start, format!("{sign}= "))
                    .certain_if(false)
            })
        }
        (_, "}") => whole_division(code, at),
        _ => None,
    }
}

/// Signs that stand in the place of another, so that the line cannot run.
pub fn wrong_sign(code: &Code, at: usize, _: &Symbols) -> Option<Diagnostic> {
    match code.text(at) {
        "|" if code.before(at.wrapping_sub(1)) == "==" => either_value(code, at),
        "+" if code.before(at.wrapping_sub(1)) == "=="
            && code.text(code.end_of_chain(at + 1) + 1) == "==" =>
        {
            Some(
                code.error(at, tr!("\"And\" between two comparisons is written `&&`.")).write("&&"),
            )
        }
        "." if !code.touches(at)
            && !code.ends_line(at)
            && !code.starts_line(at)
            && code.touches(at - 1) =>
        {
            let is_value = code.call_around(at).is_some()
                && code.text(at + 2) != "("
                && scope::has(code, at, code.text(at + 1));
            is_value.then(|| {
                code.error(at, tr!("A `,` parts the values of a call, and not a dot."))
                    .write(",")
                    .certain_if(false)
            })
        }
        _ => None,
    }
}

/// `0 < x < 9`. Asked about the first comparison.
pub fn chained(code: &Code, at: usize, _: &Symbols) -> Option<Diagnostic> {
    let orders = |at: usize| matches!(code.text(at), "<" | ">" | "<=" | ">=");
    if !orders(at) {
        return None;
    }
    let mut last = code.end_of_chain(at + 1);
    while matches!(code.text(last + 1), "+" | "-" | "*" | "/") {
        last = code.end_of_chain(last + 2);
    }
    let message = || tr!("A comparison has only two sides. Join two comparisons with `&&`.");
    let middle = || format!(" && {}", code.quote(at + 1, last));
    orders(last + 1).then(|| code.error(last + 1, message()).insert(code.span(last).end, middle()))
}
