//! Variables and constants that do not exist, or cannot be used as they are.

use super::{calls, fields};
use crate::analysis::code::{Code, instead, no_such_word};
use crate::analysis::scope::{self, Binding, Origin, mentions};
use crate::analysis::symbols::Symbols;
use crate::analysis::tokens::Kind;
use crate::base::Diagnostic;
use crate::base::spelling::{Guess, nearest, related};
use crate::tr;

/// What other languages, in lower case, call Rhai's values.
const FOREIGN_VALUES: [(&str, &[&str]); 3] = [
    ("true", &["true", "wahr", "vrai", "yes", "ja"]),
    ("false", &["false", "falsch", "faux", "no", "nein"]),
    ("()", &["none", "null", "undefined", "nullptr", "nothing"]),
];

/// Cyrillic and Greek letters, and the Latin ones that they look like.
const LOOK_ALIKES: [&str; 2] = ["асеіорхуοАВСЕНКМОРТХ", "aceiopxyoABCEHKMOPTX"];

/// The use of a variable that does not exist.
pub(super) struct Unknown<'a, 'b> {
    pub code: &'b Code<'a>,
    pub known: &'b Symbols<'a>,
    pub at: usize,
    pub name: &'a str,
    pub visible: Vec<Binding<'a>>,
}

pub fn unknown_variable<'a>(code: &Code<'a>, at: usize, known: &Symbols<'a>) -> Diagnostic {
    let it = Unknown { code, known, at, name: code.text(at), visible: scope::visible(code, at) };
    foreign(code, at)
        .or_else(|| fields::hyphenated(code, at, known))
        .or_else(|| it.wrong_dot())
        .or_else(|| it.look_alike())
        .or_else(|| it.glued())
        .or_else(|| it.repeated_counter())
        .or_else(|| it.out_of_reach())
        .or_else(|| it.outside_functions())
        .or_else(|| it.missing_closure())
        .or_else(|| it.out_of_scope())
        .or_else(|| it.other_case())
        .or_else(|| it.missing_let())
        .or_else(|| it.stored_result())
        .or_else(|| fields::dotted(code, at, known))
        .or_else(|| it.function())
        .or_else(|| it.field())
        .or_else(|| it.text())
        .or_else(|| it.misspelt())
        .or_else(|| it.example())
        .unwrap_or_else(|| it.without_clue())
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
    } else if code.text(at + 1) == "::" && scope::has(code, at, name) {
        Some(instead(code, at + 1, at + 1, "."))
    } else if matches!(name, "O" | "o")
        && matches!(code.text(at + 1), "," | "]" | ";" | ")" | "{")
        && !scope::visible(code, at).iter().any(|it| it.name.eq_ignore_ascii_case(name))
    {
        Some(
            code.error(at, tr!("This is the letter `{name}`, and not the digit `0`.", name))
                .write("0"),
        )
    } else if name == "pass" {
        Some(code.error(at, tr!("A block can be empty in Rhai, and needs no `pass`.")).write(""))
    } else {
        let word = name.to_lowercase();
        let is_alone = code.is_statement(at) && matches!(code.text(at + 1), ";" | "}");
        let keyword =
            nearest(name, ["true", "false", "return", "break", "continue"]).filter(|it| {
                it.is_certain && (is_alone || matches!(it.name, "true" | "false")) && name.len() > 3
            });
        let value = FOREIGN_VALUES.iter().find(|(_, words)| words.contains(&word.as_str()));
        let right = value.map(|(right, _)| *right).or(keyword.map(|it| it.name))?;
        (!code.is_assignment(at + 1) && code.text(at + 1) != ".")
            .then(|| instead(code, at, at, right))
    }
}

