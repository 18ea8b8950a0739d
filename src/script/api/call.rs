//! The arguments of a host function, read with errors that name the parameter.

use rhai::{Array, Dynamic, ImmutableString, Map};

use crate::analysis::reference::split_signature;
use crate::analysis::unresolved::calls::order_hint;
use crate::automaton::State;
use crate::base::Diagnostic;
use crate::game::{Colour, Game};
use crate::script::error::{Outcome, fail, fail_unknown, missing_return};
use crate::script::handles::{GameHandle, ViewHandle};
use crate::script::{limits, values};
use crate::tr;

/// Parameters count from 0, without the `game` or `view` before the dot.
pub(crate) struct Call<'a> {
    pub signature: &'static str,
    pub line: usize,
    pub(super) arguments: &'a [&'a mut Dynamic],
    /// Where parameter 0 is among the arguments.
    pub(super) first: usize,
}

/// One value that a function was given, with the name to call it by in an error.
#[derive(Clone, Copy)]
pub(crate) struct Given<'a> {
    pub value: &'a Dynamic,
    signature: &'static str,
    name: Name<'a>,
}

#[derive(Clone, Copy)]
enum Name<'a> {
    Parameter(usize),
    Field(&'a str),
}

/// A map that a function was given, such as its options.
pub(crate) struct Entries {
    signature: &'static str,
    map: Map,
}

/// The longest text that the screen is given.
const MAX_SHOWN_LENGTH: usize = 2_000;
/// Places further out are refused, so that sums of them cannot overflow.
const FURTHEST: i64 = 1 << 40;

impl<'a> Call<'a> {
    pub fn receiver<T: Clone + 'static>(&self) -> Outcome<T> {
        match self.arguments.first().and_then(|value| value.read_lock::<T>()) {
            Some(receiver) => Ok(receiver.clone()),
            None => fail(tr!("`{function}` cannot be used here.", function = self.signature)),
        }
    }

    pub fn game(&self) -> Outcome<GameHandle> {
        self.receiver().or_else(|_| self.view().map(|view| view.game))
    }

    pub fn view(&self) -> Outcome<ViewHandle> {
        self.receiver()
    }

    /// Gives the script something of the game.
    pub fn read<T: Into<Dynamic>>(&self, read: impl FnOnce(&Game) -> T) -> Outcome {
        Ok(read(&self.game()?.read()).into())
    }

    /// Changes the game. Read the arguments before: they may be things of the game.
    pub fn change<T: Into<Dynamic>>(&self, change: impl FnOnce(&mut Game) -> T) -> Outcome {
        Ok(change(&mut *self.game()?.change()?).into())
    }

    /// Whether an optional parameter was given.
    pub fn has(&self, parameter: usize) -> bool {
        self.first + parameter < self.arguments.len()
    }

    pub fn value(&self, parameter: usize) -> &'a Dynamic {
        self.arguments[self.first + parameter]
    }

    pub fn at(&self, parameter: usize) -> Given<'a> {
        let name = Name::Parameter(parameter);
        Given { value: self.value(parameter), signature: self.signature, name }
    }

    /// This parameter and the next as x and y.
    pub fn place(&self, parameter: usize) -> Outcome<(i64, i64)> {
        Ok((self.at(parameter).coordinate()?, self.at(parameter + 1).coordinate()?))
    }

    pub fn state(&self, parameter: usize) -> Outcome<State> {
        self.game()?.program().state_named(&self.at(parameter).text()?)
    }

    /// An optional map with no other keys than `known`.
    pub fn options(&self, parameter: usize, known: &[&str]) -> Outcome<Entries> {
        if !self.has(parameter) {
            return Ok(Entries { signature: self.signature, map: Map::new() });
        }
        let options = self.at(parameter).entries()?;
        if let Some(name) = options.map.keys().find(|name| !known.contains(&name.as_str())) {
            let message =
                tr!("`{function}` has no option `{name}`.", function = self.signature, name);
            return fail_unknown(message, name, known.iter().copied());
        }
        Ok(options)
    }
}

