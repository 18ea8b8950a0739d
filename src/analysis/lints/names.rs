//! Hooks, functions, variables and fields that are misspelt or misused.

use std::collections::BTreeSet;

use crate::analysis::code::Code;
use crate::analysis::hooks::HOOKS;
use crate::analysis::reference::{Entry, Variable, split_signature};
use crate::analysis::scope;
use crate::analysis::symbols::{Function, Symbols};
use crate::analysis::tokens::Kind;
use crate::analysis::unresolved::{calls, fields};
use crate::base::Diagnostic;
use crate::base::spelling::{nearest, these_exist};
use crate::tr;

const MAX_UNKNOWN: usize = 500;

/// The tokens of the variables that nothing has made.
pub fn unknown_variables(code: &Code, free: &[Variable], known: &Symbols) -> BTreeSet<usize> {
    let own_functions =
        known.functions.iter().filter(|function| function.source.name == code.source.name);
    let others: BTreeSet<_> =
        known.readable(code.source).chain(own_functions.map(|function| function.name)).collect();
    let unknown = free.iter().filter(|(name, _)| !others.contains(name.as_str()));
    unknown.take(MAX_UNKNOWN).map(|(_, position)| code.index_at(*position)).collect()
}

/// A function that looks like a hook, but that the game would never call.
pub fn hook(code: &Code, at: usize, known: &Symbols) -> Option<Diagnostic> {
    if code.before(at) != "fn" {
        return None;
    }
    let (name, parameters) = (code.text(at), code.item_texts(at + 1));
    let is_defined = |name: &str, count: usize| {
        known.functions.iter().any(|other| other.name == name && other.parameters.len() == count)
    };
    let is_declared = code.source.offers.iter().flatten().any(|it| split_signature(it).0 == name);
    let is_called =
        known.mentions(name) > known.functions.iter().filter(|other| other.name == name).count();
    if is_declared || is_called {
        return None;
    }
    if let Some(hook) = HOOKS.iter().find(|hook| hook.name() == name) {
        let message =
            tr!("The game never calls this `{name}`, because it has the wrong parameters.", name);
        let is_start_of_it =
            hook.signature.starts_with(&format!("{name}({}", parameters.join(", ")));
        let diagnostic =
            code.error(at, message).edit(code.spans(at, code.partner(at + 1)?), hook.signature);
        let fits = HOOKS.iter().any(|hook| hook.name() == name && is_defined(name, hook.arity()));
        return (!fits).then(|| diagnostic.certain_if(is_start_of_it));
    }
    let is_free = |hook: &&Entry| {
        name.starts_with("on") == hook.name().starts_with("on")
            && known.functions.iter().all(|other| other.name != hook.name())
    };
    let guess = nearest(name, HOOKS.iter().filter(is_free).map(|hook| -> &str { hook.name() }));
    let diagnostic =
        code.error(at, tr!("The game never calls `{name}`, because no hook has that name.", name));
    match guess {
        Some(guess) if guess.is_certain || name.starts_with("on") => Some(diagnostic.guess(&guess)),
        _ if name.starts_with("on_") && code.source.offers.is_none() => {
            let mut hooks: Vec<_> = HOOKS.iter().map(Entry::name).collect();
            hooks.retain(|name| name.starts_with("on_"));
            hooks.dedup();
            Some(diagnostic.with_hint(these_exist(hooks)))
        }
        _ => None,
    }
}

pub fn call(code: &Code, at: usize, known: &Symbols) -> Option<Diagnostic> {
    let is_call = code.text(at + 1) == "(" && code.is(at, Kind::Name) && code.before(at) != "fn";
    (is_call && !calls::can_work(code, at, known))
        .then(|| calls::unknown_function(code, at, known, &[]))
}

/// A function of this file without its brackets, where it cannot be meant as a value.
pub fn not_called(code: &Code, at: usize, known: &Symbols) -> Option<Diagnostic> {
    let name = Some(code.text(at)).filter(|_| code.is_variable(at))?;
    let is_operator = |at| {
        code.is_comparison(at)
            || matches!(code.text(at), "&&" | "!" | "+" | "-" | "*" | "/" | "+=" | "-=")
    };
    let is_result = || {
        let function = code.function_around(at).map(|function| code.text(function + 1));
        function.is_some_and(|function| code.source.gives.contains_key(function))
    };
    let is_needed = is_operator(at.wrapping_sub(1))
        || is_operator(at + 1)
        || matches!(code.text(at + 1), "||" | "{" | "[")
        || code.is_statement(at) && code.text(at + 1) == ";"
        || matches!(code.text(at + 1), ";" | "}")
            && matches!(code.before(at), "return" | "{" | ";" | "}")
            && is_result();
    let is_own = |it: &&Function| it.name == name && it.source.name == code.source.name;
    let function = known.functions.iter().filter(|_| is_needed).find(is_own)?;
    let is_variable = scope::has(code, at, name)
        || scope::binding(code, at).is_some()
        || known.readable(code.source).any(|constant| constant == name);
    (!is_variable).then(|| calls::not_called(code, at, &function.signature()))
}

/// A field that is written just this once, and nearly like one that exists.
pub fn field(code: &Code, at: usize, known: &Symbols) -> Option<Diagnostic> {
    let name = code.text(at);
    if code.before(at) != "." || code.text(at + 1) == "(" {
        return None;
    }
    let owner = code.receiver(at);
    if known.properties_of(owner).any(|property| property == name) {
        return None;
    }
    if let Some(diagnostic) = fields::not_a_field(code, at, known) {
        return Some(diagnostic);
    }
    if owner == "game" {
        return fields::of_game(code, at, known);
    }
    if owner == "view" && nearest(name, known.properties_of(owner)).is_some() {
        return Some(fields::of_other(code, at, &tr!("the view"), known));
    }
    if known.keys.contains(name) {
        return None;
    }
    let error = |message| code.error(at, message);
    if owner == "around" {
        let states = known.states.as_ref().filter(|states| !states.contains(&name))?;
        let guess = nearest(name, states.iter().copied().chain(["total"]))?;
        return Some(error(tr!("`around` has no `{name}`.", name)).guess(&guess));
    }
    // Levels and the host make maps too, so an unknown field alone proves nothing.
    let is_plural = |key: &&str| key.trim_end_matches('s') == name.trim_end_matches('s');
    let guess = nearest(name, known.keys.iter().copied().filter(|key| !is_plural(key)))?;
    let is_lonely = guess.is_certain && known.mentions(name) == 1 && !known.host_mentions(name);
    is_lonely
        .then(|| error(tr!("No object in these scripts has a field `{name}`.", name)).guess(&guess))
}
