//! Calls of functions that do not exist, or not with these values.

use super::fields;
use crate::analysis::code::{Code, instead, no_such_word};
use crate::analysis::reference::{Entry, split_signature};
use crate::analysis::scope;
use crate::analysis::symbols::{Function, Symbols};
use crate::analysis::tokens::Kind;

use crate::base::spelling::{nearest, related};
use crate::base::{Diagnostic, Source};
use crate::tr;

/// What other languages call Rhai's functions.
const FOREIGN: [(&str, &str); 30] = [
    ("count", "len"),
    ("put", "push"),
    ("minimum", "min"),
    ("maximum", "max"),
    ("absolute", "abs"),
    ("empty", "is_empty"),
    ("append", "push"),
    ("add", "push"),
    ("push_back", "push"),
    ("length", "len"),
    ("size", "len"),
    ("includes", "contains"),
    ("has", "contains"),
    ("any", "some"),
    ("every", "all"),
    ("index", "index_of"),
    ("extend", "append"),
    ("str", "to_string"),
    ("String", "to_string"),
    ("float", "to_float"),
    ("ceil", "ceiling"),
    ("lower", "to_lower"),
    ("upper", "to_upper"),
    ("toLowerCase", "to_lower"),
    ("toUpperCase", "to_upper"),
    ("sorted", "order"),
    ("println", "print"),
    ("printf", "print"),
    ("alert", "print"),
    ("typeof", "type_of"),
];

/// These are part of Rhai's grammar, and not of its library.
const ALWAYS_THERE: [&str; 9] =
    ["print", "debug", "call", "curry", "Fn", "type_of", "is_def_var", "is_def_fn", "is_shared"];

/// A call as it is written. `at` is the token of its name.
struct CallSite<'a> {
    code: &'a Code<'a>,
    at: usize,
    name: &'a str,
    /// What stands before the dot, or "".
    receiver: &'a str,
    arguments: Vec<&'a str>,
}

/// Whether any function has the name and the number of values of this call.
pub fn can_work(code: &Code, at: usize, known: &Symbols) -> bool {
    let call = CallSite::at(code, at);
    let is_method = !call.receiver.is_empty();
    let fits = |function: &Function| {
        // In its own file, `a.f(b)` calls `fn f(b)` with `a` as `this`.
        let is_own = function.source.name == code.source.name;
        let count = function.parameters.len();
        is_own && count == call.arguments.len() || function.is_offered && count == call.count()
    };
    ALWAYS_THERE.contains(&call.name) && (call.name != "print" || call.count() == 1)
        || is_method && known.keys.contains(call.name)
        || known.callable(code.source).any(|function| function.name == call.name && fits(function))
        || known.entries.iter().any(|entry| entry.name() == call.name && takes(entry, call.count()))
        || known.has_built_in(call.name, call.count())
}

/// `kinds` says in words what the call was given, if it has run.
pub fn unknown_function(code: &Code, at: usize, known: &Symbols, kinds: &[String]) -> Diagnostic {
    let call = CallSite::at(code, at);
    fields::hyphenated(code, at, known)
        .or_else(|| call.of_script(known))
        .or_else(|| call.removal(kinds))
        .or_else(|| call.of_value(known))
        .or_else(|| call.foreign(known))
        .or_else(|| call.of_host(known))
        .or_else(|| call.with_other_values(known, kinds))
        .unwrap_or_else(|| call.misspelt(known))
}

pub fn order_hint(function: &str) -> String {
    tr!("Give it its values in this order: `{function}`", function)
}

/// For the name of a function that stands without its brackets.
pub fn not_called(code: &Code, at: usize, signature: &str) -> Diagnostic {
    let (name, mut parameters) = split_signature(signature);
    parameters.retain(|parameter| !parameter.ends_with('?'));
    let problem = code.error(at, tr!("`{name}` is a function, so it needs round brackets.", name));
    if code.text(at + 1) == "["
        && let Some(close) = code.partner(at + 1).filter(|_| !parameters.is_empty())
    {
        return problem.edit(code.span(at + 1), "(").edit(code.span(close), ")");
    }
    if code.is_assignment(at + 1) || !parameters.iter().all(|it| scope::has(code, at, it)) {
        let function = signature.replace('?', "");
        return problem.with_hint(tr!("Call it with its values: `{function}`", function));
    }
    problem.write(format!("{name}({})", parameters.join(", "))).certain_if(parameters.is_empty())
}

