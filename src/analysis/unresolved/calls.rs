//! Calls of functions that do not exist, or not with these values.

use super::variables;
use crate::analysis::code::{Code, instead, no_such_word};
use crate::analysis::reference::Entry;
use crate::analysis::symbols::{Function, Symbols};
use crate::base::Diagnostic;
use crate::base::spelling::nearest;
use crate::tr;

/// What other languages call Rhai's functions.
const FOREIGN: [(&str, &str); 24] = [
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
    ALWAYS_THERE.contains(&call.name)
        || is_method && known.keys.contains(call.name)
        || known.callable(code.source).any(|function| function.name == call.name && fits(function))
        || known.entries.iter().any(|entry| entry.name() == call.name && takes(entry, call.count()))
        || known.has_built_in(call.name, call.count())
}

/// `kinds` says in words what the call was given, if it has run.
pub fn unknown_function(code: &Code, at: usize, known: &Symbols, kinds: &[String]) -> Diagnostic {
    let call = CallSite::at(code, at);
    call.of_script(known)
        .or_else(|| call.foreign(known))
        .or_else(|| call.of_host(known))
        .or_else(|| call.with_other_values(known, kinds))
        .unwrap_or_else(|| call.misspelt(known))
}

pub fn order_hint(function: &str) -> String {
    tr!("Give it its values in this order: `{function}`", function)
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
        self.error(message).with_hint(order_hint(&function))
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
            let diagnostic = self.rewrite(message, with_first(self.receiver));
            return Some(diagnostic.certain_if(function.parameters.len() == self.count()));
        }
        let lacks_game = function.parameters.len() == self.count() + 1
            && function.parameters[0] == "game"
            && !self.arguments.contains(&"game")
            && variables::variables_before(self.code, self.at).contains(&"game");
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
        let hint = match self.name {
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
                let fits = ALWAYS_THERE.contains(right) || known.has_built_in(right, self.count());
                return fits.then(|| instead(self.code, self.at, self.at, right));
            }
        };
        (!known.has_built_in(self.name, self.count()))
            .then(|| no_such_word(self.code, self.at, hint))
    }

    fn of_host(&self, known: &Symbols) -> Option<Diagnostic> {
        let named = || known.entries.iter().filter(|entry| entry.name() == self.name);
        let entry = named()
            .find(|entry| entry.receiver() == Some(self.receiver))
            .or_else(|| named().next().filter(|_| !known.is_built_in(self.name)))?;
        let (owner, arguments) = (entry.receiver().unwrap_or_default(), self.arguments.join(", "));
        let Some(parameters) = entry.parameters() else {
            let message = tr!(
                "`{name}` is a value and no function, so it needs no brackets.",
                name = entry.signature
            );
            let owner = if self.receiver.is_empty() { owner } else { self.receiver };
            return Some(
                self.rewrite(message, format!("{owner}.{}", self.name))
                    .certain_if(arguments.is_empty()),
            );
        };
        let message = || tr!("`{name}` needs `{owner}.` in front of it.", name = self.name, owner);
        if named().any(|entry| takes(entry, self.arguments.len() + 1))
            && !owner.is_empty()
            && self.receiver != owner
        {
            let is_at_hand = variables::variables_before(self.code, self.at).contains(&owner);
            let diagnostic = self.rewrite(message(), format!("{owner}.{}({arguments})", self.name));
            return Some(
                diagnostic.certain_if(is_at_hand && matches!(self.receiver, "" | "game" | "view")),
            );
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
            [] => self.error(tr!("`{name}` does not work with this number of values.", name)),
            [first, ..] if !self.receiver.is_empty() && *first == tr!("nothing, written ()") => {
                super::fields::of_nothing(self.code, self.at)
            }
            _ => {
                let kinds = kinds.join(", ");
                let message =
                    tr!("`{name}` does not work with these values: {kinds}.", name, kinds);
                self.error(message).with_hint(hint)
            }
        })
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
        if self.receiver.is_empty()
            && variables::variables_before(self.code, self.at).contains(&name)
        {
            let message = tr!(
                "`{name}` is a variable. A function in a variable is run with `.call(…)`.",
                name
            );
            return self.error(message).write(format!("{name}.call")).certain_if(false);
        }
        let is_host = matches!(self.receiver, "game" | "view");
        let scripts = known
            .callable(self.code.source)
            .filter(|_| self.receiver.is_empty())
            .map(|function| function.name);
        let host = known.entries.iter().filter(|entry| {
            entry.parameters().is_some() && entry.receiver().unwrap_or_default() == self.receiver
        });
        let built_in = known
            .built_in
            .iter()
            .filter(|(_, count)| !is_host && *count == self.count())
            .map(|(name, _)| name.as_str());
        let all = scripts
            .chain(host.map(|entry| -> &str { entry.name() }))
            .chain(built_in)
            .chain(["print"]);
        let diagnostic = self.error(tr!("There is no function `{name}`.", name));
        match nearest(name, all) {
            Some(guess) => diagnostic.guess(&guess),
            None if self.receiver.is_empty() => diagnostic
                .with_hint(tr!("Check its spelling, or write it: `fn {name}(…) { … }`", name)),
            None => {
                diagnostic.with_hint(tr!("The script reference lists what can stand behind a dot."))
            }
        }
    }
}
