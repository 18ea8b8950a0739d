//! Variables and constants that do not exist, or cannot be used as they are.

use crate::analysis::code::{Code, instead, no_such_word};
use crate::analysis::symbols::Symbols;
use crate::analysis::tokens::Kind;
use crate::base::Diagnostic;
use crate::base::spelling::nearest;
use crate::tr;

const FOREIGN_VALUES: [(&str, &str); 8] = [
    ("True", "true"),
    ("False", "false"),
    ("TRUE", "true"),
    ("FALSE", "false"),
    ("None", "()"),
    ("NULL", "()"),
    ("undefined", "()"),
    ("nullptr", "()"),
];

pub fn unknown_variable<'a>(code: &Code<'a>, at: usize, known: &Symbols<'a>) -> Diagnostic {
    if let Some(diagnostic) = foreign(code, at).or_else(|| out_of_reach(code, at, known)) {
        return diagnostic;
    }
    let name = code.text(at);
    let diagnostic = code.error(at, tr!("There is no variable `{name}` here.", name));
    let nearby = variables_before(code, at);
    let is_field = known.properties_of("game").chain(own_fields(known)).any(|it| it == name);
    if known.states.iter().flatten().any(|state| *state == name) {
        diagnostic.write(format!("\"{name}\""))
    } else if nearby.contains(&name) {
        diagnostic.with_hint(tr!(
            "A variable ends at the `}` of the block it was made in. Move its `let` up, \
             out of that block."
        ))
    } else if is_field && nearby.contains(&"game") {
        diagnostic.write(format!("game.{name}")).certain_if(false)
    } else if let Some(guess) =
        nearest(name, nearby.iter().copied().chain(known.readable(code.source)))
    {
        diagnostic.guess(&guess)
    } else if code.starts_statement(at) && code.text(at + 1) == "=" {
        let is_outermost = code.enclosing(at)
            == code.function_around(at).and_then(|f| Some(code.body_of(f)?.start));
        diagnostic.write(format!("let {name}")).certain_if(is_outermost)
    } else if matches!(name, "game" | "view") {
        diagnostic.with_hint(tr!(
            "A function only knows what it is given. Add `{name}` to its parameters, and \
             pass it in each call.",
            name
        ))
    } else {
        diagnostic.with_hint(tr!(
            "Make it first with `let {name} = …;`. If it is meant as a text, put it in \
             double quotes.",
            name
        ))
    }
}

/// The keys of the maps in every `fn fields()`.
pub fn own_fields<'a>(known: &Symbols<'a>) -> Vec<&'a str> {
    let mut fields = Vec::new();
    for code in &known.files {
        let functions = code.top_level().filter(|at| code.reads(*at, &["fn", "fields"]));
        let bodies = functions.filter_map(|at| code.body_of(at));
        for map in bodies.filter_map(|mut body| body.find(|at| code.text(*at) == "#{")) {
            fields.extend(code.items(map).into_iter().map(|(key, _)| code.text(key)));
        }
    }
    fields
}

fn foreign(code: &Code, at: usize) -> Option<Diagnostic> {
    let name = code.text(at);
    if code.reads(at, &["console", ".", "log"]) {
        Some(instead(code, at, at + 2, "print"))
    } else if code.reads(at, &["System", ".", "out", ".", "NAME"]) {
        Some(instead(code, at, at + 4, "print"))
    } else if matches!(name, "Math" | "math" | "random") && matches!(code.text(at + 1), "." | "::")
    {
        let hint = match (name, code.text(at + 2)) {
            (_, function @ ("abs" | "min" | "max" | "floor" | "round" | "sqrt")) => {
                return Some(instead(code, at, at + 2, function));
            }
            ("random", _) | (_, "random") => {
                tr!("Chance comes from the game: `game.random(1, 6)`, `game.chance(0.25)`, \
                 `game.pick(list)`.")
            }
            _ => tr!(
                "Rhai has `abs`, `min`, `max`, `sqrt`, `floor`, `ceiling`, `round` and `x ** 2`."
            ),
        };
        Some(no_such_word(code, at, hint))
    } else if name == "pass" {
        Some(code.error(at, tr!("A block can be empty in Rhai, and needs no `pass`.")).write(""))
    } else {
        let (_, right) = FOREIGN_VALUES.iter().find(|(wrong, _)| *wrong == name)?;
        Some(instead(code, at, at, right))
    }
}

/// The name exists, but not for this function or this file.
fn out_of_reach(code: &Code, at: usize, known: &Symbols) -> Option<Diagnostic> {
    let name = code.text(at);
    if code.function_around(at).is_some()
        && code.top_level().any(|top| code.reads(top, &["let", name]))
    {
        let message = tr!(
            "A function cannot see `{name}`, because it is a `let` outside all functions.",
            name
        );
        let hint = tr!(
            "If it never changes, write `const {name}`. If it does, name it in `fn fields()` and \
             use `game.{name}`.",
            name
        );
        return Some(code.error(at, message).with_hint(hint));
    }
    let (_, owner) = known
        .constants
        .iter()
        .find(|(constant, owner)| *constant == name && owner.name != code.source.name)?;
    let message = tr!(
        "The constant `{name}` belongs to {file}, and cannot be read here.",
        name,
        file = owner.name
    );
    Some(
        code.error(at, message).with_hint(tr!("Give this file a `const {name}` of its own.", name)),
    )
}

/// The names that the function around this token has made so far.
pub fn variables_before<'a>(code: &Code<'a>, at: usize) -> Vec<&'a str> {
    let function = code.function_around(at);
    let parameters = function.map(|function| code.item_texts(function + 2)).unwrap_or_default();
    let is_made = |index: &usize| {
        code.is(*index, Kind::Name)
            && (matches!(code.before(*index), "let" | "const" | "for" | "|")
                || code.text(index + 1) == "|")
    };
    let made = (function.unwrap_or(0)..at).filter(is_made);
    made.map(|index| code.text(index)).chain(parameters).collect()
}

/// A change to the constant that starts at or before this token.
pub fn constant(code: &Code, at: usize) -> Diagnostic {
    let is_name = |index: &usize| code.is(*index, Kind::Name);
    let first = code.start_of_chain((0..=at).rev().find(is_name).unwrap_or(at));
    let name = code.text(first);
    let diagnostic = code.error(first, tr!("`{name}` is a constant, so it cannot change.", name));
    let body = code.function_around(first).unwrap_or(first)..first;
    match body.rev().find(|index| code.reads(*index, &["const", name])) {
        Some(made) => diagnostic
            .edit(code.span(made), "let")
            .with_hint(tr!("Make it with `let {name}` in place of `const {name}`.", name)),
        None => diagnostic
            .with_hint(tr!("Keep a value that changes in the game: name it in `fn fields()`.")),
    }
}