/// For a function that a step must have, but that its file lacks.
pub fn missing_offer(source: &Source, signature: &str) -> Diagnostic {
    let (code, (name, parameters)) = (&Code::of(source), split_signature(signature));
    let message = tr!("The game needs a function `{signature}` in this file.", signature);
    let is_offer = |name| source.offers.iter().flatten().any(|it| split_signature(it).0 == name);
    let names = || code.indices().filter(|at| code.before(*at) == "fn");
    let mut spare = names().filter(|at| !is_offer(code.text(*at)));
    let problem = if let Some(at) = names().find(|at| code.text(*at) == name) {
        let hint = tr!("Keep its first line as it was: `fn {signature} {`", signature);
        code.error(at, message).with_hint(hint)
    } else if let Some(at) = spare.clone().find(|at| nearest(code.text(*at), [name]).is_some()) {
        code.error(at, message).write(name)
    } else if let Some(at) =
        spare.find(|at| code.item_texts(at + 1) == parameters && !parameters.is_empty())
    {
        code.error(at, message)
            .with_hint(tr!("If this is the one, it must be called `{name}`.", name))
    } else if code.text(0).starts_with("```") {
        let hint = tr!("Remove the lines with three back-ticks. They make all the code a text.");
        code.error(0, message).with_hint(hint)
    } else {
        let hint = tr!("Write it again, starting with `fn {signature} {`", signature);
        return Diagnostic::in_file(&source.name, message).with_hint(hint);
    };
    problem.located(source)
}

/// Whether the host's function takes this many values, counting the one before its dot.
fn takes(entry: &Entry, count: usize) -> bool {
    let Some(parameters) = entry.parameters() else { return false };
    let most = parameters.len() + usize::from(entry.receiver().is_some());
    (most - parameters.iter().filter(|name| name.ends_with('?')).count()..=most).contains(&count)
}

impl<'a> CallSite<'a> {
    fn at(code: &'a Code<'a>, at: usize) -> Self {
        let (name, receiver) = (code.text(at), code.receiver(at));
        Self { code, at, name, receiver, arguments: code.item_texts(at + 1) }
    }

    /// With the value before the dot.
    fn count(&self) -> usize {
        self.arguments.len() + usize::from(!self.receiver.is_empty())
    }

    fn error(&self, message: String) -> Diagnostic {
        self.code.error(self.at, message)
    }

    #[track_caller]
    fn rewrite(&self, message: String, text: String) -> Diagnostic {
        let close = self.code.partner(self.at + 1).unwrap_or(self.at);
        self.error(message).edit(self.code.spans(self.code.start_of_chain(self.at), close), text)
    }

    fn wrong_count(&self, signature: &str, wanted: usize) -> Diagnostic {
        let (function, given) = (signature.replace('?', ""), self.arguments.len());
        let message = match wanted {
            0 => tr!("`{function}` takes no values, but this call has {given}.", function, given),
            1 => tr!("`{function}` takes one value, but this call has {given}.", function, given),
            _ => tr!(
                "`{function}` takes {wanted} values, but this call has {given}.",
                function,
                wanted,
                given
            ),
        };
        let parameters = split_signature(signature).1;
        let mut values: Vec<_> = self.arguments.iter().map(|it| (*it).to_owned()).collect();
        let x = parameters.windows(2).position(|pair| pair == ["x", "y"]);
        let is_object = |name: &str| {
            self.code.indices().any(|at| self.code.reads(at, &[name, "."]))
                || scope::find(self.code, self.at, name)
                    .is_some_and(|it| it.origin == scope::Origin::Item)
        };
        match x.filter(|x| given + 1 == wanted && is_object(self.arguments[*x])) {
            Some(x) => values[x] = format!("{0}.x, {0}.y", values[x]),
            None if given == wanted + 1 && self.arguments[0] == self.receiver => {
                drop(values.remove(0))
            }
            None if self.name == "print" && given > 1 => values = vec![values.join(" + \" \" + ")],
            None => return self.error(message).with_hint(order_hint(&function)),
        }
        let inside = self.code.spans(self.at + 2, self.code.skip(self.at + 1) - 2);
        self.error(message)
            .edit(inside, values.join(", "))
            .certain_if(x.is_none() || given > wanted)
    }