impl<'a> Unknown<'a, '_> {
    pub fn error(&self) -> Diagnostic {
        self.code.error(self.at, tr!("There is no variable `{name}` here.", name = self.name))
    }

    pub fn sees(&self, name: &str) -> bool {
        self.visible.iter().any(|it| it.name == name)
    }

    pub fn is_assigned(&self) -> bool {
        self.code.is_assignment(self.at + 1)
    }

    /// The variables, and the constants unless the name is assigned to.
    pub fn usable(&self) -> impl Iterator<Item = &'a str> {
        let constants = self.known.readable(self.code.source).filter(|_| !self.is_assigned());
        self.visible.iter().map(|it| it.name).chain(constants)
    }

    /// Where the function uses the name further down.
    pub fn later_uses(&self) -> Vec<usize> {
        let body = self.code.function_around(self.at).and_then(|it| self.code.body_of(it));
        mentions(
            self.code,
            self.name,
            self.at + 1..body.map_or(self.code.indices().end, |it| it.end),
        )
    }

    pub fn is_result(&self) -> bool {
        let ends = |at: &usize| {
            matches!(self.code.before(*at), "return" | "}" | ";")
                && matches!(self.code.text(at + 1), "}" | ";")
        };
        self.later_uses().iter().any(ends)
    }

    pub fn is_game_field(&self) -> bool {
        let mut all = self.known.properties_of("game").chain(self.known.own_fields());
        self.sees("game") && all.any(|it| it == self.name)
    }

    /// `game;energy` and `game..energy`.
    fn wrong_dot(&self) -> Option<Diagnostic> {
        let (code, sign) = (self.code, self.at.checked_sub(1)?);
        let is_slip = matches!(code.text(sign), ";" | "," | "..")
            && code.touches(sign)
            && code.touches(sign.wrapping_sub(1))
            && self.sees(code.before(sign))
            && (code.before(sign) == "game" && self.is_game_field()
                || fields::owners(self.name, self.known).any(|it| it == code.before(sign)));
        is_slip.then(|| instead(code, sign, sign, "."))
    }

    /// `letcount = 0;` and `returntrue;`.
    fn glued(&self) -> Option<Diagnostic> {
        let is_meant = |word: &&str| {
            self.name.strip_prefix(word).is_some_and(|rest| match *word {
                "let" => {
                    self.is_assigned()
                        && !mentions(
                            self.code,
                            rest,
                            self.at..(self.at + 500).min(self.code.indices().end),
                        )
                        .is_empty()
                }
                _ => self.sees(rest) || matches!(rest, "true" | "false"),
            })
        };
        let word = ["let", "return"].into_iter().find(is_meant)?;
        let problem = self.code.error(self.at, tr!("A space is missing behind `{word}`.", word));
        Some(problem.insert(self.code.span(self.at).start + word.len(), " "))
    }

    /// Two loops, one inside the other, whose counters have one name.
    fn repeated_counter(&self) -> Option<Diagnostic> {
        let mut counters = self.visible.iter().filter(|it| it.origin == Origin::Counter);
        let (inner, outer) = (counters.next()?, counters.next()?);
        let message = tr!(
            "Both loops count with `{counter}`, so there is no `{name}`.",
            counter = inner.name,
            name = self.name
        );
        (inner.name == outer.name && inner.name.len() == self.name.len())
            .then(|| self.code.error(inner.at, message).write(self.name).certain_if(false))
    }

    fn look_alike(&self) -> Option<Diagnostic> {
        let [others, latin] = LOOK_ALIKES;
        let twin = |letter| others.chars().zip(latin.chars()).find(|pair| pair.0 == letter);
        let (letter, _) = self.name.chars().find_map(twin)?;
        let meant: String =
            self.name.chars().map(|it| twin(it).map_or(it, |pair| pair.1)).collect();
        let message = tr!(
            "The `{letter}` in this name is from another alphabet, and only looks like yours.",
            letter
        );
        self.usable().any(|it| it == meant).then(|| self.code.error(self.at, message).write(meant))
    }

    /// The name exists, but not for this function or this file.
    fn out_of_reach(&self) -> Option<Diagnostic> {
        let Self { code, at, name, .. } = *self;
        if code.function_around(at).is_some()
            && let Some(made) = code.top_level().find(|top| code.reads(*top, &["let", name]))
        {
            let message = tr!(
                "A function cannot see `{name}`, because it is a `let` outside all functions.",
                name
            );
            let (problem, uses) =
                (code.error(at, message), mentions(code, name, made + 2..code.indices().end));
            let is_changed = uses
                .iter()
                .any(|at| code.is_assignment(at + 1) || matches!(code.text(at + 1), "." | "["));
            return Some(if self.is_game_field() {
                let hint = tr!(
                    "The game keeps this already. Remove that `let`, and write `game.{name}`.",
                    name
                );
                problem.with_hint(hint)
            } else if !is_changed && !uses.is_empty() {
                let hint = tr!("Make it with `const {name}` in place of `let {name}`.", name);
                problem.edit(code.span(made), "const").with_hint(hint)
            } else {
                problem.with_hint(tr!(
                    "Move the `let` into the function. If the value must last from call to call, \
                     name it in `fn fields()` and use `game.{name}`.",
                    name
                ))
            });
        }
        let mut constants = self.known.constants.iter();
        let (_, owner) =
            constants.find(|(it, owner)| *it == name && owner.name != code.source.name)?;
        let message = tr!(
            "The constant `{name}` belongs to {file}, and cannot be read here.",
            name,
            file = owner.name
        );
        let hint = tr!("Give this file a `const {name}` of its own.", name);
        Some(code.error(at, message).with_hint(hint))
    }

    fn outside_functions(&self) -> Option<Diagnostic> {
        let Self { code, at, name, .. } = *self;
        if code.function_around(at).is_some() {
            return None;
        }
        let mut own = self.known.functions.iter().filter(|it| it.source.name == code.source.name);
        let called = code.call_around(at).map(|call| code.text(call));
        let message =
            tr!("This line stands outside all functions, and there is no `{name}` there.", name);
        let hint = if let Some(function) = own
            .clone()
            .find(|it| Some(it.name) == called && it.is_offered && code.source.offers.is_some())
        {
            tr!("Remove the line. The game calls `{function}` by itself.", function = function.name)
        } else {
            let has_it = |function: usize| {
                scope::bindings(code, function + 1).iter().any(|it| it.name == name)
            };
            let before = own.clone().rfind(|it| it.at < at && has_it(it.at));
            let function = before.or_else(|| own.find(|it| has_it(it.at)))?.name;
            tr!("Move it between the `{` and the `}` of `fn {function}`.", function)
        };
        Some(code.error(at, message).with_hint(hint))
    }

    /// `list.retain(item.hp > 0)`.
    fn missing_closure(&self) -> Option<Diagnostic> {
        let Self { code, at, name, .. } = *self;
        let call = code.call_around(at)?;
        let is_test =
            matches!(code.text(call), "retain" | "filter" | "map" | "some" | "all" | "find")
                && matches!(code.text(at + 1), "." | "|")
                && code.text(call + 2) != "|"
                && related(name, self.usable()).is_none_or(|guess| !guess.is_certain);
        let message = tr!("A test for each item begins with the item's name between two `|`.");
        let start = if code.text(at + 1) == "|" { "|".to_owned() } else { format!("|{name}| ") };
        let first = call + 2 + usize::from(code.text(call + 2) == "||");
        is_test.then(|| {
            code.error(at, message).edit(code.span(call + 1).end..code.span(first).start, start)
        })
    }

    /// The function makes the variable, but in another block or further down.
    fn out_of_scope(&self) -> Option<Diagnostic> {
        let Self { code, at, name, .. } = *self;
        code.function_around(at)?;
        let mut all = scope::bindings(code, at);
        all.retain(|it| it.name == name);
        let made = all.iter().rfind(|it| it.at < at).or(all.first())?;
        let line = code.line_of(made.at);
        let hint = match made.origin {
            Origin::Let if made.scope.end < at => tr!(
                "It ends at the `}` of the block that line {line} makes it in. Move that `let` up, \
                 above the block.",
                line
            ),
            Origin::Let if made.at > at => {
                tr!("Line {line} makes it too late. Move that `let` up.", line)
            }
            Origin::Item | Origin::Counter if !self.is_game_field() => tr!(
                "It exists only between the `{` and the `}` of the loop in line {line}. Use it there.",
                line
            ),
            _ => return None,
        };
        Some(self.error().with_hint(hint))
    }

    fn other_case(&self) -> Option<Diagnostic> {
        let name = self.usable().find(|it| it.to_lowercase() == self.name.to_lowercase())?;
        let message = tr!(
            "There is no variable `{name}` here. Capital and small letters differ.",
            name = self.name
        );
        Some(self.code.error(self.at, message).guess(&Guess { name, is_certain: true }))
    }

    /// `count = 0;`, where the function goes on to use `count`.
    fn missing_let(&self) -> Option<Diagnostic> {
        let Self { code, at, name, .. } = *self;
        if !code.is_statement(at) || code.text(at + 1) != "=" {
            return None;
        }
        let (uses, end) = (self.later_uses(), code.end_of_statement(at));
        let is_slip = nearest(name, self.usable()).is_some_and(|guess| guess.is_certain);
        let is_field = self.is_game_field() && code.text(at + 2) != "[";
        if *uses.first()? <= end || is_slip && uses.len() < 2 || is_field {
            return None;
        }
        let block_end = code.enclosing(at).map_or(usize::MAX, |open| code.skip(open));
        let message = tr!("There is no variable `{name}` yet. A new one needs `let`.", name);
        let problem = code.error(at, message);
        Some(if *uses.last()? < block_end {
            problem.write(format!("let {name}"))
        } else {
            problem.with_hint(tr!("Make it above this block with `let {name} = …;`.", name))
        })
    }

    /// `result = 3;` as the last line of a function that must give a result.
    fn stored_result(&self) -> Option<Diagnostic> {
        let Self { code, at, .. } = *self;
        let function = code
            .function_around(at)
            .filter(|_| code.text(at + 1) == "=" && !self.is_game_field())?;
        let is_last =
            code.endings(code.body_of(function)?.start).iter().any(|(first, _)| *first == at);
        (is_last
            && code.source.gives.contains_key(code.text(function + 1))
            && nearest(self.name, self.usable()).is_none())
        .then(|| self.error().edit(code.spans(at, at + 1), "return"))
    }

    fn function(&self) -> Option<Diagnostic> {
        let Self { code, at, name, known, .. } = *self;
        if self.is_assigned() || code.text(at + 1) == "." || self.is_game_field() {
            return None;
        }
        if let Some(function) = known.callable(code.source).find(|it| it.name == name) {
            return Some(calls::not_called(code, at, &function.signature()));
        }
        let entry = known
            .entries_of("game")
            .find(|it| it.name() == name && name.contains('_') && it.parameters().is_some())?;
        let hint = tr!("Call it with its values: `{function}`", function = entry.signature);
        Some(
            code.error(at, tr!("`{name}` is a function, so it needs round brackets.", name))
                .with_hint(hint),
        )
    }

    fn without_clue(&self) -> Diagnostic {
        let Self { code, name, .. } = *self;
        let mut names: Vec<_> = self.visible.iter().rev().map(|it| it.name).take(20).collect();
        names.dedup();
        let hint = if matches!(name, "game" | "view")
            && code.source.offers.is_some()
            && self.is_in_offer()
        {
            tr!(
                "This function is not given `{name}`. It has only these: {names}.",
                name,
                names = names.join(", ")
            )
        } else if matches!(name, "game" | "view") {
            tr!(
                "A function only knows what it is given. Add `{name}` to its parameters, and \
                 pass it in each call.",
                name
            )
        } else if self.is_assigned() && !self.later_uses().is_empty() {
            tr!("Make it first, at the top of the function: `let {name} = 0;`", name)
        } else if let Some(function) = self.owner() {
            tr!(
                "Each function has its own variables, and this one belongs to `{function}`. Make another here with `let`.",
                function
            )
        } else if names.is_empty() {
            tr!("A new variable is made with `let`, and a text needs double quotes.")
        } else {
            tr!(
                "These variables exist here: {names}. A new one is made with `let`, and a text \
                 needs double quotes.",
                names = names.join(", ")
            )
        };
        self.error().with_hint(hint)
    }

    /// Another function of the file that makes a variable of this name.
    fn owner(&self) -> Option<&'a str> {
        let made = self.code.indices().find(|at| self.code.reads(*at, &["let", self.name]))?;
        let function = self
            .code
            .function_around(made)
            .filter(|it| Some(*it) != self.code.function_around(self.at))?;
        Some(self.code.text(function + 1))
    }

    /// Whether the game calls the function around, so that its parameters must stay.
    fn is_in_offer(&self) -> bool {
        let around = self.code.function_around(self.at);
        let mut own =
            self.known.functions.iter().filter(|it| it.source.name == self.code.source.name);
        own.any(|it| Some(it.at) == around && it.is_offered)
    }
}

