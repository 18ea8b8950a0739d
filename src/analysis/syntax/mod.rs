//! Puts a syntax error into plain words.

mod brackets;
mod characters;
mod foreign;
mod loops;

use rhai::{LexError, ParseError, ParseErrorType};

use super::code::Code;
use super::tokens::Kind;
use super::unresolved::variables;
use crate::base::{Diagnostic, Source};
use crate::tr;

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
    parser(&source.text).map_err(|error| explain(source, &error, &|text| parser(text).is_ok()))
}

fn explain(source: &Source, error: &ParseError, parses: &dyn Fn(&str) -> bool) -> Diagnostic {
    let code = &Code::of(source);
    let at = code.index_at(error.position());
    let kind = error.err_type();
    too_big(code, at, kind)
        .or_else(|| semicolon(code, at, kind))
        .or_else(|| foreign::on_line_of(code, at))
        .or_else(|| open_text(code, at, kind))
        .or_else(|| brackets::diagnose(code, at, parses))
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
fn semicolon(code: &Code, at: usize, kind: &ParseErrorType) -> Option<Diagnostic> {
    let last = at.checked_sub(1)?;
    let is_missing = matches!(kind, ParseErrorType::MissingToken(token, _) if token == ";");
    if !is_missing || code.line_of(last) == code.line_of(at) || !code.indices().contains(&at) {
        return None;
    }
    let message = tr!("This line needs a `;` at its end.");
    Some(code.error(last, message).insert(code.span(last).end, ";"))
}

fn open_text(code: &Code, at: usize, kind: &ParseErrorType) -> Option<Diagnostic> {
    let is_open = |at: &usize| {
        let text = code.text(*at);
        text.starts_with('"') && (text.len() == 1 || !text.ends_with('"')) || text == "'"
    };
    let is_unterminated = matches!(kind, ParseErrorType::BadInput(LexError::UnterminatedString));
    let open = code.line_mates(at).find(is_open).or(is_unterminated.then_some(at))?;
    let message = tr!("A text on this line has no closing quote.");
    let hint = tr!("A text starts and ends with the same quote, like `\"alive\"`.");
    Some(code.error(open, message).with_hint(hint))
}

fn by_kind(code: &Code, at: usize, kind: &ParseErrorType) -> Diagnostic {
    use ParseErrorType::*;
    let here = |message| code.error(at, message);
    match kind {
        MissingToken(token, _) => missing(code, at, token),
        BadInput(error) => bad_input(code, at, error),
        Reserved(word) if word.starts_with(char::is_alphabetic) => reserved(code, at, word),
        FnMissingName | VariableExpected | PropertyExpected if is_word(code, at) => {
            reserved(code, at, code.text(at))
        }
        FnMissingName | VariableExpected | PropertyExpected => here(tr!("A name is missing here."))
            .with_hint(tr!("A name starts with a letter, and has only letters, digits and `_`.")),
        FnMissingParams(name) => here(tr!("A function needs round brackets after its name."))
            .with_hint(tr!("Write `{code}`", code = format!("fn {name}() {{"))),
        FnMissingBody(_) => missing(code, at, "{"),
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
        AssignmentToConstant(_) => variables::constant(code, at),
        AssignmentToInvalidLHS(_) => here(tr!("Only a variable or a field can stand left of `=`."))
            .with_hint(tr!("To compare two values, write `==`.")),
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
            here(tr!("A case of a `switch` must be a plain number or text."))
                .with_hint(tr!("To compare with a variable or a constant, use `if`."))
        }
        ExprExpected(_) => here(tr!("A value or a condition is missing here.")),
        _ => unexpected(code, at),
    }
}

fn is_word(code: &Code, at: usize) -> bool {
    code.is(at, Kind::Keyword) || code.is(at, Kind::Name)
}

fn reserved(code: &Code, at: usize, word: &str) -> Diagnostic {
    let message = tr!("Rhai keeps the word `{word}` for itself, so it cannot be a name.", word);
    let hint = tr!("Choose another name, such as `{name}`.", name = format!("my_{word}"));
    code.error(at, message).with_hint(hint)
}