    /// `list.remove(item)`.
    fn removal(&self, kinds: &[String]) -> Option<Diagnostic> {
        let is_removal = match self.name {
            "remove" | "splice" => kinds.first() == Some(&tr!("a list")),
            name => matches!(name, "delete" | "erase" | "discard" | "pop"),
        };
        let ([item], false) = (&self.arguments[..], self.receiver.is_empty()) else { return None };
        let message = tr!("A list loses an item through `retain`, which keeps all the others.");
        if item.starts_with('|') {
            let hint = tr!("It needs a test for one item, as in `|item| item.x > 0`.");
            return is_removal.then(|| self.error(message).with_hint(hint));
        }
        let other = if *item == "other" { "kept" } else { "other" };
        let call = format!("{}.retain(|{other}| {other} != {item})", self.receiver);
        let is_item = self.name != "pop"
            || scope::find(self.code, self.at, item)
                .is_some_and(|it| it.origin == scope::Origin::Item);
        (is_removal && is_item).then(|| self.rewrite(message, call).certain_if(false))
    }

    fn of_script(&self, known: &Symbols) -> Option<Diagnostic> {
        let function =
            known.callable(self.code.source).find(|function| function.name == self.name)?;
        let with_first = |first| {
            format!("{}({})", self.name, [&[first], &self.arguments[..]].concat().join(", "))
        };
        if !self.receiver.is_empty() {
            let message = tr!(
                "`{name}` is a function of your own, so it does not go behind a dot.",
                name = self.name
            );
            if function.parameters.len() == self.arguments.len() && self.receiver == "game" {
                let call = format!("{}({})", self.name, self.arguments.join(", "));
                return Some(self.rewrite(message, call));
            }
            let diagnostic = self.rewrite(message, with_first(self.receiver));
            return Some(diagnostic.certain_if(function.parameters.len() == self.count()));
        }
        let lacks_game = function.parameters.len() == self.count() + 1
            && function.parameters[0] == "game"
            && !self.arguments.contains(&"game")
            && scope::has(self.code, self.at, "game");
        if !lacks_game {
            return Some(self.wrong_count(&function.signature(), function.parameters.len()));
        }
        let message = tr!("`{function}` needs the game first.", function = function.signature());
        Some(self.rewrite(message, with_first("game")))
    }

    fn foreign(&self, known: &Symbols) -> Option<Diagnostic> {
        if let ("range", [end], "") = (self.name, &self.arguments[..], self.receiver) {
            let message = tr!("A range names both its ends in Rhai, such as `0..10`.");
            return Some(self.rewrite(message, format!("0..{end}")));
        }
        let (code, at) = (self.code, self.at);
        match (self.name, &self.arguments[..]) {
            ("not" | "Not" | "nicht", [_]) if self.receiver.is_empty() => {
                let message =
                    tr!("Rhai writes `{right}`, not `{wrong}`.", right = "!", wrong = self.name);
                return Some(self.error(message).edit(code.span_and_gap(at), "!"));
            }
            ("add" | "push" | "append", [amount])
                if scope::find(code, at, self.receiver)
                    .is_some_and(|it| code.is(it.at + 2, Kind::Number)) =>
            {
                let message = tr!(
                    "`{name}` is a number, and a number grows with `+=`.",
                    name = self.receiver
                );
                return Some(self.rewrite(message, format!("{} += {amount}", self.receiver)));
            }
            ("equals", [other]) if !self.receiver.is_empty() => {
                let message =
                    tr!("Rhai writes `{right}`, not `{wrong}`.", right = "==", wrong = self.name);
                let is_negated = code.before(code.start_of_chain(at)) == "!";
                let text = format!("{} == {other}", self.receiver);
                return Some(
                    self.rewrite(message, if is_negated { format!("({text})") } else { text }),
                );
            }
            _ if self.receiver.is_empty() && nearest(self.name, ["return"]).is_some() => {
                return Some(instead(code, at, at, "return"));
            }
            _ => {}
        }
        let hint = match self.name {
            "forEach" | "foreach" | "each" => {
                tr!("Go through a list with `for item in list { … }`.")
            }
            "randint" | "rand" | "choice" => {
                tr!("Chance comes from the game: `game.random(1, 6)`, `game.chance(0.25)`, \
                 `game.pick(list)`.")
            }
            "enumerate" => tr!("A loop can count by itself: `for (item, index) in list { … }`"),
            "sum" | "join" => {
                tr!("Start with a variable, and add each item to it in a `for` loop.")
            }
            "items" | "entries" => {
                tr!("Go through an object with `for key in object.keys() { … }`.")
            }
            "pow" => tr!("A power is written `x ** 2`."),
            "int" | "parseInt" => tr!(
                "`to_int(x)` cuts a number down to a whole one, and `parse_int(text)` reads a text."
            ),
            "setTimeout" | "setInterval" => {
                tr!("To do something later, use `game.start_timer(name, milliseconds)`.")
            }
            _ => {
                let (_, right) = FOREIGN.iter().find(|(wrong, _)| *wrong == self.name)?;
                let fits = (ALWAYS_THERE.contains(right)
                    || known.has_built_in(right, self.count()))
                    && !matches!(self.receiver, "game" | "view");
                return fits.then(|| instead(self.code, self.at, self.at, right));
            }
        };
        (!known.has_built_in(self.name, self.count()))
            .then(|| no_such_word(self.code, self.at, hint))
    }

