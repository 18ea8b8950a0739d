//! Habits from JavaScript, Python, Java and C that do not parse as Rhai.
//!
//! Each function asks whether its habit starts at one token. They are only asked about a line
//! that has a syntax error.

use super::{characters, loops};
use crate::analysis::code::{Code, instead, no_such_word};
use crate::analysis::tokens::{KEYWORDS, Kind};
use crate::base::Diagnostic;
use crate::base::spelling::nearest;
use crate::tr;

type Matcher = fn(&Code, usize) -> Option<Diagnostic>;

const MATCHERS: [Matcher; 16] = [
    characters::diagnose,
    function,
    variable,
    typed_parameter,
    loops::diagnose,
    colon_block,
    foreign_word,
    foreign_symbol,
    counting,
    arrow_function,
    lambda,
    map_without_hash,
    question_mark,
    either_value,
    foreign_statement,
    misspelt_keyword,
];

const TYPES: [&str; 12] = [
    "int", "float", "double", "bool", "boolean", "char", "long", "string", "String", "void",
    "number", "auto",
];

/// Words that other languages have in the place of Rhai's.
const WORDS: [(&str, &str); 10] = [
    ("and", "&&"),
    ("or", "||"),
    ("AND", "&&"),
    ("OR", "||"),
    ("is", "=="),
    ("mod", "%"),
    ("elif", "else if"),
    ("elseif", "else if"),
    ("elsif", "else if"),
    ("raise", "throw"),
];

const SYMBOLS: [(&str, &str); 5] =
    [("===", "=="), ("!==", "!="), ("<>", "!="), (":=", "="), ("->", ".")];

/// The first habit on the line of this token.
pub fn on_line_of(code: &Code, index: usize) -> Option<Diagnostic> {
    const MAX_TOKENS: usize = 300;
    let mates = code.line_mates(index);
    let near = mates.start.max(index.saturating_sub(MAX_TOKENS))..mates.end;
    near.take(2 * MAX_TOKENS).find_map(|at| MATCHERS.iter().find_map(|matcher| matcher(code, at)))
}

/// The last of the words such as `public static int` that start here.
fn declaration(code: &Code, at: usize, more: &[&str]) -> Option<usize> {
    let is_part = |at: &usize| {
        let word = code.text(*at);
        TYPES.contains(&word)
            || more.contains(&word)
            || ["public", "static", "final"].contains(&word)
    };
    let is_name = |at: &usize| matches!(code.text(at + 1), "(" | "=" | ";");
    let last = (at..at + 4)
        .take_while(|at| is_part(at) && !is_name(at))
        .last()
        .filter(|_| code.starts_statement(at))?;
    Some(if code.reads(last + 1, &["[", "]"]) { last + 2 } else { last })
}

fn function(code: &Code, at: usize) -> Option<Diagnostic> {
    let last = declaration(code, at, &["function", "def", "func", "fun", "Fn", "pub", "fn"])?;
    if !code.reads(last + 1, &["NAME", "("]) || code.quote(at, last) == "fn" {
        return None;
    }
    let message =
        tr!("A function starts with `fn` in Rhai, not with `{word}`.", word = code.quote(at, last));
    let diagnostic = code.error_over(at, last, message).write("fn");
    let typed = code.items(last + 2).into_iter().filter(|(first, last)| first + 1 == *last);
    let diagnostic = typed.fold(diagnostic, |diagnostic, (first, name)| {
        diagnostic.edit(code.span(first).start..code.span(name).start, "")
    });
    Some(with_braces(code, at, diagnostic))
}

fn variable(code: &Code, at: usize) -> Option<Diagnostic> {
    if code.reads(at, &["let", "mut", "NAME"]) {
        return Some(instead(code, at, at + 1, "let"));
    }
    let last = declaration(code, at, &["var", "val", "local"])?;
    let is_declared = code.is(last + 1, Kind::Name) && matches!(code.text(last + 2), "=" | ";");
    let word = code.quote(at, last);
    let message = tr!("A variable starts with `let` in Rhai, not with `{word}`.", word);
    is_declared.then(|| code.error_over(at, last, message).write("let"))
}

/// `fn f(int x)`, `fn f(x: int)`, `let x: int` and `fn f() -> int`.
fn typed_parameter(code: &Code, at: usize) -> Option<Diagnostic> {
    let diagnostic =
        |span| Diagnostic::spanning(span, tr!("Rhai needs no types in front of or after a name."));
    if code.reads(at, &["let", "NAME", ":", "NAME"]) {
        return Some(diagnostic(code.spans(at + 2, at + 3)).write(""));
    }
    let close = code.partner(at + 2).filter(|_| code.reads(at, &["fn", "NAME", "("]))?;
    let type_of = |(first, last): (usize, usize)| {
        if code.reads(first, &["NAME", ":", "NAME"]) {
            Some(code.spans(first + 1, last))
        } else {
            let is_typed = TYPES.contains(&code.text(first)) && first < last;
            is_typed.then(|| code.span(first).start..code.span(last).start)
        }
    };
    let mut types: Vec<_> = code.items(at + 2).into_iter().filter_map(type_of).collect();
    if code.reads(close + 1, &["->", "NAME"]) {
        types.push(code.span(close).end..code.span(close + 2).end);
    }
    let diagnostic = diagnostic(types.first()?.clone());
    Some(types.into_iter().fold(diagnostic, |diagnostic, span| diagnostic.edit(span, "")))
}

