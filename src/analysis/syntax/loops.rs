//! The `for` loops of other languages.

use crate::analysis::code::Code;
use crate::analysis::tokens::Kind;
use crate::base::Diagnostic;
use crate::tr;

pub fn diagnose(code: &Code, at: usize) -> Option<Diagnostic> {
    if !matches!(code.text(at), "for" | "foreach") {
        return None;
    }
    counting_loop(code, at).or_else(|| list_loop(code, at))
}

/// The loop's variable, past a word such as `let` or `int`.
fn variable(code: &Code, first: usize) -> usize {
    let is_declared = code.is(first + 1, Kind::Name) && code.text(first + 1) != "of";
    first + usize::from(is_declared)
}

/// `for (let i = 0; i < n; i++)`.
fn counting_loop(code: &Code, at: usize) -> Option<Diagnostic> {
    let close = code.partner(at + 1).filter(|_| code.text(at + 1) == "(")?;
    let mut semicolons = (at..close).filter(|index| code.text(*index) == ";");
    let (first, second) = (semicolons.next()?, semicolons.next()?);
    let message = tr!("A `for` loop counts through a range in Rhai, such as `for i in 0..10`.");
    let diagnostic = code.error_over(at, close, message);

    let counter = variable(code, at + 2);
    let name = code.text(counter);
    let step: String = (second + 1..close).map(|index| code.text(index)).collect();
    let steps_by_one = [format!("{name}++"), format!("++{name}"), format!("{name}+=1")];
    let is_plain = code.text(counter + 1) == "="
        && code.text(first + 1) == name
        && steps_by_one.contains(&step)
        && !(first..second).any(|index| matches!(code.text(index), "&&" | "||"));
    let dots = match code.text(first + 2) {
        "<" if is_plain => "..",
        "<=" if is_plain => "..=",
        _ => {
            let hint =
                tr!("To count in other steps, write for example `for i in range(10, 0, -2)`.");
            return Some(diagnostic.with_hint(hint));
        }
    };
    let (from, to) = (code.quote(counter + 2, first - 1), code.quote(first + 3, second - 1));
    Some(diagnostic.write(format!("for {name} in {from}{dots}{to}")))
}

/// `for (const e of list)`, `for (Enemy e : list)`, `for e of list` and the like.
fn list_loop(code: &Code, at: usize) -> Option<Diagnostic> {
    let has_brackets = code.text(at + 1) == "(";
    let name = variable(code, at + 1 + usize::from(has_brackets));
    if !matches!(code.text(name + 1), "in" | "of" | ":") || code.reads(at, &["for", "NAME", "in"]) {
        return None;
    }
    let head = format!("for {} in", code.text(name));
    let (last, text) = if has_brackets {
        let close = code.partner(at + 1)?;
        (close, format!("{head} {}", code.quote(name + 2, close - 1)))
    } else {
        (name + 1, head)
    };
    let message = tr!("A loop over a list is written `for item in list` in Rhai.");
    Some(code.error_over(at, last, message).write(text))
}
