//! Names behind a dot that the value in front of it does not have. `at` is the name's token.

use super::calls::order_hint;
use crate::analysis::code::{Code, instead};
use crate::analysis::symbols::Symbols;
use crate::base::Diagnostic;
use crate::base::spelling::nearest;
use crate::tr;

/// `list.length`, and a function without its brackets such as `game.evolve`.
pub fn not_a_field(code: &Code, at: usize, known: &Symbols) -> Option<Diagnostic> {
    let name = code.text(at);
    if known.keys.contains(name) {
        return None;
    }
    if name == "length" {
        return Some(instead(code, at, at, "len()"));
    }
    let entry = known.entries_of(code.receiver(at)).find(|entry| entry.name() == name)?;
    let needs_values = entry.parameters()?.iter().any(|parameter| !parameter.ends_with('?'));
    let diagnostic =
        code.error(at, tr!("`{name}` is a function, so it needs round brackets.", name));
    Some(match needs_values {
        true => diagnostic.with_hint(order_hint(entry.signature)),
        false => diagnostic.write(format!("{name}()")),
    })
}

/// A field of a plain map.
pub fn of_map(code: &Code, at: usize, name: &str, known: &Symbols) -> Diagnostic {
    let name: String = name.chars().take(60).collect();
    let diagnostic = code.error(at, tr!("This object has no field `{name}`.", name));
    let guess = nearest(&name, known.keys.iter().copied().chain(["x", "y"]));
    match guess.filter(|_| code.text(at) == name && !known.keys.contains(name.as_str())) {
        Some(guess) => diagnostic.guess(&guess),
        None => diagnostic.with_hint(tr!(
            "If it may be missing, ask first: `if \"{name}\" in object { … }`",
            name
        )),
    }
}

/// A field of a value that has no fields of its own, such as "a list".
pub fn of_other(code: &Code, at: usize, kind: &str, known: &Symbols) -> Diagnostic {
    let (name, owner) = (code.text(at), code.receiver(at));
    if kind == tr!("nothing, written ()") {
        return of_nothing(code, at);
    }
    if matches!(name, "length" | "size" | "count")
        && (kind == tr!("a list") || kind == tr!("a text"))
    {
        return instead(code, at, at, "len()");
    }
    let diagnostic =
        code.error(at, tr!("`{owner}` is {kind}, which has no field `{name}`.", owner, kind, name));
    if let Some(guess) =
        nearest(name, known.entries_of(owner).map(|entry| -> &str { entry.name() }))
    {
        diagnostic.guess(&guess)
    } else if known.has_built_in(name, 1) {
        diagnostic.write(format!("{name}()")).certain_if(false)
    } else if kind == tr!("a list") {
        diagnostic.with_hint(tr!(
            "Take one item first, with `{owner}[0]` or `for item in {owner} { … }`.",
            owner
        ))
    } else {
        diagnostic.with_hint(tr!(
            "Only objects have fields. Are the values of a call in the wrong order?"
        ))
    }
}

pub fn of_nothing(code: &Code, at: usize) -> Diagnostic {
    let (name, owner) = (code.text(at), code.receiver(at));
    let message = tr!("`{owner}` is nothing here, so it has no `{name}`.", owner, name);
    code.error(at, message).with_hint(tr!(
        "A search that finds nothing gives `()`, and so does a function without a \
         result. Ask `if {owner} != () { … }` first.",
        owner
    ))
}