/// Turns Python's colon and the lines indented below it into a block, if the line has one.
pub fn with_braces(code: &Code, at: usize, diagnostic: Diagnostic) -> Diagnostic {
    let colon = code.line_mates(at).end.wrapping_sub(1);
    if code.text(colon) != ":" {
        return diagnostic;
    }
    let end = code.line(code.line_of(code.end_of_indented(at))).end;
    diagnostic.edit(code.span(colon), " {").insert(end, format!("\n{}}}", code.indent(at)))
}

fn colon_block(code: &Code, at: usize) -> Option<Diagnostic> {
    let colon = code.line_mates(at).end.wrapping_sub(1);
    let opens_block = matches!(code.text(at), "if" | "else" | "for" | "while" | "loop" | "fn");
    let message = || tr!("A block stands between `{` and `}` in Rhai, not after a colon.");
    (opens_block && code.text(colon) == ":")
        .then(|| with_braces(code, at, code.error(colon, message())))
}

fn foreign_word(code: &Code, at: usize) -> Option<Diagnostic> {
    let follows_value = code.ends_value(at.wrapping_sub(1));
    match code.text(at) {
        "null" | "nil" if code.before(at) != "let" => Some(instead(code, at, at, "()")),
        "is" if code.text(at + 1) == "not" => Some(instead(code, at, at + 1, "!=")),
        "not" if code.text(at + 1) == "in" => Some(instead(code, at, at + 1, "!in")),
        "not" if code.is(at + 1, Kind::Name) => Some(negation(code, at)),
        word => {
            let (_, right) = WORDS.iter().find(|(wrong, _)| *wrong == word)?;
            let fits = if right.starts_with(char::is_alphabetic) {
                code.starts_statement(at) && code.text(at + 1) != "="
            } else {
                follows_value
            };
            fits.then(|| with_braces(code, at, instead(code, at, at, right)))
        }
    }
}

/// `not a == b` means `!(a == b)`.
fn negation(code: &Code, at: usize) -> Diagnostic {
    let (mut next, mut needs_brackets) = (at + 1, false);
    let ends = ["", "{", ";", ",", ":", ")", "]", "}", "&&", "||", "and", "or"];
    while !ends.contains(&code.text(next)) {
        needs_brackets |=
            code.text(next) == "in" || code.is(next, Kind::Symbol) && code.text(next) != ".";
        next = code.partner(next).unwrap_or(next) + 1;
    }
    let operand = code.quote(at + 1, next - 1);
    let text = if needs_brackets { format!("!({operand})") } else { format!("!{operand}") };
    let message = tr!("Rhai writes `{right}`, not `{wrong}`.", right = "!", wrong = "not");
    code.error(at, message).edit(code.spans(at, next - 1), text)
}

fn foreign_symbol(code: &Code, at: usize) -> Option<Diagnostic> {
    if code.reads(at, &["=", "<"]) {
        return Some(instead(code, at, at + 1, "<="));
    }
    if code.text(at) == "=>" && matches!(code.text(code.line_mates(at).start), "if" | "while") {
        let is_comparison = code.enclosing(at).is_none_or(|open| code.text(open) == "{");
        return is_comparison.then(|| instead(code, at, at, ">="));
    }
    let (_, right) = SYMBOLS.iter().find(|(wrong, _)| *wrong == code.text(at))?;
    Some(instead(code, at, at, right))
}

/// `x++` and `--x`.
fn counting(code: &Code, at: usize) -> Option<Diagnostic> {
    let sign = code.text(at).strip_prefix(['+', '-']).filter(|sign| matches!(*sign, "+" | "-"))?;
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
    let stands_alone = code.starts_statement(first) && matches!(code.text(last + 1), ";" | "}");
    let diagnostic = code.error(at, message).certain_if(stands_alone);
    Some(diagnostic.edit(code.spans(first, last), format!("{counter} {sign}= 1")))
}

fn closure_syntax(code: &Code, first: usize, last: usize, parameters: &str) -> Diagnostic {
    let message = tr!("A function without a name lists its parameters between two `|` in Rhai.");
    code.error_over(first, last, message).write(format!("|{parameters}|"))
}

