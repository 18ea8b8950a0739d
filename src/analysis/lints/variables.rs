//! A `let` or an assignment that does something else than it seems to.

use super::lost_changes::change_at;
use crate::analysis::code::Code;
use crate::analysis::scope::{self, Origin, mentions};
use crate::analysis::symbols::{GIVING_NOTHING, Symbols};

use crate::base::Diagnostic;
use crate::tr;

/// `let count = count + 1;` in an inner block. Asked about the `let`.
pub fn hiding_let(code: &Code, at: usize, _: &Symbols) -> Option<Diagnostic> {
    if !code.reads(at, &["let", "NAME", "="]) {
        return None;
    }
    let inner = scope::binding(code, at + 1).filter(|it| it.scope.len() < scope::MAX_TOKENS)?;
    let name = inner.name;
    let outer = scope::find(code, at, name).filter(|it| {
        it.scope.end > inner.scope.end + 1
            || it.origin == Origin::Let && it.scope.end > inner.scope.end
    })?;
    let uses = mentions(code, name, inner.scope.clone());
    let is_changed = |at: &usize| change_at(code, *at).is_some();
    let is_only_changed = uses
        .iter()
        .all(|at| code.text(at + 1) != "." && is_changed(at) || code.text(at + 2) == "push");
    // A number that never changes and is read afterwards was meant to be counted up here.
    let is_counted = outer.origin == Origin::Let
        && code.reads(outer.at + 2, &["0", ";"])
        && !mentions(code, name, at + 3..inner.scope.start).is_empty()
        && !mentions(code, name, outer.scope.clone()).iter().any(is_changed)
        && !mentions(code, name, inner.scope.end..outer.scope.end).is_empty();
    if !is_only_changed && !is_counted {
        return None;
    }
    let message = tr!(
        "This `let` makes a second `{name}`, which ends at the next `}`. The one of line {line} \
         stays as it is.",
        name,
        line = code.line_of(outer.at)
    );
    let problem = code.error_over(at, at + 1, message);
    Some(if uses.is_empty() || is_counted {
        problem.edit(code.span_and_gap(at), "")
    } else {
        problem.with_hint(tr!("Remove this line, so that the lines below change the first one."))
    })
}

/// `let energy = 9;`, where nothing reads `energy`, and a field of that name was meant.
pub fn let_for_field(code: &Code, at: usize, known: &Symbols) -> Option<Diagnostic> {
    if !code.reads(at, &["let", "NAME", "="]) {
        return None;
    }
    let made = scope::binding(code, at + 1).filter(|it| it.scope.len() < scope::MAX_TOKENS)?;
    let name = made.name;
    if !mentions(code, name, made.scope).is_empty() {
        return None;
    }
    let last = code.end_of_chain(at + 3);
    let is_changed_field = last > at + 3
        && code.is_place(at + 3, last)
        && code.text(last) == name
        && matches!(code.text(last + 1), "+" | "-")
        && code.is_literal(last + 2)
        && code.reads(last + 3, &[";", "}"])
        && matches!(code.block_word(at), "if" | "else");
    let is_game_field = || {
        !code.reads(at + 3, &["game", ".", name, ";"])
            && !matches!(code.text(at + 3), "[" | "0")
            && (matches!(name, "energy" | "max_energy" | "phase") || known.has_own_field(name))
            && scope::has(code, at, "game")
    };
    let field = match is_changed_field {
        true => code.quote(at + 3, last).to_owned(),
        false => is_game_field().then(|| format!("game.{name}"))?,
    };
    let message = tr!("This `let` makes a new variable. `{field}` stays as it is.", field);
    Some(code.error_over(at, at + 1, message).write(field).certain_if(false))
}

/// `let count;` and then `count += 1`. Asked about that second name.
pub fn without_value(code: &Code, at: usize, _: &Symbols) -> Option<Diagnostic> {
    let start = match code.text(at + 1) {
        "+=" | "-=" if code.is_variable(at) && !code.text(at + 2).starts_with(['"', '`']) => "0",
        "." if code.text(at + 2) == "push" && code.is_variable(at) => "[]",
        _ => return None,
    };
    let name = code.text(at);
    let made = scope::find(code, at, name)
        .filter(|it| it.origin == Origin::Let && code.text(it.at + 1) == ";")?;
    let uses = mentions(code, name, made.scope);
    let is_first = uses.first() == Some(&at) && uses.iter().all(|at| code.text(at + 1) != "=");
    let message = tr!("`{name}` gets no value here, so there is nothing to add to later.", name);
    is_first.then(|| code.error(made.at, message).write(format!("{name} = {start}")))
}

/// `list = list.push(1);`. Asked about the `=`.
pub fn stored_change(code: &Code, at: usize, known: &Symbols) -> Option<Diagnostic> {
    let first = code.start_of_chain(at.checked_sub(1).filter(|_| code.text(at) == "=")?);
    let method = code.partner(code.end_of_chain(at + 1))? - 1;
    let name = code.text(method);
    let is_it = (GIVING_NOTHING.contains(&name) || name == "retain")
        && code.is_statement(first)
        && code.receiver(method) == code.quote(first, at - 1)
        && known.callable(code.source).all(|function| function.name != name);
    let message = tr!(
        "`{name}` changes the list itself and does not give it back, so no `=` belongs here.",
        name
    );
    is_it.then(|| code.error(at, message).edit(code.span(first).start..code.span(at + 1).start, ""))
}
