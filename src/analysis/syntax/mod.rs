//! Puts a syntax error into plain words.
//!
//! The parser often gives up far from the mistake. So habits and slips propose edits, and the one
//! that gets the parser on is the explanation. Only if none does is the parser's own error told.

mod brackets;
mod characters;
mod foreign;
mod loops;
mod omissions;
pub mod operators;
mod quotes;
mod repairs;
mod trial;

use rhai::{LexError, ParseError, ParseErrorType};

use super::code::Code;
use super::scope;
use super::tokens::Kind;
use super::unresolved::variables;
use crate::base::{Diagnostic, Source};
use crate::tr;
use trial::{Parser, Progress, Trial};

/// In bytes. It bounds the time that parsing takes.
pub const MAX_FILE_LENGTH: usize = 200_000;

/// Runs a parser on a file, and explains its error.
pub fn parse<T>(
    source: &Source,
    parser: impl Fn(&str) -> Result<T, ParseError>,
) -> Result<T, Diagnostic> {
    if source.text.len() > MAX_FILE_LENGTH {
        let message = tr!(
            "This file is too long for a script, which can have {most} bytes.",
            most = MAX_FILE_LENGTH
        );
        return Err(Diagnostic::in_file(&source.name, message));
    }
    let error_in = |text: &str| parser(text).err().map(|error| error.position());
    parser(&source.text).map_err(|error| explain(source, &error, &error_in))
}

fn explain(source: &Source, error: &ParseError, parser: Parser) -> Diagnostic {
    let (code, trial) = (&Code::of(source), &Trial::new(&source.text, error.position(), parser));
    let (at, kind) = (code.index_at(error.position()), error.err_type());
    let wants = |wanted| matches!(kind, ParseErrorType::MissingToken(token, _) if token == wanted);
    let wants_block = wants("{") || matches!(kind, ParseErrorType::FnMissingBody(_));
    let is_unterminated = matches!(kind, ParseErrorType::BadInput(LexError::UnterminatedString));
    let on_line_before = || {
        let last = at.checked_sub(1).filter(|_| code.starts_line(at))?;
        foreign::on_line_of(code, last).find(|it| it.suggestion.is_some() && trial.helps(it))
    };
    let repaired = || {
        let is_balanced = !code.indices().any(|at| brackets::is_lonely(code, at));
        let least = if is_balanced { Progress::PastTheLine } else { Progress::ToTheEnd };
        trial.best(repairs::near(code, at, wants_block), least)
    };
    too_big(code, at, kind)
        .or_else(|| quotes::open_comment(code))
        .or_else(|| quotes::open_back_ticks(code, at, trial))
        .or_else(on_line_before)
        .or_else(|| semicolon(code, at).filter(|it| wants(";") && trial.helps(it)))
        .or_else(|| foreign::on_line_of(code, at).find(|it| trial.helps(it)))
        .or_else(|| quotes::open_text(code, at, is_unterminated, trial))
        .or_else(|| unfinished_condition(code, at).filter(|_| wants_block))
        .or_else(|| brackets::mended(code, at, trial))
        .or_else(repaired)
        .or_else(|| brackets::diagnose(code, at, trial))
        .or_else(|| loops::misshapen(code, at))
        .unwrap_or_else(|| by_kind(code, at, kind))
        .located(code.source)
}

fn too_big(code: &Code, at: usize, kind: &ParseErrorType) -> Option<Diagnostic> {
    let (message, hint) = match kind {
        ParseErrorType::ExprTooDeep => (
            tr!("This code is nested too deeply, or one calculation in it is too long."),
            tr!("Give its parts names with `let`, or move them into functions."),
        ),
        ParseErrorType::TooManyFunctions => {
            (tr!("This file has too many functions."), tr!("Split it into several files."))
        }
        ParseErrorType::ForbiddenVariable(_) => (
            tr!("There are too many variables in one place."),
            tr!("Keep values that belong together in a list or an object."),
        ),
        _ => return None,
    };
    Some(code.error(at, message).with_hint(hint))
}