/// `e => …`, `(a, b) => …` and `function (e) {`.
fn arrow_function(code: &Code, at: usize) -> Option<Diagnostic> {
    if code.reads(at, &["function", "("]) {
        let parameters = code.item_texts(at + 1).join(", ");
        return Some(closure_syntax(code, at, code.partner(at + 1)?, &parameters));
    }
    let (last, parameters) = match code.text(at) {
        "(" => (code.partner(at)?, code.item_texts(at).join(", ")),
        name => (at, name.to_owned()),
    };
    let is_arrow = code.text(last + 1) == "=>" && matches!(code.before(at), "(" | "=");
    (is_arrow && !code.reads(at.wrapping_sub(2), &["if", "("]))
        .then(|| closure_syntax(code, at, last + 1, &parameters))
}

fn lambda(code: &Code, at: usize) -> Option<Diagnostic> {
    let mut rest = (at..code.line_mates(at).end).filter(|_| code.text(at) == "lambda");
    let colon = rest.find(|colon| code.text(*colon) == ":")?;
    Some(closure_syntax(code, at, colon, code.quote(at + 1, colon - 1)))
}

/// Asked about the first key, which may be on the line after the brace.
fn map_without_hash(code: &Code, at: usize) -> Option<Diagnostic> {
    let is_key = code.is(at, Kind::Name) || code.is(at, Kind::Text);
    let message = || tr!("An object starts with `#{` in Rhai; a plain `{` starts a block of code.");
    (is_key && code.before(at) == "{" && code.text(at + 1) == ":" && code.text(at) != "default")
        .then(|| code.error(at - 1, message()).write("#{"))
}

/// `a ? b : c`.
fn question_mark(code: &Code, at: usize) -> Option<Diagnostic> {
    let mut rest = (at..code.line_mates(at).end).filter(|_| code.text(at) == "?");
    let colon = rest.find(|colon| code.text(*colon) == ":")?;
    let end = rest.find(|end| code.text(*end) == ";").unwrap_or(code.line_mates(at).end);
    let first = code.line_mates(at).start;
    let opener = (first..at).rev().find(|at| matches!(code.text(*at), "=" | "return"));
    let start = opener.map_or(first, |opener| opener + 1);
    let (condition, yes) = (code.quote(start, at.checked_sub(1)?), code.quote(at + 1, colon - 1));
    let text = format!("if {condition} {{ {yes} }} else {{ {} }}", code.quote(colon + 1, end - 1));
    let message = tr!("Rhai has no `? :`; an `if` can choose between two values.");
    Some(code.error(at, message).edit(code.spans(start, end - 1), text).certain_if(false))
}

/// `n == 2 || 3`.
fn either_value(code: &Code, at: usize) -> Option<Diagnostic> {
    let is_plain = |at: usize| code.is(at, Kind::Number) || code.inside_quotes(at).is_some();
    let last = at.checked_sub(3).filter(|_| code.text(at) == "||")?;
    if code.text(last + 1) != "=="
        || !is_plain(at + 1)
        || !matches!(code.text(at + 2), "{" | ")" | "||" | "&&" | ";" | "}")
    {
        return None;
    }
    let text = format!("{} == {}", code.quote(code.start_of_chain(last), last), code.text(at + 1));
    Some(code.error(at + 1, tr!("Each side of `||` needs a whole comparison.")).write(text))
}

/// Statements that Rhai has no word-for-word twin of.
fn foreign_statement(code: &Code, at: usize) -> Option<Diagnostic> {
    let hint = match code.text(at) {
        "case" | "match" if code.starts_statement(at) && code.text(at + 1) != "=" => {
            tr!("Write the cases like this: `switch key { \"a\" => 1, \"b\" => 2, _ => 0 }`")
        }
        "class" | "struct" | "new" if code.is(at + 1, Kind::Name) => {
            tr!("Keep values together in an object, such as `#{ x: 1, y: 2 }`.")
        }
        "import" | "from" | "require" | "include" | "use" if code.starts_statement(at) => {
            tr!("Leave this line out. The functions of the other files are there already.")
        }
        "eval" => tr!("Write the code itself, and not a text that holds it."),
        "global" if code.is(at + 1, Kind::Name) => {
            tr!("Keep a value that changes in the game: name it in `fn fields()`.")
        }
        "then" if code.ends_value(at.wrapping_sub(1)) => {
            tr!("Put the lines that belong to the `if` between `{` and `}`.")
        }
        _ => return None,
    };
    Some(no_such_word(code, at, hint))
}

/// `retrun x` or `If x`.
fn misspelt_keyword(code: &Code, at: usize) -> Option<Diagnostic> {
    let word = code.text(at);
    let is_followed = code.line_mates(at).contains(&(at + 1))
        && (code.ends_value(at + 1) || matches!(code.text(at + 1), "{" | "if"));
    if !code.is(at, Kind::Name) || !code.starts_statement(at) || !is_followed {
        return None;
    }
    let guess = nearest(word, KEYWORDS)?;
    Some(instead(code, at, at, guess.name).certain_if(guess.is_certain))
}
