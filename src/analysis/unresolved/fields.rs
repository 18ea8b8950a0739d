//! Names behind a dot that the value in front of it does not have. `at` is the name's token.

use std::collections::BTreeSet;

use super::calls::not_called;
use crate::analysis::code::{Code, instead};
use crate::analysis::scope;
use crate::analysis::symbols::Symbols;
use crate::analysis::tokens::Kind;
use crate::base::Diagnostic;
use crate::base::spelling::{nearest, related};
use crate::tr;

/// The methods of lists that are most often written without their brackets.
const LIST_METHODS: [&str; 8] = [
    "push(item)",
    "pop()",
    "clear()",
    "sort()",
    "reverse()",
    "retain(test)",
    "filter(test)",
    "contains(item)",
];

/// `max-energy` for `max_energy`. `at` is either part.
pub fn hyphenated(code: &Code, at: usize, known: &Symbols) -> Option<Diagnostic> {
    let is_joined = |at: &usize| {
        code.reads(*at, &["NAME", "-", "NAME"]) && code.touches(*at) && code.touches(at + 1)
    };
    let first = [at, at.wrapping_sub(2)].into_iter().find(is_joined)?;
    let name = code.quote(first, first + 2).replace('-', "_");
    let message = tr!("A name cannot have a `-` or a space in it. Its words are joined with `_`.");
    (known.mentions(&name) > 0 || known.host_mentions(&name))
        .then(|| code.error_over(first, first + 2, message).write(name))
}

/// `list.length`, and a function without its brackets such as `game.evolve`.
pub fn not_a_field(code: &Code, at: usize, known: &Symbols) -> Option<Diagnostic> {
    let (name, owner) = (code.text(at), code.receiver(at));
    if let Some(entry) = known.entries_of(owner).find(|entry| entry.name() == name) {
        let is_field = if owner == "game" {
            known.has_own_field(name) || code.is_assignment(at + 1) && scope::has(code, at, name)
        } else {
            known.keys.contains(name)
        };
        return (entry.parameters().is_some() && !is_field)
            .then(|| not_called(code, at, entry.signature));
    }
    if known.keys.contains(name) {
        return None;
    }
    if name == "length" {
        return Some(instead(code, at, at, "len()"));
    }
    let is_set = code.text(at + 1) == "=" && name != "push";
    let method = LIST_METHODS.iter().find(|it| it.split('(').next() == Some(name) && !is_set)?;
    let is_stored = known
        .files
        .iter()
        .any(|file| file.indices().any(|at| file.reads(at, &[".", name, "="]) && name != "push"));
    (!is_stored).then(|| not_called(code, at, method))
}

/// A name behind `game.` that is no field, but something else or nearly one.
pub fn of_game(code: &Code, at: usize, known: &Symbols) -> Option<Diagnostic> {
    let name = code.text(at);
    // `fields` may work its object out, and a variable called `game` may hold any object.
    let is_unsure = known.keys.contains(name) && !code.source.is_students;
    if known.has_own_field(name) || is_unsure || !scope::has(code, at, "game") {
        return None;
    }
    if let Some(diagnostic) = hyphenated(code, at, known) {
        return Some(diagnostic);
    }
    let fields = || known.properties_of("game").chain(known.own_fields());
    let is_read = !code.is_assignment(at + 1);
    let constant = known.readable(code.source).filter(|_| is_read).find(|it| {
        *it == name || it.eq_ignore_ascii_case(name) && nearest(name, fields()).is_none()
    });
    // A script that stores into the field does mean one, even if `fields` lacks it.
    let is_stored = code.indices().any(|at| code.reads(at, &["game", ".", name, "="]));
    let variable = Some(name).filter(|_| !is_stored && scope::has(code, at, name));
    if let Some(right) = constant.or(variable) {
        let message =
            tr!("`{name}` is not a field of the game, so it needs no `game.`.", name = right);
        return Some(code.error_over(at - 2, at, message).write(right));
    }
    let diagnostic = code.error(at, tr!("The game has no field `{name}`.", name));
    if let Some(dotted) = dotted(code, at, known) {
        return Some(dotted);
    }
    let guess = nearest(name, fields());
    if let [owner] = &Vec::from_iter(
        owners(name, known).filter(|it| it.starts_with("game.")).collect::<BTreeSet<_>>(),
    )[..]
        && name.len() > 1
        && !guess.as_ref().is_some_and(|guess| guess.is_certain)
    {
        let text = format!("{owner}.{name}");
        return Some(diagnostic.edit(code.spans(at - 2, at), text).certain_if(false));
    }
    Some(diagnostic.guess(&guess.or_else(|| related(name, fields()))?))
}

