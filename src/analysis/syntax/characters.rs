//! Characters that word processors, chat programs and other languages put into a script.

use crate::analysis::code::{Code, instead};
use crate::analysis::scope;
use crate::analysis::tokens::Kind;
use crate::base::Diagnostic;
use crate::tr;

const CURLY_QUOTES: [&str; 2] = ["“”„«»″¨", "‘’‚‹›´"];

/// What is typeset, and what Rhai wants in its place.
const TYPESET: [(&str, &str); 13] = [
    ("–", "-"),
    ("—", "-"),
    ("−", "-"),
    ("×", "*"),
    ("·", "*"),
    ("÷", "/"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("…", ".."),
    ("；", ";"),
    ("（", "("),
    ("）", ")"),
];

/// The diagnostic for a token that is a wrong character, or a text in the wrong quotes.
pub fn diagnose(code: &Code, at: usize) -> Option<Diagnostic> {
    if code.is(at, Kind::Stray) {
        curly_quote(code, at)
            .or_else(|| typeset(code, at))
            .or_else(|| hash(code, at))
            .or_else(|| bare_gaps(code, at))
            .or_else(|| comment(code, at))
    } else {
        single_quotes(code, at)
            .or_else(|| format_text(code, at))
            .or_else(|| inner_quotes(code, at))
            .or_else(|| comment(code, at))
    }
}

/// One click mends the whole file, because a pasted script is full of them.
fn curly_quote(code: &Code, at: usize) -> Option<Diagnostic> {
    let family = CURLY_QUOTES.iter().find(|family| family.contains(code.text(at)))?;
    let text = &code.source.text;
    let message = tr!(
        "A text needs straight double quotes, and `{sign}` is another sign.",
        sign = code.text(at)
    );
    let (mut diagnostic, mut done) = (code.error(at, message), 0);
    for open in
        code.indices().filter(|at| code.is(*at, Kind::Stray) && family.contains(code.text(*at)))
    {
        let start = code.span(open);
        let rest = &text[start.end..code.line(code.line_of(open)).end.max(start.end)];
        let is_end = |sign| {
            family.contains(sign) || "\"`".contains(sign) || sign == '\'' && family.contains('´')
        };
        let Some((length, end)) = rest.match_indices(is_end).next().filter(|_| start.start >= done)
        else {
            continue;
        };
        // French puts a space inside its quotes.
        let inside =
            if "«‹".contains(code.text(open)) { rest[..length].trim() } else { &rest[..length] };
        let quote = if inside.contains("${") { '`' } else { '"' };
        if open == at && quote == '`' {
            diagnostic.message = tr!(
                "A text with values in it stands in back-ticks, with `${…}` around each value."
            );
        }
        done = start.end + length + end.len();
        diagnostic = diagnostic.edit(start.start..done, format!("{quote}{inside}{quote}"));
    }
    diagnostic.suggestion.is_some().then_some(diagnostic)
}

/// `/ note`, `\\ note` and `-- note`.
fn comment(code: &Code, at: usize) -> Option<Diagnostic> {
    let last = at + usize::from(code.reads(at, &["\\", "\\"]) || code.reads(at, &["/", "/"]));
    let is_comment = matches!(code.text(at), "/" | "\\" | "--" | "%")
        && matches!(code.before(at), "" | ";" | "{" | "}")
        && code.is_word(last + 1)
        && (code.text(at) != "--" || !code.touches(at));
    let message = || {
        tr!("A comment starts with `//` in Rhai, not with `{sign}`.", sign = code.quote(at, last))
    };
    is_comment.then(|| code.error_over(at, last, message()).write("//"))
}

fn typeset(code: &Code, at: usize) -> Option<Diagnostic> {
    let (sign, plain) = TYPESET.iter().find(|(sign, _)| *sign == code.text(at))?;
    let message = tr!("Rhai writes `{plain}` and does not know `{sign}`.", plain, sign);
    let all = code.indices().filter(|at| code.text(*at) == *sign);
    Some(all.fold(code.error(at, message), |diagnostic, at| diagnostic.edit(code.span(at), *plain)))
}

fn hash(code: &Code, at: usize) -> Option<Diagnostic> {
    if code.reads(at, &["#", "{"]) {
        let message = tr!("An object starts with `#{`, with no space in between.");
        return Some(code.error_over(at, at + 1, message).write("#{"));
    }
    if code.reads(at.wrapping_sub(1), &["{", "#"])
        && code.text(at + 2) == ":"
        && code.touches(at - 1)
    {
        return Some(instead(code, at - 1, at, "#{"));
    }
    let message = || tr!("A comment starts with `//` in Rhai, not with `{sign}`.", sign = "#");
    (code.text(at) == "#" && !code.is(at + 1, Kind::Open))
        .then(|| code.error(at, message()).write("//"))
}

fn single_quotes(code: &Code, at: usize) -> Option<Diagnostic> {
    let mut inside = code.text(at).strip_prefix('\'')?.strip_suffix('\'')?;
    let mut span = code.span(at);
    // In `'Don't'` and in `''two''`, the text goes on behind this token.
    if code.touches(at) && code.is_word(at + 1) {
        let quote = if inside.is_empty() { "''" } else { "'" };
        let rest = &code.source.text[span.end..code.line(code.line_of(at)).end.max(span.end)];
        span.end += rest.find(quote)? + quote.len();
        inside = &code.source.text[span.start + quote.len()..span.end - quote.len()];
    }
    let is_one_letter = inside.chars().count() == 1 || inside.starts_with('\\');
    let message = tr!("A text needs double quotes; single quotes are for one letter only.");
    if inside.contains("${") {
        let message = tr!("`${…}` puts a value into a text only between back-ticks.");
        return Some(code.error(at, message).write(format!("`{inside}`")));
    }
    let text = format!("\"{}\"", inside.replace('"', "\\\""));
    (!is_one_letter).then(|| Diagnostic::spanning(span, message).write(text))
}

/// Python's `f"Wave {n}"`.
fn format_text(code: &Code, at: usize) -> Option<Diagnostic> {
    if code.text(at) != "f" || !code.is(at + 1, Kind::Text) {
        return None;
    }
    let inside = code.text(at + 1).trim_matches(['"', '\'']).replace('{', "${");
    let message =
        tr!("A text with values in it stands in back-ticks, with `${…}` around each value.");
    Some(code.error_over(at, at + 1, message).write(format!("`{inside}`")))
}

/// `${x},${y}` without back-ticks.
fn bare_gaps(code: &Code, at: usize) -> Option<Diagnostic> {
    let is_gap = |at: &usize| code.reads(*at, &["$", "{"]);
    let last =
        code.partner((at..code.line_mates(at).end).rfind(is_gap).filter(|_| is_gap(&at))? + 1)?;
    let message =
        tr!("A text with values in it stands in back-ticks, with `${…}` around each value.");
    Some(code.error_over(at, last, message).write(format!("`{}`", code.quote(at, last))))
}

/// `"Press "Play"!"`.
fn inner_quotes(code: &Code, at: usize) -> Option<Diagnostic> {
    let start = code
        .inside_quotes(at)
        .filter(|start| start.ends_with(' ') && code.touches(at) && !start.contains(['=', '(']))?;
    let last = (at + 1..code.line_mates(at).end).find(|at| !code.is_word(*at))?;
    let end = code.inside_quotes(last).filter(|_| {
        last > at + 1 && code.touches(last - 1) && !scope::has(code, at, code.text(at + 1))
    })?;
    let message = tr!("A `\"` ends the text. One inside of it is written `\\\"`.");
    let text = format!("\"{start}\\\"{}\\\"{end}\"", code.quote(at + 1, last - 1));
    Some(code.error_over(at, last, message).write(text))
}
