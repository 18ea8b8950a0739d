//! Repairs that put in a missing sign: a dot, a comma, a semicolon, a pair of brackets.

use super::repairs::{bracket_around, is_among_items, joins_values};
use crate::analysis::code::Code;
use crate::analysis::scope;
use crate::analysis::tokens::Kind;
use crate::base::Diagnostic;
use crate::tr;

/// `game energy`.
pub(super) fn missing_dot(code: &Code, at: usize) -> Option<Diagnostic> {
    if code.before(at) == "]" && code.touches(at - 1) && code.is(at, Kind::Name) {
        let message = tr!(
            "A dot is missing between `{first}` and `{second}`.",
            first = "]",
            second = code.text(at)
        );
        return Some(code.error(at, message).insert(code.span(at).start, "."));
    }
    let owner = at.checked_sub(1).filter(|owner| code.reads(*owner, &["NAME", "NAME"]))?;
    let is_field = !code.starts_line(at)
        && code.is_variable(owner)
        && scope::has(code, owner, code.text(owner))
        && !scope::has(code, at, code.text(at))
        && code.text(at + 1) != ":"
        && code.text(at).starts_with(char::is_lowercase)
        && (code.call_around(at).is_none()
            || code.text(at + 1) != "("
            || code.text(owner) == "game");
    let message = tr!(
        "A dot is missing between `{first}` and `{second}`.",
        first = code.text(owner),
        second = code.text(at)
    );
    is_field.then(|| code.error_over(owner, at, message).edit(code.gap(at), "."))
}

/// `|item item > 0` and `/item/ item > 0`.
pub(super) fn missing_bar(code: &Code, at: usize) -> Option<Diagnostic> {
    let is_bar = |at| matches!(code.text(at), "|" | "/" | "\\" | "¦" | "!");
    if code.text(at) != "("
        || !is_bar(at + 1)
        || !code.is(at + 2, Kind::Name)
        || code.reads(at + 1, &["|", "NAME", "|"])
    {
        return None;
    }
    let has_second = code.text(at + 3) == code.text(at + 1);
    let message = tr!("A test for each item begins with the item's name between two `|`.");
    let problem = code.error_over(at + 1, at + 2 + usize::from(has_second), message);
    (has_second || code.text(at + 1) == "|")
        .then(|| problem.write(format!("|{}|", code.text(at + 2))))
}

/// `"Wave " n`.
pub(super) fn missing_plus(code: &Code, at: usize) -> Option<Diagnostic> {
    let is_open_ended = code.before(at).ends_with(" \"") || code.text(at).starts_with("\" ");
    let takes_one =
        code.call_around(at).is_none_or(|name| matches!(code.text(name), "print" | "say" | "push"));
    let has_text = code.is(at, Kind::Text)
        && code.is_variable(at.wrapping_sub(1))
        && scope::has(code, at, code.before(at))
        || code.is(at.wrapping_sub(1), Kind::Text);
    let is_meant = has_text
        && joins_values(code, at)
        && !code.starts_line(at)
        && (is_open_ended || takes_one && !matches!(bracket_around(code, at), "[" | "#{"));
    let message = tr!("A `+` joins a text and a value.");
    is_meant.then(|| code.error(at, message).insert(code.gap(at).start, " +").certain_if(false))
}

pub(super) fn missing_comma(code: &Code, at: usize) -> Option<Diagnostic> {
    let is_gap = |at: &usize| {
        let is_index =
            code.text(*at) == "[" && code.before(*at) != "]" && !code.is(at - 1, Kind::Number);
        joins_values(code, *at) && !is_index
    };
    let open = code.enclosing(at).filter(|_| is_among_items(code, at) && is_gap(&at))?;
    let problem = code.error(at - 1, tr!("A `,` is missing after this."));
    // A row such as `1 0 1` lacks them all.
    let is_row =
        code.inside(open).all(|at| code.is(at, Kind::Number) || matches!(code.text(at), "[" | ","));
    let gaps = code.inside(open).filter(|other| *other == at || is_row && is_gap(other));
    let problem = gaps.fold(problem, |problem, at| problem.insert(code.gap(at).start, ","));
    Some(problem.certain_if(is_row || code.starts_line(at) || code.text(at + 1) == ":"))
}

/// Two statements on one line.
pub(super) fn missing_semicolon(code: &Code, at: usize) -> Option<Diagnostic> {
    let last = code.end_of_chain(at);
    let starts_statement =
        matches!(code.text(at), "let" | "if" | "for" | "while" | "return" | "break" | "continue")
            || code.is(at, Kind::Name)
                && (code.is_assignment(last + 1)
                    || code.text(last) == ")"
                    || code.text(last + 1) == "}")
            || code.is_literal(at) && code.text(at + 1) == "}";
    let is_meant = starts_statement
        && code.ends_value(at.wrapping_sub(1))
        && !is_among_items(code, at)
        && !(code.is(at - 1, Kind::Name) && code.starts_statement(at - 1));
    let message = tr!("A `;` is missing after this.");
    is_meant.then(|| code.error(at - 1, message).insert(code.gap(at).start, ";").certain_if(false))
}

