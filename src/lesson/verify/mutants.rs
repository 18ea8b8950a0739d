//! The mutation operators: small changes to a script, of the kinds that students get wrong.
//!
//! They work on tokens and know little grammar. Whoever runs a mutant drops it if it does not parse.

use std::ops::Range;

use crate::analysis::Code;
use crate::analysis::tokens::Kind;

/// An operator or a word, and what is put in its place.
const REPLACEMENTS: [(&str, &[&str]); 25] = [
    ("<", &["<=", ">"]),
    ("<=", &["<", "==", ">="]),
    (">", &[">=", "<"]),
    (">=", &[">", "==", "<="]),
    ("==", &["!="]),
    ("!=", &["=="]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("!", &[""]),
    ("+", &["-"]),
    ("-", &["+"]),
    ("*", &["+"]),
    ("/", &["*"]),
    ("%", &["/"]),
    ("+=", &["-=", "="]),
    ("-=", &["+=", "="]),
    ("*=", &["+="]),
    ("..", &["..="]),
    ("..=", &[".."]),
    ("true", &["false"]),
    ("false", &["true"]),
    ("min", &["max"]),
    ("max", &["min"]),
    ("continue", &["break"]),
    ("break", &["continue"]),
];

/// Names for the two directions, which are easily taken for each other.
const AXES: [(&str, &str); 4] = [("x", "y"), ("dx", "dy"), ("width", "height"), ("left", "top")];

/// One change to a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Mutant {
    pub span: Range<usize>,
    pub replacement: String,
}

impl Mutant {
    pub fn new(span: Range<usize>, replacement: impl Into<String>) -> Self {
        Self { span, replacement: replacement.into() }
    }

    pub fn apply(&self, script: &str) -> String {
        [&script[..self.span.start], &self.replacement, &script[self.span.end..]].concat()
    }

    /// The first changed line. Unlike a line number, it outlasts edits elsewhere in the script.
    pub fn name(&self, script: &str) -> String {
        let start = script[..self.span.start].rfind('\n').map_or(0, |at| at + 1);
        self.apply(script)[start..].lines().next().unwrap_or_default().trim().to_owned()
    }
}

/// All mutants that need nothing but the script's text.
pub(super) fn of_text(code: &Code) -> Vec<Mutant> {
    let at_token = |at| {
        let others = [number(code, at), other_axis(code, at), swaps(code, at), drops(code, at)];
        operator(code, at).into_iter().chain(others.into_iter().flatten())
    };
    code.indices().flat_map(at_token).collect()
}

fn operator(code: &Code, at: usize) -> Vec<Mutant> {
    let found = REPLACEMENTS.iter().find(|(text, _)| *text == code.text(at));
    let replacements = found.filter(|_| !code.is(at, Kind::Text)).map_or(&[][..], |it| it.1);
    replacements.iter().map(|text| Mutant::new(code.span(at), *text)).collect()
}

fn number(code: &Code, at: usize) -> Vec<Mutant> {
    let text =
        if code.is(at, Kind::Number) { code.text(at).replace('_', "") } else { return vec![] };
    let others = match (text.parse::<u32>().map(u64::from), text.parse::<f64>()) {
        (Ok(0), _) => vec!["1".to_owned()],
        (Ok(whole), _) => vec![(whole + 1).to_string(), (whole - 1).to_string()],
        (_, Ok(decimal)) => vec![format!("{:?}", if decimal == 0.0 { 1.0 } else { decimal * 2.0 })],
        _ => Vec::new(),
    };
    others.into_iter().map(|other| Mutant::new(code.span(at), other)).collect()
}

/// `x` where `y` belongs, in one place.
fn other_axis(code: &Code, at: usize) -> Vec<Mutant> {
    let name = code.text(at);
    let mut both_ways = AXES.iter().flat_map(|&(across, down)| [(across, down), (down, across)]);
    let twin = both_ways.find(|(one, _)| *one == name && code.is(at, Kind::Name)).map(|it| it.1);
    let exists =
        |twin: &&str| code.before(at) == "." || code.indices().any(|it| code.text(it) == *twin);
    twin.filter(exists).map(|twin| Mutant::new(code.span(at), twin)).into_iter().collect()
}

/// Neighbours in a call, a list or an object that are about x and about y change places.
fn swaps(code: &Code, open: usize) -> Vec<Mutant> {
    if !code.is(open, Kind::Open) || matches!(code.text(open), "{" | "${") {
        return Vec::new();
    }
    // In an object the values change places, and the names stay.
    let skipped = if code.text(open) == "#{" { 2 } else { 0 };
    let has = |(first, last): (usize, usize), name| (first..=last).any(|at| code.text(at) == name);
    let swap = |pair: &[(usize, usize)]| {
        AXES.iter().find(|(across, down)| has(pair[0], *across) && has(pair[1], *down))?;
        let [one, other] =
            [pair[0], pair[1]].map(|(first, last)| code.spans(first + skipped, last));
        let text = &code.source.text;
        let between = text.get(one.end..other.start)?;
        let swapped = [&text[other.clone()], between, &text[one.clone()]].concat();
        Some(Mutant::new(one.start..other.end, swapped))
    };
    code.items(open).windows(2).filter_map(swap).collect()
}

