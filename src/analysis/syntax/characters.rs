//! Characters that word processors, chat programs and other languages put into a script.

use crate::analysis::code::Code;
use crate::analysis::tokens::Kind;
use crate::base::Diagnostic;
use crate::tr;

const CURLY_QUOTES: [&str; 2] = ["“”„«»″", "‘’‚‹›´"];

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
        curly_quote(code, at).or_else(|| typeset(code, at)).or_else(|| hash(code, at))
    } else {
        single_quotes(code, at).or_else(|| format_text(code, at))
    }
}

/// One click mends the whole file, because a pasted script is full of them.
fn replace_strays(
    code: &Code,
    diagnostic: Diagnostic,
    is_wrong: impl Fn(&str) -> bool,
    by: &str,
) -> Diagnostic {
    let wrong = code.indices().filter(|at| code.is(*at, Kind::Stray) && is_wrong(code.text(*at)));
    wrong.fold(diagnostic, |diagnostic, at| diagnostic.edit(code.span(at), by))
}

fn curly_quote(code: &Code, at: usize) -> Option<Diagnostic> {
    let family = CURLY_QUOTES.iter().find(|family| family.contains(code.text(at)))?;
    let message = tr!("A text needs straight double quotes, and this quote is a curly one.");
    let diagnostic = code.error(at, message);
    Some(replace_strays(code, diagnostic, |text| family.contains(text), "\""))
}

fn typeset(code: &Code, at: usize) -> Option<Diagnostic> {
    let (sign, plain) = TYPESET.iter().find(|(sign, _)| *sign == code.text(at))?;
    let message = tr!("Rhai writes `{plain}` and does not know `{sign}`.", plain, sign);
    Some(replace_strays(code, code.error(at, message), |text| text == *sign, plain))
}

fn hash(code: &Code, at: usize) -> Option<Diagnostic> {
    if code.reads(at, &["#", "{"]) {
        let message = tr!("An object starts with `#{`, with no space in between.");
        return Some(code.error_over(at, at + 1, message).write("#{"));
    }
    let message = || tr!("A comment starts with `//` in Rhai, not with `#`.");
    (code.text(at) == "#").then(|| code.error(at, message()).write("//"))
}

fn single_quotes(code: &Code, at: usize) -> Option<Diagnostic> {
    let inside = code.text(at).strip_prefix('\'')?.strip_suffix('\'')?;
    let is_one_letter = inside.chars().count() == 1 || inside.starts_with('\\');
    let message = tr!("A text needs double quotes; single quotes are for one letter only.");
    let text = format!("\"{}\"", inside.replace('"', "\\\""));
    (!is_one_letter).then(|| code.error(at, message).write(text))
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