/// `cat_age` for `cat.age`.
pub fn dotted(code: &Code, at: usize, known: &Symbols) -> Option<Diagnostic> {
    let (first, second) = code.text(at).split_once('_')?;
    let exists = if code.before(at) == "." {
        known.has_own_field(first)
    } else {
        scope::has(code, at, first)
    };
    let message = tr!("A field follows its object after a dot, and not after a `_`.");
    (exists && (known.keys.contains(second) || known.properties_of(first).any(|it| it == second)))
        .then(|| code.error(at, message).write(format!("{first}.{second}")).certain_if(false))
}

/// Each chain such as `game.core` behind which the scripts read or set a field of this name.
pub fn owners<'a>(name: &str, known: &Symbols<'a>) -> impl Iterator<Item = &'a str> {
    let in_file = move |code: &Code<'a>| {
        let is_it =
            |at: &usize| code.reads(at.wrapping_sub(1), &[".", name]) && code.text(at + 1) != "(";
        code.indices().filter(is_it).map(|at| code.receiver(at)).collect::<Vec<_>>()
    };
    known.files.iter().flat_map(in_file).filter(|owner| !owner.contains(['(', '[']))
}

/// A hint with the fields that the other steps use behind the same name, or else the other files.
pub fn in_use(code: &Code, at: usize, known: &Symbols) -> Option<String> {
    let (name, owner) = (code.text(at), code.receiver(at));
    let used = |only_steps: bool| {
        let files = known.files.iter().filter(|it| !only_steps || it.source.offers.is_some());
        let mut names = BTreeSet::new();
        for file in files {
            let is_field = |at: &usize| {
                file.is(*at, Kind::Name)
                    && file.text(at + 1) != "("
                    && file.before(*at) == "."
                    && file.receiver(*at) == owner
            };
            names.extend(file.indices().filter(is_field).map(|at| file.text(at)));
        }
        names.retain(|it| *it != name && (known.keys.contains(it) || known.host_mentions(it)));
        Vec::from_iter(names.into_iter().take(20))
    };
    let written =
        scope::find(code, at, owner).map(|it| it.at + 2).filter(|open| code.text(*open) == "#{");
    let keys =
        |open| code.items(open).into_iter().take(20).map(|(key, _)| code.word(key)).collect();
    let names = Some(written.map_or_else(|| used(owner == "game"), keys))
        .filter(|names| !names.is_empty())?
        .join(", ");
    Some(tr!("The scripts use these fields of `{owner}`: {names}.", owner, names))
}

/// A field of a plain map.
pub fn of_map(code: &Code, at: usize, name: &str, known: &Symbols) -> Diagnostic {
    let name: String = name.chars().take(60).collect();
    let diagnostic = code.error(at, tr!("This object has no field `{name}`.", name));
    let guess = nearest(&name, known.keys.iter().copied().chain(["x", "y"]));
    match guess.filter(|_| code.text(at) == name && !known.keys.contains(name.as_str())) {
        Some(guess) => diagnostic.guess(&guess),
        None => diagnostic.with_hint(in_use(code, at, known).unwrap_or_else(|| {
            tr!("If it may be missing, ask first: `if \"{name}\" in object { … }`", name)
        })),
    }
}