/// The parser notices a missing `;` on the next line, but it belongs on the one before.
fn semicolon(code: &Code, at: usize) -> Option<Diagnostic> {
    let last = at.checked_sub(1).filter(|_| {
        code.starts_line(at) && code.indices().contains(&at) && !code.is(at, Kind::Close)
    })?;
    // No `;` can stand before these, so a `}` is missing.
    if code.text(at) == "else"
        || matches!(code.text(at), "fn" | "private") && code.enclosing(at).is_some()
    {
        return None;
    }
    // With a `;`, one of two results would only be thrown away.
    let is_bare = |first: usize| {
        code.is_literal(first)
            || code.is(first, Kind::Open)
            || scope::has(code, first, code.text(first))
    };
    let first = code.line_mates(last).start;
    let is_calculation =
        code.is_statement(first) && code.is_value((first, last)) && code.end_of_chain(first) < last;
    let is_last_result = is_bare(at) && code.text(code.skip(at)) == "}";
    let leftover = if code.is_statement(first) && is_bare(first) && code.skip(first) == at {
        Some(first)
    } else {
        (is_calculation && is_last_result).then_some(at)
    };
    if let Some(leftover) = leftover {
        let message = tr!(
            "Only the last line of a function is its result, so there can be just one such line."
        );
        let hint = tr!(
            "Remove this line if it is left over. If it is the result, make it the only one at the end."
        );
        return Some(code.error_over(leftover, code.skip(leftover) - 1, message).with_hint(hint));
    }
    let message = tr!("This line needs a `;` at its end.");
    Some(code.error(last, message).insert(code.span(last).end, ";"))
}

/// In `if x && { … }`, the parser takes the block for the rest of the condition.
fn unfinished_condition(code: &Code, at: usize) -> Option<Diagnostic> {
    let open = code.partner(at.checked_sub(1)?).filter(|open| code.text(*open) == "{")?;
    let last = open.checked_sub(1)?;
    let hint =
        tr!("Write it behind the `{symbol}`, or remove the `{symbol}`.", symbol = code.text(last));
    code.is(last, Kind::Symbol)
        .then(|| code.error(last, tr!("A value or a condition is missing here.")).with_hint(hint))
}

fn by_kind(code: &Code, at: usize, kind: &ParseErrorType) -> Diagnostic {
    use ParseErrorType::*;
    let here = |message| code.error(at, message);
    match kind {
        _ if code.is_literal(at)
            && code.enclosing(at).is_some_and(|open| is_parameter(code, open, at)) =>
        {
            here(tr!("The first line of a function has names between its brackets, and no values."))
                .with_hint(tr!(
                    "Put the name back. The values come from where the function is called."
                ))
        }
        MissingToken(..) | VariableExpected if has_letters(code, at) => with_letters(code, at),
        MissingToken(token, _) => missing(code, at, token),
        BadInput(error) => bad_input(code, at, error),
        Reserved(word) if word.starts_with(char::is_alphabetic) => reserved(code, at, word),
        PropertyExpected if is_in_object(code, at) && code.before(at) != "." => unnamed(code, at),
        FnMissingName | VariableExpected | PropertyExpected if code.is_word(at) => {
            reserved(code, at, code.text(at))
        }
        FnMissingName | VariableExpected | PropertyExpected => here(tr!("A name is missing here."))
            .with_hint(tr!("A name starts with a letter, and has only letters, digits and `_`.")),
        FnMissingParams(name) => here(tr!("A function needs round brackets after its name."))
            .with_hint(tr!("Write `{code}`", code = format!("fn {name}() {{"))),
        FnMissingBody(_) => missing(code, at, "{"),
        WrongFnDefinition if (0..at).any(|other| code.reads(other, &["fn", code.text(at + 1)])) => {
            here(tr!(
                "There is already a function `{name}` in this file.",
                name = code.text(at + 1)
            ))
            .with_hint(tr!("Remove this second first line, and the `}` that belongs to it."))
        }
        WrongFnDefinition => here(tr!("A function cannot stand inside another function or block."))
            .with_hint(tr!("Move it out, below the `}` of the function around it.")),
        FnDuplicatedDefinition(name, _) => {
            here(tr!("There is already a function `{name}` in this file.", name))
                .with_hint(tr!("Keep one of the two, or give this one another name."))
        }
        FnDuplicatedParam(_, name) | DuplicatedProperty(name) | DuplicatedVariable(name) => {
            here(tr!("The name `{name}` is there twice.", name))
                .with_hint(tr!("Keep one of the two, or give this one another name."))
        }
        AssignmentToConstant(name) if !name.is_empty() => variables::constant(code, at),
        AssignmentToConstant(_) | AssignmentToInvalidLHS(_) => {
            here(tr!("Only a variable or a field can stand left of `=`."))
                .with_hint(tr!("To compare two values, write `==`."))
        }
        LoopBreak => here(tr!("`{word}` works only inside a loop.", word = code.text(at)))
            .with_hint(tr!("To leave a function, write `return;`.")),
        WrongSwitchDefaultCase | WrongSwitchCaseCondition | WrongSwitchIntegerCase => here(tr!(
            "The cases of this `switch` are in the wrong order."
        ))
        .with_hint(tr!("Single values come first, then ranges, and a plain `_` comes last.")),
        MismatchedType(..) | MalformedIndexExpr(_) => here(tr!(
            "This kind of value does not fit here."
        ))
        .with_hint(tr!("A condition is `true` or `false`, a loop needs a list or a range, and a \
                 place in a list is a whole number.")),
        ExprExpected(what) if what.contains("literal") => {
            here(tr!("A case of a `switch` must be a plain number or text.")).with_hint(tr!(
                "A text needs double quotes. To compare with a variable or a constant, use `if`."
            ))
        }
        ExprExpected(_) if code.reads(at.wrapping_sub(2), &["else", "if"]) => here(tr!(
            "A value or a condition is missing here."
        ))
        .with_hint(tr!("Write a condition behind the `if`, or just `else` for all other cases.")),
        ExprExpected(_) => here(tr!("A value or a condition is missing here."))
            .with_hint(tr!("Write it in front of the `{`, as in `if count > 3 {`.")),
        _ => unexpected(code, at),
    }
}