    /// The call as a field that is read, or that is set to the value in the brackets.
    fn without_brackets(&self, message: String, owner: &str) -> Diagnostic {
        let field = format!("{owner}.{}", self.name);
        let text = match self.arguments[..] {
            [value] if self.code.is_statement(self.code.start_of_chain(self.at)) => {
                format!("{field} = {value}")
            }
            [index] => format!("{field}[{index}]"),
            _ => field,
        };
        self.rewrite(message, text).certain_if(self.arguments.is_empty())
    }

    fn of_host(&self, known: &Symbols) -> Option<Diagnostic> {
        let named = || known.entries.iter().filter(|entry| entry.name() == self.name);
        let entry = named()
            .filter(|entry| entry.receiver().unwrap_or_default() == self.receiver)
            .min_by_key(|entry| entry.arity().abs_diff(self.arguments.len()))
            .or_else(|| named().next().filter(|_| !known.is_built_in(self.name)))?;
        let (owner, arguments) = (entry.receiver().unwrap_or_default(), self.arguments.join(", "));
        let Some(parameters) = entry.parameters() else {
            let message = tr!(
                "`{name}` is a value and no function, so it needs no brackets.",
                name = entry.signature
            );
            let owner = if self.receiver.is_empty() { owner } else { self.receiver };
            return Some(self.without_brackets(message, owner));
        };
        let message = || tr!("`{name}` needs `{owner}.` in front of it.", name = self.name, owner);
        if named().any(|entry| takes(entry, self.arguments.len() + 1))
            && !owner.is_empty()
            && self.receiver != owner
        {
            let is_at_hand = scope::has(self.code, self.at, owner);
            let diagnostic = self.rewrite(message(), format!("{owner}.{}({arguments})", self.name));
            return Some(
                diagnostic.certain_if(is_at_hand && matches!(self.receiver, "" | "game" | "view")),
            );
        }
        let fitting = known.entries_of(self.receiver).filter(|it| takes(it, self.count()));
        if let Some(guess) = nearest(self.name, fitting.map(|it| -> &str { it.name() }))
            .filter(|it| it.is_certain && !takes(entry, self.count()))
        {
            let problem = self.wrong_count(entry.signature, parameters.len());
            return Some(self.error(problem.message).guess(&guess).certain_if(false));
        }
        let required = parameters.iter().filter(|name| !name.ends_with('?')).count();
        let wanted = self.arguments.len().clamp(required, parameters.len());
        (wanted != self.arguments.len()).then(|| self.wrong_count(entry.signature, wanted))
    }

    /// The function exists, but not for so many values or for their kinds.
    fn with_other_values(&self, known: &Symbols, kinds: &[String]) -> Option<Diagnostic> {
        let name = self.name;
        let hint = if known.is_built_in(name) {
            tr!("`print(value)` shows what a value is.")
        } else {
            order_hint(known.entries.iter().find(|entry| entry.name() == name)?.signature)
        };
        Some(match kinds {
            _ if !known.has_built_in(name, self.count()) && known.is_built_in(name) => {
                let counts = known.built_in.iter().filter(|(other, _)| other == name);
                let nearest =
                    counts.map(|(_, count)| *count).min_by_key(|it| it.abs_diff(self.count()))?;
                let wanted = nearest.saturating_sub(usize::from(!self.receiver.is_empty()));
                let values = ["a", "b", "c", "d"][..wanted.min(4)].join(", ");
                let dot = if self.receiver.is_empty() { "" } else { "." };
                let function = format!("{}{dot}{name}({values})", self.receiver);
                let message = tr!("`{name}` does not work with this number of values.", name);
                let hint = match name {
                    "push" | "retain" if self.receiver.is_empty() => tr!(
                        "`{name}` needs a list in front of its dot. An empty one is `[]`.",
                        name
                    ),
                    "push" if self.arguments.len() > 1 => tr!(
                        "Keep two values in a list, `[x, y]`, or in an object, `#{ x: x, y: y }`."
                    ),
                    _ => tr!("Call it with its values: `{function}`", function),
                };
                self.error(message).with_hint(hint)
            }
            [] => self
                .error(tr!("`{name}` does not work with this number of values.", name))
                .with_hint(hint),
            [first, ..] if !self.receiver.is_empty() && *first == tr!("nothing, written ()") => {
                fields::of_nothing(self.code, self.at)
            }
            _ => {
                let hint = match name {
                    "retain" | "filter" if kinds[0] == tr!("a list") => {
                        tr!("It needs a test for one item, as in `|item| item.x > 0`.")
                    }
                    "push" | "retain" | "filter" if kinds[0] != tr!("a list") => tr!(
                        "`{name}` needs a list in front of its dot. An empty one is `[]`.",
                        name
                    ),
                    _ => hint,
                };
                let kinds = kinds.join(", ");
                let message =
                    tr!("`{name}` does not work with these values: {kinds}.", name, kinds);
                self.error(message).with_hint(hint)
            }
        })
    }

