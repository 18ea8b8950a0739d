//! Operators of other languages and of maths lessons that do not parse as Rhai.

use crate::analysis::code::{Code, instead};
use crate::analysis::tokens::Kind;
use crate::base::Diagnostic;
use crate::tr;

/// Longest first.
const SYMBOLS: [(&str, &str); 17] = [
    ("...=", "..="),
    ("===", "=="),
    ("!==", "!="),
    ("=/=", "!="),
    ("...", ".."),
    ("..<", ".."),
    ("=..", "..="),
    ("&&&", "&&"),
    ("<>", "!="),
    ("=!", "!="),
    ("=<", "<="),
    ("=>", ">="),
    (":=", "="),
    ("=*", "*="),
    ("->", "."),
    ("~=", "!="),
    (".=", "..="),
];

pub fn foreign_symbol(code: &Code, at: usize) -> Option<Diagnostic> {
    let start = code.span(at).start;
    let rest = &code.source.text[start..];
    let (wrong, right) =
        SYMBOLS.iter().find(|(wrong, _)| rest.starts_with(wrong) && !is_in_switch(code, at))?;
    let last = (at..at + 3).find(|last| code.span(*last).end == start + wrong.len())?;
    Some(instead(code, at, last, right))
}

/// `a < = b`.
pub fn spaced_symbol(code: &Code, at: usize) -> Option<Diagnostic> {
    let joined = [code.text(at), code.text(at + 1)].concat();
    let is_one = "== != <= >= += -= *= && || .. ..= =>".split(' ').any(|symbol| symbol == joined);
    let message = || tr!("`{symbol}` is written without a space in it.", symbol = joined);
    (is_one && code.is(at + 1, Kind::Symbol) && !code.touches(at))
        .then(|| code.error_over(at, at + 1, message()).edit(code.gap(at + 1), ""))
}

/// `a.x = a.y = 0;` and `a.x, a.y = 0;`.
pub fn two_targets(code: &Code, at: usize) -> Option<Diagnostic> {
    let sign = code.end_of_chain(at) + 1;
    let equals = code.end_of_chain(sign + 1) + 1;
    let is_it = code.starts_statement(at)
        && code.is_place(at, sign - 1)
        && (matches!(code.text(sign), "=" | ",") || code.text(sign) == "&&" && sign > at + 1)
        && code.is_place(sign + 1, equals - 1)
        && code.text(equals) == "="
        && code.line_of(equals) == code.line_of(at);
    let (first, second) =
        is_it.then(|| (code.quote(at, sign - 1), code.quote(sign + 1, equals - 1)))?;
    let hint =
        tr!("Give each a line of its own: `{first} = …;` and `{second} = …;`", first, second);
    Some(
        code.error(sign, tr!("One line can store into only one variable or field."))
            .with_hint(hint),
    )
}

/// The `|a - b|` of maths lessons.
pub fn bars(code: &Code, at: usize) -> Option<Diagnostic> {
    let mut rest = (at + 1..code.line_mates(at).end)
        .filter(|_| code.text(at) == "|" && !code.ends_value(at.wrapping_sub(1)));
    let close = rest.find(|close| code.text(*close) == "|")?;
    let message = tr!("A number without its sign is written `abs(…)`.");
    let problem = code
        .error_over(at, close, message)
        .write(format!("abs({})", code.quote(at + 1, close - 1)));
    (at..close).any(|at| code.text(at) == "-").then_some(problem)
}

/// An `=` where only a comparison can stand. All of the statement's are mended at once.
pub fn single_equals(code: &Code, at: usize) -> Option<Diagnostic> {
    let compares = |at: &usize| {
        if code.text(*at) != "="
            || code.before(at.wrapping_sub(1)) == "let"
            || code.text(at + 1) == "="
            || code.enclosing(*at).is_some_and(|open| code.text(open) == "#{")
        {
            return false;
        }
        let earlier = (code.line_mates(*at).start..*at)
            .rev()
            .take_while(|at| !matches!(code.text(*at), ";" | "{" | "}"));
        let mut earlier = earlier.map(|at| code.text(at));
        earlier.any(|word| matches!(word, "if" | "while" | "return" | "&&" | "||" | "|" | "="))
            || code.is_literal(at + 1) && matches!(code.text(at + 2), "&&" | "||")
            || code.enclosing(*at).is_some_and(|open| code.text(open) == "(")
                && code.call_around(*at).is_none()
    };
    let message = || tr!("One `=` stores a value; comparing needs `==`.");
    let rest = (at..code.line_mates(at).end).take_while(|at| !matches!(code.text(*at), ";" | "{"));
    (compares(&at) && code.ends_value(at.wrapping_sub(1)))
        .then(|| in_all(code, code.error(at, message()), rest.filter(compares), "=="))
}

