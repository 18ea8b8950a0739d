//! Finds the bracket that is missing or too many, which is seldom where the parser gives up.

use super::trial::{Progress, Trial};
use crate::analysis::code::Code;
use crate::analysis::tokens::Kind;
use crate::base::Diagnostic;
use crate::tr;

/// How far back from the error a bracket is looked for.
const MAX_TOKENS: usize = 400;

pub fn is_lonely(code: &Code, at: usize) -> bool {
    (code.is(at, Kind::Open) || code.is(at, Kind::Close)) && code.partner(at).is_none()
}

/// An edit to one bracket with which the whole file parses.
pub fn mended(code: &Code, failed: usize, trial: &Trial) -> Option<Diagnostic> {
    let near = failed.saturating_sub(MAX_TOKENS)..failed;
    let candidates = (near.filter_map(|open| unclosed_on_its_line(code, open)))
        .chain(other_shape(code, failed))
        .chain(
            (failed.saturating_sub(MAX_TOKENS)..failed)
                .filter_map(|open| unclosed_rows(code, open)),
        )
        .chain(unclosed_before(code, failed))
        .chain(extra_brace(code, failed));
    trial.best(candidates, Progress::ToTheEnd)
}

/// The diagnostic for unbalanced brackets that explain a syntax error at the token `failed`.
pub fn diagnose(code: &Code, failed: usize, trial: &Trial) -> Option<Diagnostic> {
    if let Some(open) = (0..failed).rfind(|at| code.is(*at, Kind::Open) && is_lonely(code, *at)) {
        return match code.text(open) {
            "(" | "[" => open_bracket(code, open, failed, trial),
            _ => open_brace(code, open, failed, trial),
        };
    }
    let close = Some(failed).filter(|at| code.is(*at, Kind::Close) && is_lonely(code, *at))?;
    let hint = tr!("Remove it, or add the opening bracket that belongs to it.");
    let problem = closes_nothing(code, close).with_hint(hint);
    let removed = problem
        .clone()
        .write("")
        .certain_if(code.text(close) == "}" || code.before(close) == code.text(close));
    Some(if trial.parses(&removed) { removed } else { problem })
}

fn never_closed(code: &Code, open: usize) -> Diagnostic {
    code.error(open, tr!("This `{bracket}` is never closed.", bracket = code.text(open)))
}

fn closes_nothing(code: &Code, close: usize) -> Diagnostic {
    code.error(close, tr!("This `{bracket}` closes nothing.", bracket = code.text(close)))
}

