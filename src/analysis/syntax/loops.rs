//! The `for` loops of other languages.

use crate::analysis::code::Code;
use crate::analysis::tokens::Kind;
use crate::base::Diagnostic;
use crate::tr;

pub fn diagnose(code: &Code, at: usize) -> Option<Diagnostic> {
    match code.text(at).to_lowercase().as_str() {
        "for" | "foreach" => counting_loop(code, at)
            .or_else(|| pair_loop(code, at))
            .or_else(|| range_loop(code, at))
            .or_else(|| list_loop(code, at)),
        "repeat" | "wiederhole" | "répéter" if code.starts_statement(at) => repeat(code, at),
        _ => None,
    }
}

/// For an error in the head of a `for` that nothing else explains.
pub fn misshapen(code: &Code, failed: usize) -> Option<Diagnostic> {
    let start = code.line_mates(failed).rfind(|at| *at < failed && code.text(*at) == "for")?;
    let message = tr!("Rhai cannot read the first line of this loop.");
    let hint =
        tr!("Write `for item in list {` to go through a list, or `for i in 0..10 {` to count.");
    (code.starts_statement(start) && failed <= end_of_head(code, start))
        .then(|| code.error(failed, message).with_hint(hint))
}

/// The token behind a loop's head, which is mostly its `{`.
fn end_of_head(code: &Code, at: usize) -> usize {
    let line_end = code.line_mates(at).end;
    let ends = |at: &usize| {
        code.text(*at) == "{" || matches!(code.text(*at), ":" | "do") && at + 1 == line_end
    };
    code.level(at..line_end).find(ends).unwrap_or(line_end)
}

/// Scratch's `repeat 3` and `repeat until done`.
fn repeat(code: &Code, at: usize) -> Option<Diagnostic> {
    let end = Some(end_of_head(code, at)).filter(|end| *end > at + 1)?;
    let last = end - 1 - usize::from(matches!(code.before(end), "times" | "mal" | "fois"));
    let head = match code.text(at + 1) {
        "until" => format!("while !({})", code.quote(at + 2, last)),
        "(" if code.partner(at + 1) == Some(last) => {
            format!("for i in 0..{}", code.quote(at + 2, last - 1))
        }
        _ => format!("for i in 0..{}", code.quote(at + 1, last)),
    };
    let message =
        tr!("Rhai repeats with `for` and `while`, not with `{word}`.", word = code.text(at));
    Some(code.error_over(at, end - 1, message).write(head))
}

/// `for i, row in enumerate(rows)` and `for row, i in rows`.
fn pair_loop(code: &Code, at: usize) -> Option<Diagnostic> {
    let message =
        tr!("A loop with two names has them in round brackets: the item, and then its number.");
    let is_misplaced = code.reads(at + 1, &["[", "NAME", ",", "NAME", "]", "in"])
        || code.reads(at + 1, &["(", "NAME", ",", "NAME", "in"]);
    if let Some(close) = code.partner(at + 1).filter(|_| is_misplaced) {
        let rest = if close > at + 5 {
            format!(" {}", code.quote(at + 5, close - 1))
        } else {
            String::new()
        };
        let text = format!("({}){rest}", code.quote(at + 2, at + 4));
        return Some(code.error_over(at + 1, close, message).write(text));
    }
    if !code.reads(at + 1, &["NAME", ",", "NAME", "in"]) {
        return None;
    }
    let (first, second) = (code.text(at + 1), code.text(at + 3));
    let (last, text) = match code.partner(at + 6).filter(|_| code.text(at + 5) == "enumerate") {
        Some(close) => (close, format!("({second}, {first}) in {}", code.quote(at + 7, close - 1))),
        None => (at + 3, format!("({first}, {second})")),
    };
    Some(code.error_over(at + 1, last, message).write(text))
}