    /// A variable or a constant with brackets behind it.
    fn of_value(&self, known: &Symbols) -> Option<Diagnostic> {
        let (code, name) = (self.code, self.name);
        if !self.receiver.is_empty() || known.has_built_in(name, self.count()) {
            return None;
        }
        let made = scope::find(code, self.at, name).map(|it| it.at);
        let is_closure = made.is_some_and(|at| matches!(code.text(at + 2), "|" | "||" | "Fn"));
        let is_value =
            made.is_some() && !is_closure || known.readable(code.source).any(|it| it == name);
        if self.arguments.is_empty() && is_value {
            let message =
                tr!("`{name}` is a value and no function, so it needs no brackets.", name);
            return Some(self.rewrite(message, name.to_owned()));
        }
        made?;
        if let ([index], false) = (&self.arguments[..], is_closure) {
            let message =
                tr!("`{name}` is a variable. An item of a list is picked with `[ ]`.", name);
            return Some(self.rewrite(message, format!("{name}[{index}]")).certain_if(false));
        }
        let message =
            tr!("`{name}` is a variable. A function in a variable is run with `.call(…)`.", name);
        Some(self.error(message).write(format!("{name}.call")).certain_if(false))
    }

    fn misspelt(&self, known: &Symbols) -> Diagnostic {
        let name = self.name;
        if let Some(hidden) = known.functions.iter().find(|function| function.name == name) {
            let message = tr!(
                "The function `{name}` belongs to {file}, and other files cannot call it.",
                name,
                file = hidden.source.name
            );
            return self.error(message).with_hint(tr!(
                "Move it to a file that all can use, such as helpers.rhai, or copy it here."
            ));
        }
        if !self.receiver.is_empty() && known.keys.contains(name) {
            let message =
                tr!("`{name}` is a value and no function, so it needs no brackets.", name);
            if let ([item], true) = (&self.arguments[..], known.fields.contains(&(name, "[")))
                && self.code.is_statement(self.code.start_of_chain(self.at))
            {
                return self.rewrite(message, format!("{}.{name}.push({item})", self.receiver));
            }
            return self.without_brackets(message, self.receiver);
        }
        let is_host = matches!(self.receiver, "game" | "view");
        let scripts = known
            .callable(self.code.source)
            .filter(|_| self.receiver.is_empty())
            .map(|function| function.name);
        let scripts = scripts.collect::<Vec<_>>().into_iter();
        let host = known.entries.iter().filter(|entry| {
            entry.parameters().is_some() && entry.receiver().unwrap_or_default() == self.receiver
        });
        let built_in = known
            .built_in
            .iter()
            .filter(|(_, count)| !is_host && *count == self.count())
            .map(|(name, _)| name.as_str());
        let all = scripts.chain(host.map(|entry| -> &str { entry.name() })).chain(["print"]);
        let diagnostic = self.error(tr!("There is no function `{name}`.", name));
        let guess = nearest(name, all.clone().chain(built_in));
        match guess.or_else(|| related(name, all).filter(|_| is_host)) {
            Some(guess) => diagnostic.guess(&guess),
            None if self.receiver.is_empty() => diagnostic
                .with_hint(tr!("Check its spelling, or write it: `fn {name}(…) { … }`", name)),
            None => {
                diagnostic.with_hint(tr!("The script reference lists what can stand behind a dot."))
            }
        }
    }
}