/// The way on for a script that sets a field which an object in the game does not have.
pub fn adding(code: &Code, at: usize) -> Option<String> {
    let (name, owner) = (code.text(at), code.receiver(at));
    let set = code.indices().find(|at| code.reads(*at, &[".", name, "="]))? + 3;
    Some(tr!(
        "A new field is added with `{owner}.set(\"{name}\", {value})`, and `\"{name}\" in {owner}` \
         asks whether it is there yet.",
        owner,
        name,
        value = code.quote(set, code.end_of_statement(set))
    ))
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
    if let Some(guess) = nearest(name, known.properties_of(owner)) {
        diagnostic.guess(&guess)
    } else if kind == tr!("a list") && scope::has(code, at, name) {
        diagnostic.edit(code.spans(at - 1, at), format!("[{name}]")).certain_if(false)
    } else if code.reads(at.wrapping_sub(3), &["[", "NAME", ".", name, "]"]) {
        diagnostic.edit(code.spans(at - 1, at + 1), format!("].{name}")).certain_if(false)
    } else if nearest(name, ["len", "length"]).is_some() {
        diagnostic.write("len()").certain_if(false)
    } else if known.has_built_in(name, 1) && !known.keys.contains(name) {
        diagnostic.write(format!("{name}()")).certain_if(false)
    } else if let Some(list) = counted_list(code, at - 2) {
        let text = format!("{list}[{owner}]");
        diagnostic.edit(code.span(at - 2), text).certain_if(false)
    } else if kind == tr!("a list")
        && let Some(close) = code.partner(at + 1).filter(|_| code.text(at + 1) == "[")
    {
        let text = format!("{}.{name}", code.quote(at + 1, close));
        diagnostic.edit(code.spans(at - 1, close), text).certain_if(false)
    } else if let Some(for_item) = list_for_item(code, at - 2) {
        for_item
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

/// A list that ends at the token `last`, inside a loop over it, where one item is needed.
pub fn list_for_item(code: &Code, last: usize) -> Option<Diagnostic> {
    let first = code.start_of_chain(last);
    let list = code.quote(first, last);
    let item = scope::visible(code, last).into_iter().find(|it| {
        let word = (it.at..it.scope.start).find(|at| code.text(*at) == "in");
        let is_over_it = |word| code.quote(word + 1, code.end_of_chain(word + 1)) == list;
        it.origin == scope::Origin::Item && word.is_some_and(is_over_it)
    })?;
    // Where the item is in use too, the list's length may be meant.
    let is_used = !scope::mentions(code, item.name, item.at + 1..item.scope.end).is_empty();
    if is_used && code.text(last + 1) != "." {
        return None;
    }
    let message = tr!(
        "`{list}` is the whole list. In this loop, one item is `{item}`.",
        list,
        item = item.name
    );
    Some(code.error_over(first, last, message).write(item.name).certain_if(false))
}

/// The list of `for i in 0..list.len()`, for a token `i`.
fn counted_list<'a>(code: &Code<'a>, at: usize) -> Option<&'a str> {
    let counter =
        scope::find(code, at, code.text(at)).filter(|it| it.origin == scope::Origin::Counter)?;
    let length = (counter.at..counter.scope.start).find(|at| code.text(*at) == "len")?;
    Some(code.receiver(length)).filter(|list| !list.is_empty() && code.is_variable(at))
}

pub fn of_nothing(code: &Code, at: usize) -> Diagnostic {
    let (name, owner) = (code.text(at), code.receiver(at));
    let message = tr!("`{owner}` is nothing here, so it has no `{name}`.", owner, name);
    if name == "push" {
        let hint = tr!("`{name}` needs a list in front of its dot. An empty one is `[]`.", name);
        return code.error(at, message).with_hint(hint);
    }
    code.error(at, message).with_hint(tr!(
        "A search that finds nothing gives `()`, and so does a function without a \
         result. Ask `if {owner} != () { … }` first.",
        owner
    ))
}
