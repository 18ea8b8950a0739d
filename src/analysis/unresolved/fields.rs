//! Names behind a dot that the value in front of it does not have. `at` is the name's token.

use super::habits::instead;
use super::spelling::nearest;
use super::{Advice, Code, Known};
use crate::tr;

/// `list.length`, and a function without its brackets such as `game.evolve`.
pub fn not_a_field(code: &Code, at: usize, known: &Known) -> Option<Advice> {
    let name = code.text(at);
    if known.keys.contains(name) {
        return None;
    }
    if name == "length" {
        return Some(instead(code, at, at, "len()"));
    }
    let entry = known.entries_of(code.receiver(at)).find(|entry| entry.name() == name)?;
    let needs_values = entry.parameters()?.iter().any(|parameter| !parameter.ends_with('?'));
    let advice = Advice::new(
        code.span(at),
        tr!("`{name}` is a function, so it needs round brackets.", name = name),
    );
    Some(match needs_values {
        true => advice.hint(tr!(
            "Give it its values in this order: `{function}`",
            function = entry.signature
        )),
        false => advice.write(format!("{name}()")),
    })
}

/// A field of a plain map.
pub fn of_map(code: &Code, at: usize, name: &str, known: &Known) -> Advice {
    let name: String = name.chars().take(60).collect();
    let advice = Advice::new(code.span(at), tr!("This map has no field `{name}`.", name = name));
    let guess = nearest(&name, known.keys.iter().copied().chain(["x", "y"]));
    match guess.filter(|_| code.text(at) == name && !known.keys.contains(name.as_str())) {
        Some(guess) => advice.guess(&guess),
        None => advice.hint(tr!(
            "If it may be missing, ask first: `if \"{name}\" in map { … }`",
            name = name
        )),
    }
}

/// A field of a value that has no fields of its own, such as "a list".
pub fn of_other(code: &Code, at: usize, kind: &str, known: &Known) -> Advice {
    let (name, owner) = (code.text(at), code.receiver(at));
    if kind == tr!("nothing, written ()") {
        return of_nothing(code, at);
    }
    if matches!(name, "length" | "size" | "count")
        && (kind == tr!("a list") || kind == tr!("a text"))
    {
        return instead(code, at, at, "len()");
    }
    let advice = Advice::new(
        code.span(at),
        tr!(
            "`{owner}` is {kind}, which has no field `{name}`.",
            owner = owner,
            kind = kind,
            name = name
        ),
    );
    if let Some(guess) =
        nearest(name, known.entries_of(owner).map(|entry| -> &str { entry.name() }))
    {
        advice.guess(&guess)
    } else if known.built_in.contains(&(name.to_owned(), 1)) {
        advice.write(format!("{name}()")).certain_if(false)
    } else if kind == tr!("a list") {
        advice.hint(tr!(
            "Take one item first, with `{owner}[0]` or `for item in {owner} { … }`.",
            owner = owner
        ))
    } else {
        advice.hint(tr!("Only maps have fields. Are the values of a call in the wrong order?"))
    }
}

pub fn of_nothing(code: &Code, at: usize) -> Advice {
    let (name, owner) = (code.text(at), code.receiver(at));
    Advice::new(code.span(at), tr!("`{owner}` is nothing here, so it has no `{name}`.", owner = owner, name = name))
        .hint(tr!("A search that finds nothing gives `()`, and so does a function without a result. Ask `if {owner} != () { … }` first.", owner = owner))
}
