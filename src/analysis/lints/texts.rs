//! Texts that were meant to be values, or to have values in them.

use super::arguments::NUMBERS;
use crate::analysis::code::Code;
use crate::analysis::scope;
use crate::analysis::symbols::Symbols;
use crate::analysis::tokens::Kind;
use crate::base::Diagnostic;
use crate::tr;

/// What other languages, and slips, put around a value in a text.
const GAPS: [(&str, &str); 10] = [
    ("${", "}"),
    ("$ {", "}"),
    ("{$", "}"),
    ("$(", ")"),
    ("€{", "}"),
    ("§{", "}"),
    ("#{", "}"),
    ("&{", "}"),
    ("{", "}"),
    ("$", ""),
];

/// `"Wave ${n}"`, `` `Wave {n}` `` and the like.
pub fn placeholder(code: &Code, at: usize, _: &Symbols) -> Option<Diagnostic> {
    let text = code.text(at);
    let quoted = code.inside_quotes(at).filter(|text| !text.contains(['`', '\\']));
    let is_template = code.is(at, Kind::Text) && !text.starts_with(['"', '\'', '#']);
    if quoted.is_none() && !is_template || !text.contains(['{', '$']) || code.text(at + 1) == "." {
        return None;
    }
    let variables = scope::visible(code, at);
    let is_value = |name: &str| variables.iter().any(|it| name.split('.').next() == Some(it.name));
    let (mut rest, mut mended, mut found) = (quoted.unwrap_or(text), String::new(), None);
    while let Some(letter) = rest.chars().next() {
        let gap = GAPS.iter().find_map(|(open, close)| {
            let inside = rest.strip_prefix(open).filter(|_| !mended.ends_with('\\'))?;
            let is_part =
                |c: char| c.is_alphanumeric() || c == '_' || c == '.' && !close.is_empty();
            let (name, after) =
                inside.split_at(inside.find(|c| !is_part(c)).unwrap_or(inside.len()));
            if *open == "${" && quoted.is_some() && inside.starts_with(char::is_alphabetic) {
                return inside.split_once('}').map(|(value, after)| (*open, value, after));
            }
            Some((*open, name, after.strip_prefix(close).filter(|_| is_value(name))?))
        });
        if let Some((open, value, after)) = gap {
            mended += &format!("${{{value}}}");
            (rest, found) = (after, Some(open));
        } else {
            mended.push(letter);
            rest = &rest[letter.len_utf8()..];
        }
    }
    let message = match found? {
        "${" => tr!("`${…}` puts a value into a text only between back-ticks."),
        _ => tr!("A text with values in it stands in back-ticks, with `${…}` around each value."),
    };
    Some(code.error(at, message).write(if quoted.is_some() {
        format!("`{mended}`")
    } else {
        mended
    }))
}

/// `game.energy -= "COST"` and `count += "1"`.
pub fn quoted_value(code: &Code, at: usize, known: &Symbols) -> Option<Diagnostic> {
    let text = code.inside_quotes(at)?;
    let is_operator = |at| matches!(code.text(at), "-" | "-=" | "*" | "*=" | "/" | "/=");
    let is_calculated = is_operator(at.wrapping_sub(1)) || is_operator(at + 1);
    let is_whole = matches!(code.text(at + 1), ";" | "{" | "}" | ")" | "&&" | "||");
    let is_number = text.parse::<i64>().is_ok();
    let is_counter = || {
        let made = scope::find(code, at, code.text(at.wrapping_sub(2)));
        made.is_some_and(|it| code.reads(it.at + 1, &["=", "0", ";"]))
    };
    let is_in_place_of_number = || {
        let call = code.call_around(at)?;
        let place = code.items(call + 1).iter().position(|item| *item == (at, at))?;
        let entry =
            known.entries_of(code.receiver(call)).find(|it| it.name() == code.text(call))?;
        Some(NUMBERS.contains(entry.parameters()?.get(place)?) && scope::has(code, at, text))
    };
    let is_unused_variable = || {
        let made = scope::find(code, at, text)
            .filter(|it| it.origin == scope::Origin::Let && it.scope.len() < scope::MAX_TOKENS);
        made.is_some_and(|it| {
            scope::mentions(code, text, it.scope).is_empty()
                && code.text(it.at + 2).starts_with('`')
        })
    };
    let is_meant = match code.before(at) {
        "(" | "," if is_in_place_of_number() == Some(true) => true,
        "(" | "if" if is_unused_variable() => true,
        _ if is_calculated => {
            is_number
                || scope::has(code, at, text)
                || known.readable(code.source).any(|it| it == text)
        }
        "+=" if is_number => is_whole && is_counter(),
        "=" | "+=" | "<" | ">" | "<=" | ">=" => {
            is_whole && text.contains('_') && known.readable(code.source).any(|it| it == text)
        }
        _ => false,
    };
    let message =
        || tr!("The quotes make this a text. The value `{text}` is written without them.", text);
    is_meant.then(|| code.error(at, message()).write(text))
}