/// `for i = 1 to 3`, `for i in (0, 3)`, `for i in 3`, `for i 0..3` and `for 0..3`.
fn range_loop(code: &Code, at: usize) -> Option<Diagnostic> {
    let last = end_of_head(code, at) - 1;
    let has_name = code.is_variable(at + 1) && !matches!(code.text(at + 2), "." | ".." | "..=");
    let word = at + 1 + usize::from(has_name);
    let first = word + usize::from(matches!(code.text(word), "in" | "=" | "from" | "von" | "de"));
    let is_bracketed = code.text(first) == "(" && code.partner(first) == Some(last);
    let (first, end) = if is_bracketed { (first + 1, last - 1) } else { (first, last) };
    let is_middle = |at: &usize| {
        matches!(code.text(*at), "to" | "bis" | "à" | "until" | "," | ":" | ".." | "..=")
    };
    let (range, is_certain) = match code.level(first..end).find(is_middle) {
        Some(middle) if code.text(middle).starts_with('.') => {
            (code.quote(first, end).to_owned(), true)
        }
        Some(middle)
            if code.text(middle) == ","
                && code.level(middle + 1..end).any(|at| code.text(at) == ",") =>
        {
            (format!("[{}]", code.quote(first, end)), true)
        }
        Some(middle) => {
            let dots = if matches!(code.text(middle), "," | "until") { ".." } else { "..=" };
            (
                format!("{}{dots}{}", code.quote(first, middle - 1), code.quote(middle + 1, end)),
                false,
            )
        }
        None if first == end && code.is(first, Kind::Number) => {
            (format!("0..{}", code.text(first)), true)
        }
        None => return None,
    };
    let head = format!("for {} in {range}", if has_name { code.text(at + 1) } else { "i" });
    let message = tr!("A `for` loop counts through a range in Rhai, such as `for i in 0..10`.");
    let is_other = !head.eq_ignore_ascii_case(code.quote(at, last)) && (has_name || !is_bracketed);
    is_other.then(|| code.error_over(at, last, message).write(head).certain_if(is_certain))
}

/// The loop's variable, past a word such as `let` or `int`.
fn variable(code: &Code, first: usize) -> usize {
    let is_declared =
        code.is(first + 1, Kind::Name) && matches!(code.text(first + 2), "in" | "of" | ":" | "=");
    first + usize::from(is_declared)
}

/// `for (let i = 0; i < n; i++)`.
fn counting_loop(code: &Code, at: usize) -> Option<Diagnostic> {
    let has_brackets = code.text(at + 1) == "(";
    let close = if has_brackets { code.partner(at + 1)? } else { end_of_head(code, at) };
    let mut semicolons = (at..close).filter(|index| code.text(*index) == ";");
    let (first, second) = (semicolons.next()?, semicolons.next()?);
    let message = tr!("A `for` loop counts through a range in Rhai, such as `for i in 0..10`.");
    let diagnostic = code.error_over(at, close - usize::from(!has_brackets), message);

    let counter = variable(code, at + 1 + usize::from(has_brackets));
    let name = code.text(counter);
    let step: String = (second + 1..close).map(|index| code.text(index)).collect();
    let steps_by_one = [
        format!("{name}++"),
        format!("++{name}"),
        format!("{name}+=1"),
        format!("{name}={name}+1"),
    ];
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
    let word = code.text(name + 1).to_lowercase();
    let is_word = matches!(word.as_str(), "in" | "of" | ":" | "on" | "im" | "from" | "dans" | "=");
    let message = tr!("A loop over a list is written `for item in list` in Rhai.");
    if code.reads(at + 1, &["NAME", "NAME"]) && !is_word {
        return Some(code.error(at + 1, message).insert(code.span(at + 1).end, " in"));
    }
    if !is_word || code.reads(at + 1, &["NAME", "in"]) && code.text(at) != "foreach" {
        return None;
    }
    let head = format!("for {} in", code.text(name));
    let (last, text) = if has_brackets {
        let close = code.partner(at + 1)?;
        (close, format!("{head} {}", code.quote(name + 2, close - 1)))
    } else {
        (name + 1, head)
    };
    Some(code.error_over(at, last, message).write(text))
}