fn is_in_object(code: &Code, at: usize) -> bool {
    code.enclosing(at).is_some_and(|open| code.text(open) == "#{")
}

fn unnamed(code: &Code, at: usize) -> Diagnostic {
    let hint = match code.text(at) {
        "[" if code.before(at) == "," => tr!(
            "Rows that belong together stand in one more pair of brackets: `name: [[1, 1], [1, 1]]`"
        ),
        _ => tr!("Write a name and a `:` in front of each, as in `#{ x: 1, y: 2 }`."),
    };
    code.error(at, tr!("Each value in an object needs a name.")).with_hint(hint)
}

fn reserved(code: &Code, at: usize, word: &str) -> Diagnostic {
    let message = tr!("Rhai keeps the word `{word}` for itself, so it cannot be a name.", word);
    let hint = tr!("Choose another name, such as `{name}`.", name = format!("my_{word}"));
    code.error(at, message).with_hint(hint)
}

fn missing(code: &Code, at: usize, token: &str) -> Diagnostic {
    let here = |message| code.error(at, message);
    match (token, code.text(at)) {
        (_, "") => unexpected(code, at),
        (_, "let") if is_in_object(code, at) => unnamed(code, at),
        (_, "=>")
            if !operators::is_in_switch(code, at)
                || code.enclosing(at).is_some_and(|open| code.before(open) == "switch") =>
        {
            here(tr!("A `=>` belongs only in a `switch`, and that needs a value to look at."))
                .with_hint(tr!(
                    "Write the cases like this: `switch key { \"a\" => 1, \"b\" => 2, _ => 0 }`"
                ))
        }
        ("{", _) if !code.starts_line(at) && code.block_of(at).is_some() => here(tr!(
            "The condition is over here, but more follows before its `{`."
        ))
        .with_hint(tr!("Is a comparison such as `==` missing, or an `&&` (and) or an `||` (or)?")),
        ("{", _) => here(tr!("A block between `{` and `}` is missing here.")).with_hint(tr!(
            "Rhai needs the braces even around a single line: `if x > 3 { return; }`"
        )),
        (":", _) if is_in_object(code, at) => unnamed(code, at),
        (")", ",") => here(tr!("Round brackets hold only one value.")).with_hint(tr!(
            "Keep two values in a list, `[x, y]`, or in an object, `#{ x: x, y: y }`."
        )),
        (";", ",") if code.text(code.line_mates(at).start) == "let" => here(tr!(
            "A variable holds only one value."
        ))
        .with_hint(tr!("Keep two values in a list, `[x, y]`, or in an object, `#{ x: x, y: y }`.")),
        (";", ",") if code.line_mates(at).any(|at| code.text(at) == "return") => here(tr!(
            "A function gives only one value."
        ))
        .with_hint(tr!("Keep two values in a list, `[x, y]`, or in an object, `#{ x: x, y: y }`.")),
        ("," | ")", _)
            if code.is_word(at)
                && code.enclosing(at).is_some_and(|open| is_parameter(code, open, at)) =>
        {
            reserved(code, at, code.text(at))
        }
        (";" | "," | ")" | "]", _) => unexpected(code, at),
        _ => here(tr!("Rhai expects `{token}` here.", token)).with_hint(tr!(
            "Look just before it: is a `;`, a `,`, an operator or a bracket missing?"
        )),
    }
}