fn closer(code: &Code, open: usize) -> &'static str {
    match code.text(open) {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

/// Closes a bracket behind the token `last`, or where the values of its call seem to end.
fn closed_after(code: &Code, open: usize, last: usize) -> Diagnostic {
    let closing = closer(code, open);
    let text = if closing == "}" && code.text(open) != "${" { " }" } else { closing };
    let is_logic = |at: &usize| code.is_comparison(*at) || matches!(code.text(*at), "&&" | "||");
    let has_logic = code.level(open + 1..last).any(|at| is_logic(&at));
    let is_call = code.call_around(open + 1).is_some() && code.text(open + 1) != "|";
    // The values of a call in a condition seldom have a comparison, or the same call, among them.
    let is_whole_line =
        code.text(last + 1) == ";" && code.starts_statement(code.start_of_chain(open));
    let ends_values = |at: &usize| is_logic(at) || code.reads(*at, &["+", code.before(open), "("]);
    let early = code
        .level(open + 2..last)
        .find(ends_values)
        .filter(|_| closing == ")" && is_call && !is_whole_line);
    let problem = never_closed(code, open)
        .insert(code.gap(early.unwrap_or(last + 1)).start, text)
        .certain_if(early.is_none());
    let has = |sign| code.level(open + 1..last).any(|at| code.text(at) == sign);
    if !is_call && has("&&") && has("||") {
        let hint = tr!("Add the `{bracket}` that belongs to it.", bracket = closing);
        return problem.with_hint(hint).certain_if(false);
    }
    // With another bracket inside, there is more than one place where it may belong.
    let is_plain = |at| {
        code.text(at) != code.text(open)
            && (is_call || code.text(open) != "(" || has_logic || !code.is(at, Kind::Symbol))
    };
    problem.certain_if((open + 1..=last).all(is_plain))
}

/// A bracket with more behind it on its line, which the next line is not indented for.
fn unclosed_on_its_line(code: &Code, open: usize) -> Option<Diagnostic> {
    let next = code.line_mates(open).end;
    let last = next.checked_sub(1).filter(|last| code.is(open, Kind::Open) && *last > open)?;
    if code.partner(open).is_some_and(|close| close < next)
        || code.indent(next).len() > code.indent(open).len()
    {
        return None;
    }
    let is_row_start = |at: &usize| code.reads(*at, &[",", "["]) && code.is(at - 1, Kind::Number);
    let end = match (open + 1..last).find(is_row_start).filter(|_| code.text(open) == "[") {
        Some(comma) => comma - 1,
        None => last - usize::from(code.text(open) != "{" && matches!(code.text(last), "," | ";")),
    };
    let is_ended = code.ends_value(end) || matches!(code.text(end), ";" | "}");
    (is_ended && !matches!(code.text(open), "(" | "${")).then(|| closed_after(code, open, end))
}

/// A `[` that ends its line, with no `]` behind the lines that are indented for it.
fn unclosed_rows(code: &Code, open: usize) -> Option<Diagnostic> {
    let last =
        (code.text(open) == "[" && code.ends_line(open)).then(|| code.end_of_indented(open))?;
    let line = code.line_of(last);
    let hint = tr!("Add `],` on a new line after line {line}.", line);
    let problem = never_closed(code, open).with_hint(hint);
    (last > open && code.text(last + 1) != "]")
        .then(|| problem.insert(code.line(line).end, format!("\n{}],", code.indent(open))))
}

fn unclosed_before(code: &Code, failed: usize) -> Option<Diagnostic> {
    let open = code.enclosing(failed).filter(|open| code.text(*open) != "{")?;
    let problem = closed_after(code, open, failed - 1);
    if code.line_of(open) == code.line_of(failed - 1) {
        return Some(problem);
    }
    let (bracket, line) = (closer(code, open), code.line_of(failed - 1));
    let hint = tr!("Add a `{bracket}` at the end of line {line}.", bracket, line);
    (code.text(open) == "(").then(|| problem.with_hint(hint))
}

/// `f(x]`.
fn other_shape(code: &Code, failed: usize) -> Option<Diagnostic> {
    let open = code.enclosing(failed).filter(|_| code.is(failed, Kind::Close))?;
    let (wrong, right) = (code.text(failed), closer(code, open));
    let message = tr!(
        "A `{open}` is closed with `{right}`, not with `{wrong}`.",
        open = code.text(open),
        right,
        wrong
    );
    Some(code.error(failed, message).write(right))
}

/// With a `}` too many, the parser only notices the last. The indentation shows which it is.
fn extra_brace(code: &Code, failed: usize) -> Option<Diagnostic> {
    if code.text(failed) != "}" || !is_lonely(code, failed) {
        return None;
    }
    let function = (0..failed).rfind(|at| code.text(*at) == "fn")?;
    let closes_too_far_right = |close: &usize| {
        let open = code.partner(*close).filter(|open| code.text(*open) == "{");
        open.is_some_and(|open| code.indent(*close).len() > code.indent(head(code, open)).len())
    };
    let end = code.body_of(function).map(|body| body.end).filter(|end| end + 1 < failed);
    let close = (function..failed).find(closes_too_far_right).or(end)?;
    let line = code.line_of(code.partner(close)?);
    let message = tr!("This `}` closes the `{` of line {line} too early.", line);
    let hint = tr!("Remove it, or add the opening bracket that belongs to it.");
    Some(code.error(close, message).write("").with_hint(hint).certain_if(false))
}

/// With a `}` missing, the braces around it pair up wrongly. The indentation shows what was meant.
fn open_brace(code: &Code, lonely: usize, failed: usize, trial: &Trial) -> Option<Diagnostic> {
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
    let misfit = (lonely..failed).find(closes_too_far_left).and_then(|close| code.partner(close));
    let before_else = code.enclosing(failed).filter(|_| code.text(failed) == "else");
    let open = before_else.or(misfit).unwrap_or(lonely);
    let last = match before_else {
        Some(_) => failed - 1,
        None => code.end_of_indented(head(code, open)),
    };
    let line = code.line_of(last);
    let diagnostic = never_closed(code, open);
    if code.text(open) == "${" || code.line_of(open) == line {
        return Some(diagnostic.with_hint(tr!("Add the `}` that belongs to it.")));
    }
    // Where a function's lines start at the margin, the indentation shows nothing.
    let is_cut_short = code.enclosing(open).is_none()
        && last + 1 < failed
        && !matches!(code.text(last + 1), "fn" | "private" | "const");
    if is_cut_short {
        let block = (last + 1..failed).find(|at| code.text(*at) == "{");
        return Some(diagnostic.with_hint(match block {
            Some(block) => tr!(
                "Each `{` needs a `}` of its own. Has the one in line {line} got one?",
                line = code.line_of(block)
            ),
            None => tr!("Add the `}` that belongs to it."),
        }));
    }
    let closing = format!("\n{}}}", code.indent(head(code, open)));
    let hint = tr!("Add a `}` on a new line after line {line}.", line);
    let diagnostic = diagnostic.insert(code.line(line).end, closing).with_hint(hint);
    let parses = trial.parses(&diagnostic);
    Some(diagnostic.certain_if(parses))
}

/// The word that a block belongs to, which is on an earlier line if its condition is long.
fn head(code: &Code, open: usize) -> usize {
    code.head(open).unwrap_or(open)
}

fn open_bracket(code: &Code, open: usize, failed: usize, trial: &Trial) -> Option<Diagnostic> {
    let ends_here = matches!(code.text(failed), "" | ";" | "{" | "}" | ")" | "]");
    if !ends_here && !code.starts_statement(failed) {
        return None;
    }
    let hint = tr!("Add the `{bracket}` that belongs to it.", bracket = closer(code, open));
    let closed = unclosed_before(code, failed).filter(|closed| trial.helps(closed));
    Some(closed.unwrap_or_else(|| never_closed(code, open).with_hint(hint)))
}