/// `x++` and `--x`.
pub fn counting(code: &Code, at: usize) -> Option<Diagnostic> {
    let sign = code.text(at).strip_prefix(['+', '-']).filter(|sign| matches!(*sign, "+" | "-"))?;
    if code.ends_value(at.wrapping_sub(1))
        && code.ends_value(at + 1)
        && !code.is(at + 1, Kind::Close)
        && !code.ends_line(at)
    {
        return Some(instead(code, at, at, &format!("{sign}=")));
    }
    let (first, last, counter) = if code.ends_value(at.wrapping_sub(1)) {
        let first = code.start_of_chain(at - 1);
        (first, at, code.quote(first, at - 1))
    } else {
        (at, at + 1, code.text(at + 1))
    };
    let message = tr!(
        "Rhai has no `{wrong}`; it counts with `{right}`.",
        wrong = code.text(at),
        right = format!("{sign}= 1")
    );
    let stands_alone = code.starts_statement(first)
        && (code.ends_line(last) || matches!(code.text(last + 1), ";" | "}"));
    let text =
        if stands_alone { format!("{counter} {sign}= 1") } else { format!("{counter} {sign} 1") };
    Some(code.error(at, message).edit(code.spans(first, last), text).certain_if(stands_alone))
}

/// `n == 2 || 3`, also with a `,` or one `|` in the middle.
pub fn either_value(code: &Code, at: usize) -> Option<Diagnostic> {
    let is_plain = |at| code.is(at, Kind::Number) || code.inside_quotes(at).is_some();
    if !is_plain(at + 1) || !matches!(code.text(at + 2), "{" | ")" | "||" | "&&" | ";" | "}" | ":")
    {
        return None;
    }
    let joint = if code.text(at) == "&&" { "&&" } else { "||" };
    let problem = code
        .error(at + 1, tr!("Each side of `{symbol}` needs a whole comparison.", symbol = joint));
    if code.reads(at.wrapping_sub(3), &["==", "(", code.before(at), "||", code.text(at + 1), ")"]) {
        let first = code.start_of_chain(at.checked_sub(4)?);
        let left = code.quote(first, at - 3);
        let both = format!("({left} {} || {left} {})", code.before(at), code.text(at + 1));
        return Some(problem.edit(code.spans(first, at + 2), both));
    }
    let (first, sign) =
        comparison_before(code, at).filter(|_| code.text(at) != "," || code.text(at + 2) == "{")?;
    Some(match (code.text(sign), joint) {
        ("==", "||") | ("!=", "&&") => problem.edit(
            code.gap(at).start..code.span(at + 1).start,
            format!(" {joint} {} ", code.quote(first, sign)),
        ),
        _ => problem.with_hint(tr!(
            "Say what is compared with it: `… == {value}`",
            value = code.text(at + 1)
        )),
    })
}

/// `n > 1 && < 4`.
pub fn half_comparison(code: &Code, at: usize) -> Option<Diagnostic> {
    let (first, sign) = comparison_before(code, at).filter(|_| code.is_comparison(at + 1))?;
    let message = tr!("Each side of `{symbol}` needs a whole comparison.", symbol = code.text(at));
    Some(
        code.error(at + 1, message)
            .insert(code.span(at + 1).start, format!("{} ", code.quote(first, sign - 1))),
    )
}

/// Python's `hp // 2`. Asked about the last token before the comment.
pub fn whole_division(code: &Code, at: usize) -> Option<Diagnostic> {
    let gap = code.gap(at + 1);
    let comment = code.source.text[gap.clone()].lines().next()?;
    let divisor = comment.strip_prefix(' ').unwrap_or(comment).strip_prefix("//")?.trim();
    let number = divisor.trim_end_matches([';', ')', '{', ' ']);
    let has_end = number.len() < divisor.len()
        && (number.starts_with(|it: char| it.is_ascii_digit()) || !number.contains(' '));
    let is_divided = code.is_variable(at)
        || code.text(at) == ")"
        || code.before(at) == "."
        || code.is(at, Kind::Number);
    // Behind a lone name or a call, a number is more likely a note of the value.
    let is_calculation = matches!(code.before(code.start_of_chain(at)), "+" | "-" | "*");
    let start = gap.start + comment.find("//")?;
    let message = tr!(
        "`//` starts a comment in Rhai. Whole numbers are divided with `/`, which rounds down."
    );
    (is_divided && (has_end || number.parse::<u8>().is_ok_and(|it| it > 1) && is_calculation))
        .then(|| Diagnostic::spanning(start..start + 2, message).write("/").certain_if(has_end))
}

/// The first token of the left side of the comparison before an `&&` or an `||`, and its sign.
fn comparison_before(code: &Code, at: usize) -> Option<(usize, usize)> {
    let last = at.checked_sub(1).filter(|_| matches!(code.text(at), "&&" | "||" | "|" | ","))?;
    let first = code.start_of_chain(last);
    let sign = first.checked_sub(1 + usize::from(code.before(first) == "-"))?;
    Some((code.start_of_chain(sign.checked_sub(1).filter(|_| code.is_comparison(sign))?), sign))
}

/// Rewrites each of these tokens.
#[track_caller]
pub fn in_all(
    code: &Code,
    mut diagnostic: Diagnostic,
    tokens: impl Iterator<Item = usize>,
    text: &str,
) -> Diagnostic {
    for at in tokens {
        diagnostic = diagnostic.edit(code.span(at), text);
    }
    diagnostic
}

pub fn is_in_switch(code: &Code, at: usize) -> bool {
    code.block_word(at) == "switch"
}