/// Whether the token stands where a function's parameter should.
fn is_parameter(code: &Code, open: usize, at: usize) -> bool {
    code.reads(open.wrapping_sub(2), &["fn", "NAME", "("]) && matches!(code.before(at), "(" | ",")
}

fn bad_input(code: &Code, at: usize, error: &LexError) -> Diagnostic {
    let here = |message| code.error(at, message);
    match error {
        LexError::MalformedEscapeSequence(_) => {
            here(tr!("A `\\` in a text starts a special sign, and Rhai does not know this one."))
                .with_hint(tr!("For the backslash itself, write two of them."))
        }
        _ if has_letters(code, at) => with_letters(code, at),
        LexError::MalformedNumber(_) => here(tr!("Rhai cannot read this number."))
            .with_hint(tr!("Numbers look like `12` or `0.5`, and have at most 18 digits.")),
        _ => unexpected(code, at),
    }
}

/// `600px` and `2nd`.
fn has_letters(code: &Code, at: usize) -> bool {
    code.is(at, Kind::Number) && code.text(at).ends_with(char::is_alphabetic)
}

fn with_letters(code: &Code, at: usize) -> Diagnostic {
    let message = tr!("`{word}` is neither a number nor a name.", word = code.text(at));
    code.error(at, message)
        .with_hint(tr!("A number has only digits, and a name starts with a letter."))
}

fn unexpected(code: &Code, at: usize) -> Diagnostic {
    let here = |message| code.error(at, message);
    let text: String = code.text(at).chars().take(30).collect();
    if text.is_empty() {
        let message = tr!("The script ends in the middle of something.");
        return code.error(at.saturating_sub(1), message);
    }
    if text == "else"
        && code.partner(at.wrapping_sub(1)).is_some_and(|open| code.before(open) == "else")
    {
        return here(tr!("Nothing can follow a plain `else`, because that takes all other cases."))
            .with_hint(tr!(
                "Move the plain `else` to the end, or give it a condition with `else if`."
            ));
    }
    if text == "else" {
        return here(tr!("This `else` has no `if` in front of it.")).with_hint(tr!(
            "An `else` comes straight after the `}` of its `if`, with no `;` in between."
        ));
    }
    let previous = at.wrapping_sub(1);
    if code.text(previous) == "%" && code.is(at.wrapping_sub(2), Kind::Number) {
        let message = tr!("`%` gives the rest of a division. A percentage is just its number.");
        return code.error(previous, message).edit(code.span(previous), "").certain_if(false);
    }
    if code.is(previous, Kind::Symbol) && matches!(text.as_str(), ";" | "," | ")" | "}" | "]") {
        let message = tr!("A value is missing after `{symbol}`.", symbol = code.before(at));
        let hint = tr!(
            "Write it behind the `{symbol}`, or remove the `{symbol}`.",
            symbol = code.before(at)
        );
        return code.error(previous, message).with_hint(hint);
    }
    let hint = tr!("Look just before it: is a `;`, a `,`, an operator or a bracket missing?");
    here(tr!("Rhai does not expect `{text}` here.", text)).with_hint(hint)
}