/// `2x` and `2(x + 1)`.
pub(super) fn missing_times(code: &Code, at: usize) -> Option<Diagnostic> {
    let number = Some(code.text(at)).filter(|_| code.is(at, Kind::Number))?;
    let name = number.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let is_product =
        if name.is_empty() { code.text(at + 1) == "(" } else { scope::has(code, at, name) };
    let problem = code.error(at, tr!("Multiplying needs a `*`."));
    is_product.then(|| problem.insert(code.span(at).end - name.len(), " * "))
}

/// `print x;` and `game.is_alive x, y)`. Asked about the first value.
pub(super) fn bare_values(code: &Code, at: usize) -> Option<Diagnostic> {
    let name = at.checked_sub(1).filter(|name| code.is(*name, Kind::Name))?;
    let is_head = code.before(name) == "fn";
    if !is_head && (code.starts_line(at) || !joins_values(code, at))
        || code.is_variable(name) && scope::has(code, name, code.text(name))
    {
        return None;
    }
    let ends =
        |at: &usize| matches!(code.text(*at), ";" | "{" | "&&" | "||") || code.is(*at, Kind::Close);
    let line_end = code.line_mates(name).end;
    let end = code.level(at..line_end).find(ends).unwrap_or(line_end);
    let message = if is_head {
        tr!("A function needs round brackets after its name.")
    } else {
        tr!("The values of a call stand between round brackets.")
    };
    let is_closed = code.text(end) == ")"
        && (at..line_end).any(|at| code.text(at) == ")" && code.partner(at).is_none());
    let values = if end > at { code.quote(at, end - 1) } else { "" };
    let text = format!("({values}{}", if is_closed { "" } else { ")" });
    let is_certain = is_head
        || is_closed
        || code.starts_statement(code.start_of_chain(name)) && code.text(end) == ";";
    // With a comparison behind them, it is not clear where the values end.
    let is_clear = is_certain || !code.level(at..end).any(|at| code.is_comparison(at));
    let problem = code.error(name, message).edit(code.span(name).end..code.span(end - 1).end, text);
    is_clear.then(|| problem.certain_if(is_certain))
}

/// A function without its `fn`, and a call with one.
pub(super) fn missing_fn(code: &Code, at: usize) -> Option<Diagnostic> {
    let has_fn = code.text(at) == "fn";
    let name = Some(at + usize::from(has_fn)).filter(|name| code.reads(*name, &["NAME", "("]))?;
    let has_body = code.text(code.skip(name + 1)) == "{";
    if has_fn && !has_body && code.enclosing(at).is_some() {
        let message = tr!("`fn` writes a new function. A call has only the name and the brackets.");
        return Some(code.error(at, message).edit(code.span_and_gap(at), ""));
    }
    let problem = code.error(at, tr!("A function starts with `fn`."));
    (!has_fn && has_body && code.enclosing(at).is_none() && code.starts_statement(at))
        .then(|| problem.insert(code.span(at).start, "fn "))
}

/// For a parser that wants a `{` at this token: just that one, or both braces.
pub(super) fn missing_block(code: &Code, at: usize) -> Vec<Diagnostic> {
    let Some(last) = at.checked_sub(1).filter(|_| code.indices().contains(&at)) else {
        return Vec::new();
    };
    let is_on_line = !code.starts_line(at);
    if code.text(at) == ";"
        || is_on_line
            && code.block_of(at).is_some_and(|open| code.line_of(open) == code.line_of(at))
    {
        return Vec::new();
    }
    if code.text(at) == "}" && is_on_line && code.ends_line(at) {
        let message = tr!("A block begins with `{`, and this `}` would end one.");
        return vec![code.error(at, message).write("{")];
    }
    let opened =
        code.error(last, tr!("A `{` is missing after this.")).insert(code.span(last).end, " {");
    let message = tr!("A block between `{` and `}` is missing here.");
    let wrapped = code.error(last, message).insert(code.span(last).end, " {");
    let wrapped = if is_on_line {
        let line_end = code.line_mates(at).end - 1;
        let end = code.level(at..line_end).find(|at| code.text(*at) == ";").unwrap_or(line_end);
        wrapped.insert(code.span(end).end, " }")
    } else {
        let line = code.line_of(code.end_of_indented(last).max(at));
        let hint = tr!("Add a `{` here, and a `}` on a new line after line {line}.", line);
        wrapped.insert(code.line(line).end, format!("\n{}}}", code.indent(last))).with_hint(hint)
    };
    let has_spare_brace =
        code.indices().any(|at| code.text(at) == "}" && code.partner(at).is_none());
    vec![if has_spare_brace { opened } else { wrapped }]
}
