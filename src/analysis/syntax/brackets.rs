//! Finds the bracket that was never closed, which is seldom where the parser gives up.

use crate::analysis::code::Code;
use crate::analysis::tokens::Kind;
use crate::base::Diagnostic;
use crate::tr;

/// The diagnostic for unbalanced brackets that explain a syntax error at the token `failed`.
pub fn diagnose(code: &Code, failed: usize, parses: &dyn Fn(&str) -> bool) -> Option<Diagnostic> {
    let is_lonely = |at: &usize, kind| code.is(*at, kind) && code.partner(*at).is_none();
    if let Some(open) = (0..failed).rfind(|at| is_lonely(at, Kind::Open)) {
        return match code.text(open) {
            "(" | "[" => open_bracket(code, open, failed),
            _ => open_brace(code, open, failed, parses),
        };
    }
    let close = Some(failed).filter(|at| is_lonely(at, Kind::Close))?;
    let message = tr!("This `{bracket}` closes nothing.", bracket = code.text(close));
    let hint = tr!("Remove it, or add the opening bracket that belongs to it.");
    Some(code.error(close, message).with_hint(hint))
}

fn never_closed(code: &Code, open: usize) -> Diagnostic {
    let message = tr!("This `{bracket}` is never closed.", bracket = code.text(open));
    code.error(open, message)
}

/// With a `}` missing, the braces around it pair up wrongly. The indentation shows what was meant.
fn open_brace(
    code: &Code,
    lonely: usize,
    failed: usize,
    parses: &dyn Fn(&str) -> bool,
) -> Option<Diagnostic> {
    let gives_up_here =
        matches!(code.text(failed), "" | "fn" | "private" | "else" | ";" | ")" | "]");
    if !gives_up_here && code.text(lonely) != "${" {
        return None;
    }
    let closes_too_far_left = |close: &usize| {
        let opener = code.partner(*close).filter(|_| code.text(*close) == "}");
        opener
            .is_some_and(|opener| code.indent(*close).len() < code.indent(head(code, opener)).len())
    };
    let misfit = (lonely..failed).find(closes_too_far_left);
    let open = misfit.and_then(|close| code.partner(close)).unwrap_or(lonely);
    let last = code.end_of_indented(head(code, open));
    let line = code.line_of(last);
    let diagnostic = never_closed(code, open);
    if code.text(open) != "{" || code.line_of(open) == line {
        return Some(diagnostic.with_hint(tr!("Add the `}` that belongs to it.")));
    }
    let closing = format!("\n{}}}", code.indent(head(code, open)));
    let hint = tr!("Add a `}` on a new line after line {line}.", line);
    let diagnostic = diagnostic.insert(code.line(line).end, closing).with_hint(hint);
    let parses = parses(&diagnostic.mended(&code.source.text));
    Some(diagnostic.certain_if(parses))
}

/// The word that a block belongs to, which is on an earlier line if its condition is long.
fn head(code: &Code, open: usize) -> usize {
    let is_head =
        |at: &usize| code.is(*at, Kind::Keyword) || matches!(code.text(*at), ";" | "{" | "}");
    let word = (open.saturating_sub(100)..open).rev().find(is_head);
    word.filter(|at| matches!(code.text(*at), "if" | "while" | "in" | "fn")).unwrap_or(open)
}

fn open_bracket(code: &Code, open: usize, failed: usize) -> Option<Diagnostic> {
    let ends_here = matches!(code.text(failed), "" | ";" | "{" | "}" | ")" | "]");
    if !ends_here && !code.starts_statement(failed) {
        return None;
    }
    let closing = if code.text(open) == "(" { ")" } else { "]" };
    let diagnostic = never_closed(code, open);
    Some(if code.line_of(open) == code.line_of(failed - 1) {
        // With another bracket inside, there is more than one place where it may belong.
        let is_alone = !(open + 1..failed).any(|at| code.text(at) == code.text(open));
        diagnostic
            .insert(code.span(failed - 1).end, closing)
            .certain_if(is_alone && code.text(failed) == ";")
    } else {
        diagnostic.with_hint(tr!("Add the `{bracket}` that belongs to it.", bracket = closing))
    })
}
