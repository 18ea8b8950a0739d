//! A function or constant that hides another of its name. That is allowed, but rarely meant.

use crate::analysis::code::Code;
use crate::analysis::symbols::Symbols;
use crate::base::Diagnostic;
use crate::tr;

/// Asked about the name in `fn name`.
pub fn function(code: &Code, at: usize, known: &Symbols) -> Option<Diagnostic> {
    if code.before(at) != "fn" {
        return None;
    }
    let source = code.source;
    let own = known.functions.iter().find(|it| it.source.name == source.name && it.at + 1 == at)?;
    let (name, count) = (own.name, own.parameters.len());
    // A step dictates the names that it offers, and every file may have its own `fields`.
    if own.is_offered && source.offers.is_some() || name == "fields" {
        return None;
    }
    let in_other_file = known.callable(source).find(|other| {
        other.source.name != source.name && other.name == name && other.parameters.len() == count
    });
    let has_host_function = |has_receiver: bool| {
        known.entries.iter().any(|entry| {
            entry.name() == name
                && entry.receiver().is_some() == has_receiver
                && entry.parameters().is_some_and(|parameters| parameters.len() == count)
        })
    };
    // In its own file, `fn count(state)` is also what `game.count("alive")` calls.
    let is_method_call =
        |at: usize| code.reads(at, &[".", name, "("]) && code.items(at + 2).len() == count;
    let message = if let Some(other) = in_other_file {
        // If the game's files offer it twice, the scripts do not load, which says more.
        if own.is_offered && !source.is_helpers() {
            return None;
        }
        hides_in(name, &other.source.name)
    } else if known.has_built_in(name, count)
        || has_host_function(false)
        || has_host_function(true) && code.indices().any(is_method_call)
    {
        tr!("Your `{name}` hides the built-in function of that name.", name)
    } else {
        return None;
    };
    Some(warning(code, at, message))
}

/// Asked about the name in `const NAME` of a student's helpers.
pub fn constant(code: &Code, at: usize, known: &Symbols) -> Option<Diagnostic> {
    if code.before(at) != "const" || !code.source.is_helpers() || code.enclosing(at).is_some() {
        return None;
    }
    let (name, owner) = known.constants.iter().find(|(name, owner)| {
        *name == code.text(at) && owner.offers.is_none() && !owner.is_helpers()
    })?;
    Some(warning(code, at, hides_in(name, &owner.name)))
}

fn hides_in(name: &str, path: &str) -> String {
    let file = path.rsplit('/').next().unwrap_or(path);
    tr!("Your `{name}` hides the one in {file}.", name, file)
}

fn warning(code: &Code, at: usize, message: String) -> Diagnostic {
    code.error(at, message)
        .with_hint(tr!("Your code now gets yours. To use both, give yours another name."))
}