fn missing(code: &Code, at: usize, token: &str) -> Diagnostic {
    let here = |message| code.error(at, message);
    let gap = code.span(at.saturating_sub(1)).end;
    match (token, code.text(at)) {
        (_, "") => unexpected(code, at),
        ("{" | ")", "=") => assignment_in_condition(code, at),
        ("{", ";") => here(tr!("No `;` belongs between a condition and its block."))
            .write("")
            .certain_if(code.text(at + 1) == "{"),
        ("{", _)
            if code.before(at) == "else"
                && code.line_mates(at).any(|i| i > at && code.text(i) == "{") =>
        {
            here(tr!("A second condition needs `else if`.")).insert(gap, " if")
        }
        ("{", _) => here(tr!("A block between `{` and `}` is missing here.")).with_hint(tr!(
            "Rhai needs the braces even around a single line: `if x > 3 { return; }`"
        )),
        (":", "=") => here(tr!("In an object, a `:` stands between a name and its value."))
            .edit(gap..code.span(at).end, ":"),
        (")", ",") => here(tr!("Round brackets hold only one value.")).with_hint(tr!(
            "Keep two values in a list, `[x, y]`, or in an object, `#{ x: x, y: y }`."
        )),
        ("," | ")", _)
            if is_word(code, at)
                && code.enclosing(at).is_some_and(|open| is_parameter(code, open, at)) =>
        {
            reserved(code, at, code.text(at))
        }
        (",", _) if code.ends_value(at) || code.is(at, Kind::Open) => {
            let last = at.saturating_sub(1);
            code.error(last, tr!("A `,` is missing after this."))
                .insert(gap, ",")
                .certain_if(code.line_of(last) != code.line_of(at))
        }
        (";" | ",", _) => unexpected(code, at),
        _ => here(tr!("Rhai expects `{token}` here.", token)),
    }
}

/// Whether the token stands where a function's parameter should.
fn is_parameter(code: &Code, open: usize, at: usize) -> bool {
    code.reads(open.wrapping_sub(2), &["fn", "NAME", "("]) && matches!(code.before(at), "(" | ",")
}

fn assignment_in_condition(code: &Code, at: usize) -> Diagnostic {
    code.error(at, tr!("One `=` stores a value; comparing needs `==`.")).write("==")
}

fn bad_input(code: &Code, at: usize, error: &LexError) -> Diagnostic {
    let here = |message| code.error(at, message);
    match error {
        LexError::ImproperSymbol(symbol, _) if symbol == "=" => assignment_in_condition(code, at),
        LexError::MalformedEscapeSequence(_) => {
            here(tr!("A `\\` in a text starts a special sign, and Rhai does not know this one."))
                .with_hint(tr!("For the backslash itself, write two of them."))
        }
        LexError::MalformedNumber(_) => here(tr!("Rhai cannot read this number."))
            .with_hint(tr!("Numbers look like `12` or `0.5`, and have at most 18 digits.")),
        _ => unexpected(code, at),
    }
}

fn unexpected(code: &Code, at: usize) -> Diagnostic {
    let here = |message| code.error(at, message);
    let text: String = code.text(at).chars().take(30).collect();
    if text.is_empty() {
        let message = tr!("The script ends in the middle of something.");
        return code.error(at.saturating_sub(1), message);
    }
    if code.is(at, Kind::Stray) && !text.chars().all(|c| c.escape_debug().len() == 1 || c == '\\') {
        return here(tr!("There is an invisible character here.")).write("");
    }
    if text == "else" {
        return here(tr!("This `else` has no `if` in front of it.")).with_hint(tr!(
            "An `else` comes straight after the `}` of its `if`, with no `;` in between."
        ));
    }
    let previous = at.wrapping_sub(1);
    if code.is(previous, Kind::Number)
        && code.is(at, Kind::Name)
        && code.span(previous).end == code.span(at).start
    {
        let message = tr!("A name cannot start with a digit, and multiplying needs a `*`.");
        return code.error_over(previous, at, message);
    }
    if code.is(previous, Kind::Symbol) && matches!(text.as_str(), ";" | ")" | "}" | "]") {
        let message = tr!("A value is missing after `{symbol}`.", symbol = code.before(at));
        return code.error(previous, message);
    }
    let hint = tr!("Look just before it: is a `;`, a `,`, an operator or a bracket missing?");
    here(tr!("Rhai does not expect `{text}` here.", text)).with_hint(hint)
}
