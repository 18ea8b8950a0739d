//! Habits from JavaScript, Python, Java, C, Scratch and plain speech that do not parse as Rhai.
//!
//! Each function asks whether its habit starts at one token. They are only asked about a line
//! that has a syntax error.

use super::{characters, loops, operators};
use crate::analysis::code::{Code, instead, no_such_word};
use crate::analysis::scope;
use crate::analysis::tokens::{KEYWORDS, Kind};
use crate::base::Diagnostic;
use crate::base::spelling::nearest;
use crate::tr;

type Matcher = fn(&Code, usize) -> Option<Diagnostic>;

const MATCHERS: [Matcher; 25] = [
    characters::diagnose,
    function,
    variable,
    typed_parameter,
    loops::diagnose,
    colon_block,
    block_word,
    foreign_word,
    arrow_function,
    operators::foreign_symbol,
    operators::spaced_symbol,
    operators::two_targets,
    operators::single_equals,
    operators::bars,
    operators::counting,
    lambda,
    map_without_hash,
    question_mark,
    operators::either_value,
    operators::half_comparison,
    operators::whole_division,
    scratch,
    foreign_statement,
    misspelt_keyword,
    unquoted_text,
];

const TYPES: [&str; 12] = [
    "int", "float", "double", "bool", "boolean", "char", "long", "string", "String", "void",
    "number", "auto",
];

/// Rhai's operators, and the words in lower case that other languages have in their place.
const OPERATORS: [(&str, &[&str]); 5] = [
    ("&&", &["and", "und", "et"]),
    ("||", &["or", "oder", "ou", "ll", "ii"]),
    ("==", &["is", "equals", "ist"]),
    ("%", &["mod"]),
    ("*", &["x", "times"]),
];

/// The same for words that start a statement.
const WORDS: [(&str, &[&str]); 9] = [
    ("return", &["result", "give", "output"]),
    ("switch", &["match"]),
    ("else if", &["elif", "elseif", "elsif", "elsef"]),
    ("throw", &["raise"]),
    ("if", &["when", "wenn", "falls", "si"]),
    ("else", &["otherwise", "sonst", "sinon"]),
    ("for", &["für", "pour"]),
    ("while", &["solange"]),
    ("loop", &["forever"]),
];