impl Given<'_> {
    /// The error for a value that is not what is `wanted`, such as "a list".
    pub fn refuse<T>(&self, wanted: String) -> Outcome<T> {
        let (function, value) = (self.signature, values::describe(self.value));
        let name = match self.name {
            Name::Field(name) => Some(name),
            Name::Parameter(index) => {
                split_signature(function).1.get(index).map(|name| name.trim_end_matches('?'))
            }
        };
        let error = Diagnostic::new(match name {
            Some(name) => tr!(
                "In `{function}`, `{name}` must be {wanted}, but it is {value}.",
                function,
                name,
                wanted,
                value
            ),
            None => {
                tr!("`{name}` must be {wanted}, but it is {value}.", name = function, wanted, value)
            }
        });
        Err(Diagnostic { hint: self.hint(&wanted), ..error }.into())
    }

    fn hint(&self, wanted: &str) -> Option<String> {
        let wants_number = wanted == tr!("a whole number");
        let text = self.value.read_lock::<ImmutableString>();
        Some(if self.value.is_unit() {
            missing_return()
        } else if wanted == tr!("a text in double quotes") && !self.signature.contains(',') {
            tr!("A text stands between double quotes.")
        } else if wants_number && self.value.is_float() {
            tr!(
                "`to_int(x)` cuts a number down to a whole one, and `parse_int(text)` reads a text."
            )
        } else if wants_number && text.is_some_and(|text| text.parse::<i64>().is_ok()) {
            tr!("Numbers, `true` and `false` are written without quotes.")
        } else if self.signature.contains(',')
            && (!self.value.is_int() || self.signature.contains("low, high"))
        {
            order_hint(self.signature)
        } else {
            return None;
        })
    }

    pub fn int(&self) -> Outcome<i64> {
        self.value.as_int().or_else(|_| self.refuse(tr!("a whole number")))
    }

    pub fn between(&self, low: i64, high: i64) -> Outcome<i64> {
        match self.int()? {
            number if (low..=high).contains(&number) => Ok(number),
            _ => self.refuse(tr!("a number from {low} to {high}", low, high)),
        }
    }

    pub fn amount(&self) -> Outcome<i64> {
        match self.int()? {
            number if number >= 0 => Ok(number),
            _ => self.refuse(tr!("0 or more")),
        }
    }

    pub fn coordinate(&self) -> Outcome<i64> {
        self.between(-FURTHEST, FURTHEST)
    }

    pub fn number(&self) -> Outcome<f64> {
        match self.value.as_float() {
            Ok(number) if number.abs() <= FURTHEST as f64 => Ok(number),
            _ if self.value.is_int() => Ok(self.coordinate()? as f64),
            _ => self.refuse(tr!("a number")),
        }
    }

    pub fn truth(&self) -> Outcome<bool> {
        self.value.as_bool().or_else(|_| self.refuse(tr!("true or false")))
    }

    pub fn text(&self) -> Outcome<ImmutableString> {
        match self.value.read_lock::<ImmutableString>() {
            Some(text) if text.len() <= MAX_SHOWN_LENGTH => Ok(text.clone()),
            Some(_) => {
                self.refuse(tr!("a text of at most {most} letters", most = MAX_SHOWN_LENGTH))
            }
            None => self.refuse(tr!("a text in double quotes")),
        }
    }

    /// Any value, as the screen shows it.
    pub fn shown(&self) -> String {
        values::as_text(self.value, MAX_SHOWN_LENGTH)
    }

    pub fn list(&self) -> Outcome<Array> {
        let Some(list) = self.value.read_lock::<Array>() else { return self.refuse(tr!("a list")) };
        limits::charge(list.len())?;
        Ok(list.clone())
    }

    /// Reads each item of a list.
    pub fn each<T>(&self, read: impl Fn(Given) -> Outcome<T>) -> Outcome<Vec<T>> {
        self.list()?.iter().map(|value| read(Given { value, ..*self })).collect()
    }

    /// A plain map or a thing.
    pub fn entries(&self) -> Outcome<Entries> {
        match values::fields_of(self.value)? {
            Some(map) => Ok(Entries { signature: self.signature, map }),
            None => self.refuse(tr!("an object")),
        }
    }

    pub fn game(&self) -> Outcome<GameHandle> {
        self.value
            .read_lock::<GameHandle>()
            .map_or_else(|| self.refuse(tr!("a game")), |game| Ok(game.clone()))
    }

    pub fn colour(&self) -> Outcome<Colour> {
        let text = self.text()?;
        Colour::parse(&text).ok_or_else(|| {
            let message = tr!("There is no colour \"{name}\".", name = text);
            Diagnostic::unknown_name(message, &text, Colour::NAMED.map(|(name, _)| name)).into()
        })
    }

    /// Rows of 0 and 1.
    pub fn pattern(&self) -> Outcome<Vec<Vec<bool>>> {
        let wanted = || tr!("a list of rows that hold 0 and 1");
        let cell = |cell: Given| match cell.value.as_int() {
            Ok(number @ (0 | 1)) => Ok(number == 1),
            _ => cell.refuse(wanted()),
        };
        self.each(|row| if row.value.is_array() { row.each(cell) } else { row.refuse(wanted()) })
    }

    /// The places of a pattern's ones, with its top-left corner at `corner`.
    pub fn pattern_at(&self, corner: (i64, i64)) -> Outcome<Vec<(i64, i64)>> {
        let mut places = Vec::new();
        for (y, row) in (corner.1..).zip(self.pattern()?) {
            places.extend((corner.0..).zip(row).filter(|(_, set)| *set).map(|(x, _)| (x, y)));
        }
        Ok(places)
    }
}

impl Entries {
    pub fn get<'a>(&'a self, name: &'a str) -> Option<Given<'a>> {
        let value = self.map.get(name).filter(|value| !value.is_unit())?;
        Some(Given { value, signature: self.signature, name: Name::Field(name) })
    }

    pub fn need<'a>(&'a self, name: &'a str) -> Outcome<Given<'a>> {
        let function = self.signature;
        match self.get(name) {
            Some(value) => Ok(value),
            None => fail(tr!("`{function}` needs an object that has `{name}`.", function, name)),
        }
    }

    /// Reads an entry that may be missing.
    pub fn maybe<'a, T>(
        &'a self,
        name: &'a str,
        read: impl FnOnce(&Given<'a>) -> Outcome<T>,
    ) -> Outcome<Option<T>> {
        self.get(name).as_ref().map(read).transpose()
    }
}