/// Each statement of a block, or arm of a `switch`, becomes a comment.
fn drops(code: &Code, open: usize) -> Vec<Mutant> {
    let is_block = code.is(open, Kind::Open) && code.text(open) == "{";
    let Some(close) = code.partner(open).filter(|_| is_block) else { return Vec::new() };
    let (mut mutants, mut first, mut at) = (Vec::new(), open + 1, open + 1);
    while at < close {
        let last = code.partner(at).unwrap_or(at).max(at);
        let ends_a_block = code.text(at) == "{"
            && matches!(code.text(first), "if" | "for" | "while" | "loop" | "switch")
            && code.text(last + 1) != "else";
        let is_separator = code.is(at, Kind::Symbol) && matches!(code.text(at), ";" | ",");
        if ends_a_block || is_separator || last + 1 == close {
            // Without its variable a script stops with an error, which proves nothing.
            if !matches!(code.text(first), "let" | "const" | ";") {
                let comment = format!("/* {} */", code.quote(first, last));
                mutants.push(Mutant::new(code.spans(first, last), comment));
            }
            first = last + 1;
        }
        at = last + 1;
    }
    mutants
}

/// Each variable that is read, with the fields and calls after it: `x`, `enemy.hp`,
/// `cells.len()`. A constant can stand in for these.
pub(super) fn operands(code: &Code) -> Vec<Range<usize>> {
    let operand = |first: usize| {
        let is_variable = code.is(first, Kind::Name)
            && !matches!(code.before(first), "." | "?.")
            && code.text(first).chars().any(char::is_lowercase);
        code.function_around(first).filter(|_| is_variable)?;
        let mut last = first;
        loop {
            last = match code.text(last + 1) {
                _ if code.is(last + 1, Kind::Text) => break,
                "." | "?." => last + 2,
                "(" | "[" => code.partner(last + 1)?,
                _ => break,
            };
        }
        let is_statement = code.starts_statement(first) && code.text(last + 1) == ";";
        (!is_statement).then(|| code.spans(first, last))
    };
    code.indices().filter_map(operand).collect()
}

/// Each statement in turn is added to each of the named functions that is given the `game`.
pub(super) fn insertions(code: &Code, functions: &[&str], statements: &[String]) -> Vec<Mutant> {
    let takes_the_game = |at: &usize| {
        code.text(*at) == "fn"
            && functions.contains(&code.text(at + 1))
            && code.item_texts(at + 2).contains(&"game")
    };
    let bodies = code.top_level().filter(takes_the_game).filter_map(|at| code.body_of(at));
    let into = |body: Range<usize>| {
        let end = code.span(body.start).end;
        statements.iter().map(move |statement| Mutant::new(end..end, format!(" {statement}")))
    };
    bodies.flat_map(into).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Source;

    fn names(script: &str, make: impl Fn(&Code) -> Vec<Mutant>) -> Vec<String> {
        let source = Source::new("test.rhai", script);
        make(&Code::of(&source)).iter().map(|mutant| mutant.name(script)).collect()
    }

    #[track_caller]
    fn check(script: &str, wanted: &[&str]) {
        assert_eq!(names(script, of_text), wanted);
    }

    #[test]
    fn operators_and_numbers_change() {
        check("a < 0", &["a <= 0", "a > 0", "a < 1"]);
        check("!a && 0.5", &["a && 0.5", "!a || 0.5", "!a && 1.0"]);
        check("`${a}+${b}` // 1 + 1", &[]);
    }

    #[test]
    fn x_and_y_are_taken_for_each_other() {
        check("f(p.x, y)", &["f(y, p.x)", "f(p.y, y)", "f(p.x, x)"]);
        check("#{ x: a, y: b }", &["#{ x: b, y: a }", "#{ y: a, y: b }", "#{ x: a, x: b }"]);
        check("f(x)", &[]);
    }

    #[test]
    fn each_statement_is_dropped() {
        check(
            "{ let a = b; if a { f(a, b); } else { } g() }",
            &[
                "{ let a = b; /* if a { f(a, b); } else { } */ g() }",
                "{ let a = b; if a { f(a, b); } else { } /* g() */ }",
                "{ let a = b; if a { /* f(a, b); */ } else { } g() }",
            ],
        );
        check(
            "switch a { b => c, _ => d }",
            &["switch a { /* b => c, */ _ => d }", "switch a { b => c, /* _ => d */ }"],
        );
    }

    #[test]
    fn operands_end_with_their_last_field_or_call() {
        let source = Source::new("test.rhai", "fn f() { g(a[i].hp.abs() + MOST); }");
        let found = operands(&Code::of(&source)).into_iter().map(|span| &source.text[span]);
        assert_eq!(found.collect::<Vec<_>>(), ["f()", "a[i].hp.abs()", "i"]);
    }

    #[test]
    fn only_offered_functions_with_the_game_get_an_extra_statement() {
        let script = "fn a(game) {}\nfn b(game) {}\nfn c(x) {}";
        let extra = |code: &Code| insertions(code, &["a", "c"], &["s();".to_owned()]);
        assert_eq!(names(script, extra), ["fn a(game) { s();}"]);
    }
}