/// The habits on the line of this token, from left to right.
pub fn on_line_of(code: &Code, index: usize) -> impl Iterator<Item = Diagnostic> {
    const MAX_TOKENS: usize = 300;
    let mates = code.line_mates(index);
    let near = mates.start.max(index.saturating_sub(MAX_TOKENS))..mates.end;
    near.take(2 * MAX_TOKENS)
        .flat_map(move |at| MATCHERS.iter().filter_map(move |matcher| matcher(code, at)))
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
    let last = declaration(
        code,
        at,
        &[
            "function", "def", "func", "fun", "Fn", "FN", "Function", "Def", "funktion",
            "fonction", "define", "pub", "fn",
        ],
    )?;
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
    let last = declaration(code, at, &["var", "Var", "val", "local", "variable"])?;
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

/// `if x then`, `if x: return 1`, and the `end` of such a block.
fn block_word(code: &Code, at: usize) -> Option<Diagnostic> {
    let (word, line) = (code.text(at), code.line_mates(at));
    let message =
        || tr!("A block stands between `{` and `}` in Rhai, and needs no `{word}`.", word);
    if matches!(word, "end" | "endif") && line.len() == 1 && !scope::has(code, at, word) {
        return Some(code.error(at, message()).write(""));
    }
    let is_head = |at: &usize| matches!(code.text(*at), "if" | "else" | "for" | "while");
    let is_start = matches!(word, "then" | "dann" | "alors" | "do" | ":")
        && (code.ends_value(at.wrapping_sub(1)) || code.before(at) == "else");
    let head = (line.start..at)
        .rfind(is_head)
        .filter(|head| is_start && code.enclosing(*head) == code.enclosing(at))?;
    let (problem, start) = (code.error(at, message()), code.gap(at).start..code.span(at).end);
    if code.text(at + 1) == "{" {
        return Some(problem.edit(start, ""));
    }
    if code.text(line.end - 1) == "{" {
        return None;
    }
    let last = if code.ends_line(at) { code.end_of_indented(head) } else { line.end - 1 };
    let (end, closing) = match code.text(last + 1) {
        "end" | "endif" => (code.span(last + 1), "}".to_owned()),
        _ if code.ends_line(at) => (
            code.gap(last + 1).start..code.gap(last + 1).start,
            format!("\n{}}}", code.indent(head)),
        ),
        _ => (code.span(last).end..code.span(last).end, " }".to_owned()),
    };
    Some(problem.edit(start, " {").edit(end, closing))
}

fn foreign_word(code: &Code, at: usize) -> Option<Diagnostic> {
    let follows_value = code.ends_value(at.wrapping_sub(1));
    match code.text(at) {
        "null" | "nil" if code.before(at) != "let" => Some(instead(code, at, at, "()")),
        "is" if code.text(at + 1) == "in" => Some(instead(code, at, at + 1, "in")),
        "if" if code.text(at + 1) == "else" => Some(instead(code, at, at + 1, "else if")),
        "is" if code.text(at + 1) == "not" => Some(instead(code, at, at + 1, "!=")),
        "not" if code.text(at + 1) == "in" => Some(instead(code, at, at + 1, "!in")),
        "not" | "Not" | "NOT" | "nicht" if code.is(at + 1, Kind::Name) => Some(negation(code, at)),
        word => {
            let word = word.to_lowercase();
            let is_operator = follows_value && (word != "x" || joins_factors(code, at));
            let operators = OPERATORS.iter().filter(|_| is_operator);
            let words =
                WORDS.iter().filter(|_| code.starts_statement(at) && code.text(at + 1) != "=");
            let (right, _) =
                operators.chain(words).find(|(_, wrong)| wrong.contains(&word.as_str()))?;
            Some(with_braces(code, at, instead(code, at, at, right)))
        }
    }
}

/// Whether an `x` stands between two values, as in `3 x 4`.
fn joins_factors(code: &Code, at: usize) -> bool {
    !code.starts_line(at) && !code.ends_line(at) && code.ends_value(at + 1)
}

/// `not a == b` means `!(a == b)`.
fn negation(code: &Code, at: usize) -> Diagnostic {
    let (mut next, mut needs_brackets) = (at + 1, false);
    let ends = ["", "{", ";", ",", ":", ")", "]", "}", "&&", "||", "and", "or"];
    while !ends.contains(&code.text(next)) {
        needs_brackets |=
            code.text(next) == "in" || code.is(next, Kind::Symbol) && code.text(next) != ".";
        next = code.skip(next);
    }
    let operand = code.quote(at + 1, next - 1);
    let text = if needs_brackets { format!("!({operand})") } else { format!("!{operand}") };
    let message = tr!("Rhai writes `{right}`, not `{wrong}`.", right = "!", wrong = code.text(at));
    code.error(at, message).edit(code.spans(at, next - 1), text)
}

#[track_caller]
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
    let is_arrow =
        code.text(last + 1) == "=>" || code.text(last + 1) == "->" && !code.touches(last);
    let is_value =
        code.before(at) == "=" || code.before(at) == "(" && code.call_around(at).is_some();
    (is_arrow && is_value).then(|| closure_syntax(code, at, last + 1, &parameters))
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

/// `set x to 3`, `change x by 1` and `add x to list`.
fn scratch(code: &Code, at: usize) -> Option<Diagnostic> {
    let verb = code.text(at).to_lowercase();
    let middle = if verb == "change" { "by" } else { "to" };
    if !matches!(verb.as_str(), "set" | "change" | "add") || !code.starts_statement(at) {
        return None;
    }
    let last = code.end_of_statement(at).min(code.line_mates(at).end - 1);
    let middle = (at + 2..last)
        .find(|at| code.text(*at) == middle || verb == "set" && code.text(*at) == "=")?;
    let (left, right) = (code.quote(at + 1, middle - 1), code.quote(middle + 1, last));
    let text = match verb.as_str() {
        "set" => format!("{left} = {right}"),
        "change" => format!("{left} += {right}"),
        _ if code.is(at + 1, Kind::Number) => format!("{right} += {left}"),
        _ => format!("{right}.push({left})"),
    };
    let end = if code.text(last + 1) == ";" { "" } else { ";" };
    let message = tr!(
        "Rhai has no `{word}`. It changes a value with `=`, `+=` or `push`.",
        word = code.text(at)
    );
    Some(code.error_over(at, last, message).write(text + end))
}

/// `say(Good luck!)`.
fn unquoted_text(code: &Code, at: usize) -> Option<Diagnostic> {
    if !matches!(code.before(at), "(" | "," | "return" | "=" | "{")
        || code.starts_line(at)
        || !code.is(at, Kind::Name)
    {
        return None;
    }
    let is_part = |at: &usize| {
        code.is_word(*at) || code.is(*at, Kind::Number) || matches!(code.text(*at), "!" | "?" | ".")
    };
    let last = (at..code.line_mates(at).end).take_while(is_part).last()?;
    let word = code.text(at);
    let is_capitalised =
        word.starts_with(char::is_uppercase) && !word.chars().skip(1).any(char::is_uppercase);
    let is_text = last > at
        && code.text(at + 1) != "."
        && (is_capitalised || last > at + 1 && (at..last).all(|at| code.is_word(at)))
        && matches!(code.text(last + 1), ")" | "," | ";" | "}")
        && !scope::has(code, at, word);
    let message = tr!("A text stands between double quotes.");
    is_text
        .then(|| code.error_over(at, last, message).write(format!("\"{}\"", code.quote(at, last))))
}

/// Statements that Rhai has no word-for-word twin of.
fn foreign_statement(code: &Code, at: usize) -> Option<Diagnostic> {
    let hint = match code.text(at) {
        "case" if code.starts_statement(at) && code.text(at + 1) != "=" => {
            tr!("Write the cases like this: `switch key { \"a\" => 1, \"b\" => 2, _ => 0 }`")
        }
        "new" if matches!(code.text(at + 1), "ArrayList" | "Array" | "List") => {
            tr!("An empty list is written `[]`.")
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
        "del" | "delete" | "remove" if code.starts_statement(at) && code.is(at + 1, Kind::Name) => {
            tr!("To take an item out of a list, write `list.retain(|other| other != item);`")
        }
        "for" if code.enclosing(at).is_some_and(|open| code.text(open) == "[") => {
            let message = tr!("A loop cannot stand inside the `[ ]` of a list.");
            let hint =
                tr!("Start with `let list = [];`, and `push` each item in a `for` loop below.");
            return Some(code.error(at, message).with_hint(hint));
        }
        _ => return None,
    };
    Some(no_such_word(code, at, hint))
}

/// `retrun x` or `If x`.
fn misspelt_keyword(code: &Code, at: usize) -> Option<Diagnostic> {
    let word = code.text(at);
    let is_followed = code.line_mates(at).contains(&(at + 1))
        && (code.ends_value(at + 1)
            || code.is(at + 1, Kind::Open)
            || matches!(code.text(at + 1), "if" | "If" | "!"));
    let is_capitalised = KEYWORDS.contains(&word.to_lowercase().as_str());
    let is_start = code.starts_statement(at) || code.before(at) == "else";
    if !code.is(at, Kind::Name)
        || !(is_start && is_followed || is_capitalised)
        || scope::has(code, at, word)
    {
        return None;
    }
    // `fi` is as near to `fn` as to `if`, but only `fn` starts a line outside all functions.
    let fits = |keyword: &&str| {
        is_capitalised || *keyword != "in" && (*keyword != "fn" || code.enclosing(at).is_none())
    };
    let guess = nearest(word, KEYWORDS.into_iter().filter(fits))?;
    Some(instead(code, at, at, guess.name).certain_if(guess.is_certain))
}
