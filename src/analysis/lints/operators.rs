//! Code that is Rhai, but means something else than in other languages.

use crate::analysis::code::Code;
use crate::analysis::symbols::Symbols;
use crate::base::Diagnostic;
use crate::tr;

/// `game.phase == "running";` as a statement of its own.
pub fn idle_comparison(code: &Code, at: usize, _: &Symbols) -> Option<Diagnostic> {
    if code.text(at) != "=="
        || code.text(at + 2) != ";"
        || !matches!(code.before(code.start_of_chain(at.checked_sub(1)?)), ";" | "{" | "}")
    {
        return None;
    }
    // The last statement of a block is its result, but nothing asks for the result of a hook.
    let is_in_hook =
        code.function_around(at).is_some_and(|function| code.text(function + 1).starts_with("on_"));
    let message = tr!("`==` only compares, so this line changes nothing.");
    (code.text(at + 3) != "}" || is_in_hook).then(|| code.error(at, message).write("="))
}

/// `"Wave ${n}"`.
pub fn value_in_quotes(code: &Code, at: usize, _: &Symbols) -> Option<Diagnostic> {
    let text = code.inside_quotes(at)?;
    let (name, _) = text.split_once("${")?.1.split_once('}')?;
    let is_name = name.starts_with(char::is_alphabetic) && !text.contains(['`', '\\']);
    let message = tr!("`${…}` puts a value into a text only between back-ticks.");
    is_name.then(|| code.error(at, message).write(format!("`{text}`")))
}

pub fn operator(code: &Code, at: usize, _: &Symbols) -> Option<Diagnostic> {
    match (code.text(at), code.text(at + 1)) {
        ("^", "2") => Some(
            code.error(at, tr!("`^` is no power in Rhai; that is written `**`."))
                .write("**")
                .certain_if(false),
        ),
        ("=", sign @ ("+" | "-")) => {
            let touches = code.span(at).end == code.span(at + 1).start;
            let message =
                tr!("This stores a new value. To change the old one, the sign comes first.");
            let is_swapped = touches && code.span(at + 1).end < code.span(at + 2).start;
            is_swapped.then(|| code.error_over(at, at + 1, message).write(format!("{sign}=")))
        }
        _ => None,
    }
}