/// A change to the constant that starts at or before this token.
pub fn constant(code: &Code, at: usize) -> Diagnostic {
    let is_name = |index: &usize| code.is(*index, Kind::Name);
    let first = code.start_of_chain((0..=at).rev().find(is_name).unwrap_or(at));
    let name = code.text(first);
    if code.text(first + 1) == "="
        && code.function_around(first).is_some_and(|it| code.text(it + 1) == name)
    {
        let message = tr!("A function gives its result with `return`, and not through its name.");
        return code.error_over(first, first + 1, message).write("return");
    }
    let diagnostic = code.error(first, tr!("`{name}` is a constant, so it cannot change.", name));
    let body = code.function_around(first).unwrap_or(first)..first;
    if let Some(made) = body.rev().find(|index| code.reads(*index, &["const", name])) {
        let hint = tr!("Make it with `let {name}` in place of `const {name}`.", name);
        return diagnostic.edit(code.span(made), "let").with_hint(hint);
    }
    let last = code.end_of_statement(first);
    if code.text(first + 1) == "=" && code.text(first + 3) == "." && code.is_place(first + 2, last)
    {
        let swapped = format!("{} = {name}", code.quote(first + 2, last));
        return diagnostic.edit(code.spans(first, last), swapped).certain_if(false);
    }
    diagnostic.with_hint(
        match code.source.is_students && !code.indices().any(|at| code.reads(at, &["const", name]))
        {
            true => tr!("The game has set it already. Only read it, right of the `=`."),
            false => tr!("Keep a value that changes in the game: name it in `fn fields()`."),
        },
    )
}
