//! The call into the student's step that a check failed on: what it was given, and what it did.

mod given;
mod outcome;
mod show;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::automaton::Place;
use crate::base::{Diagnostic, Source};
use crate::game::{Colour, Data, Drawing, Game};
use crate::script::{Argument, Invocation, Program};
use crate::tr;
pub(super) use given::{host_values, is_blank};
use show::Focus;
pub(super) use show::listed;

/// Short values share a line of this many letters.
const LINE_LENGTH: usize = 52;
const MAX_FRAMED: usize = 200;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FailedCall {
    pub invocation: Invocation,
    /// The arguments, the parts of the game that matter, and the constants. Each is named as a
    /// script would write it.
    pub given: Vec<(String, Data)>,
    /// The cells of its game, one letter each.
    pub rows: Vec<String>,
    /// What it gave and changed, in sentences. There are none after an error.
    pub outcome: Vec<String>,
    focus: Focus,
}

/// A call that has been made again.
pub struct Replay {
    pub game: Game,
    pub outcome: Vec<String>,
    pub problem: Option<Diagnostic>,
    /// Frames around the places that it was given, and those that it gave.
    pub drawings: Vec<Drawing>,
}

impl FailedCall {
    /// It has no outcome yet.
    pub(super) fn new(
        program: &Program,
        checks: &Source,
        message: &str,
        mut invocation: Invocation,
    ) -> Self {
        if let Some(game) = &mut invocation.game {
            game.effects.clear();
            game.requests.clear();
        }
        let own = program.linker().all.iter().find(|file| *file.name == invocation.file);
        let own = own.map_or("", |file| &file.source.text);
        let given = given::values(program, &invocation, own, message, &checks.text);
        let rows = invocation.game.as_ref().map(|game| program.rows_of(&game.board.grid));
        let focus = Focus::of([own, &checks.text]);
        Self { invocation, given, rows: rows.unwrap_or_default(), outcome: Vec::new(), focus }
    }

    /// A check may ask a yes-or-no question about many cells and compare all answers at once.
    /// Then the call to show is one about a cell that came out `wrong`, and not the last.
    pub(super) fn culprit(
        program: &Program,
        mut calls: Vec<Invocation>,
        wrong: &BTreeSet<Place>,
    ) -> Option<Invocation> {
        let last = calls.last()?;
        let is_question = || {
            let game = last.game.clone().or_else(|| program.new_game(0).ok())?;
            Some(program.repeat(last, &game).ok()?.value.ok()?.is_boolean())
        };
        if wrong.is_empty() || is_question() != Some(true) {
            return calls.pop();
        }
        let alike = calls.iter().rev().take_while(|call| call.function == last.function).count();
        calls.drain(calls.len() - alike..).max_by_key(|call| {
            let places = places_given(call, call.game.as_ref());
            places.iter().filter(|(_, place)| wrong.contains(place)).count()
        })
    }

    /// Such as `count_row(game, y)`.
    pub fn signature(&self) -> String {
        self.written_with(|name, _| name.to_owned())
    }

    /// Such as `count_row(game, 2)`.
    pub fn written(&self) -> String {
        self.written_with(|name, argument| match argument {
            Argument::Plain(value) if !value.is_object() => self.focus.show(value, 24),
            _ => name.to_owned(),
        })
    }

    fn written_with(&self, write: impl Fn(&str, &Argument) -> String) -> String {
        let Invocation { function, arguments, .. } = &self.invocation;
        let arguments: Vec<_> = arguments.iter().map(|(name, it)| write(name, it)).collect();
        format!("{function}({})", arguments.join(", "))
    }

    /// The sentence above the [given values](Self::given_lines).
    pub fn heading(&self) -> String {
        let call = self.signature();
        match self.invocation.cell {
            Some((x, y)) => tr!("For the cell at ({x}, {y}), your `{call}` was given:", x, y, call),
            None if self.given.is_empty() => tr!("Your `{call}` was called.", call),
            None => tr!("Your `{call}` was given:", call),
        }
    }

    /// Lines of code, such as `x = 3   y = 7`.
    pub fn given_lines(&self) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        let mut last_kind = None;
        for (name, value) in &self.given {
            let entry = self.focus.assignment(name, value, LINE_LENGTH);
            // Arguments, fields and constants each begin a line.
            let kind = (name.contains('.'), name.starts_with(char::is_uppercase));
            let is_alike = last_kind.replace(kind) == Some(kind);
            let fits = |line: &str| {
                line.contains(" = ") && line.chars().count() + entry.chars().count() < LINE_LENGTH
            };
            match lines.last_mut() {
                Some(line) if is_alike && !entry.contains('\n') && fits(line) => {
                    line.extend(["   ", &entry]);
                }
                _ => lines.extend(entry.lines().map(str::to_owned)),
            }
        }
        lines
    }

    /// The places among its arguments.
    pub(super) fn places(&self) -> Vec<Place> {
        let places = places_given(&self.invocation, self.invocation.game.as_ref());
        places.into_iter().map(|(_, place)| place).collect()
    }

    /// Shows `board`, which is the call's own game if it has one, without making the call.
    pub fn before(&self, board: Game) -> Replay {
        let drawings = frames_of_given(&self.invocation, &board);
        Replay { game: board, outcome: Vec::new(), problem: None, drawings }
    }

    /// Makes the call again, under these scripts.
    pub fn replay(&self, program: &Program, board: Game) -> Replay {
        let returned = match program.repeat(&self.invocation, &board) {
            Ok(returned) => returned,
            Err(problem) => return Replay { problem: Some(problem), ..self.before(board) },
        };
        let outcome = outcome::sentences(&self.invocation, &returned, &self.focus);
        let (mut game, value) = (returned.after, returned.value.unwrap_or_default());
        let state = value.as_str().and_then(|name| game.board.state_named(name));
        if let Some(((x, y), state)) = self.invocation.cell.zip(state) {
            game.board.grid.set(x, y, state);
        }
        let mut drawings = frames_of_given(&self.invocation, &game);
        let colour = Colour::parse("yellow").unwrap_or(Colour::WHITE);
        drawings.extend(places_in(&value).into_iter().map(|place| frame(place, colour)));
        Replay { game, outcome, problem: None, drawings }
    }
}

/// Each place, with the name of the parameter that is this very place, if one is.
fn places_given(call: &Invocation, game: Option<&Game>) -> Vec<(Option<String>, Place)> {
    let (mut places, mut numbers) = (Vec::new(), serde_json::Map::new());
    for (name, argument) in &call.arguments {
        let value = argument.to_data(game).unwrap_or_default();
        let label = value.is_object().then(|| name.clone());
        places.extend(places_in(&value).into_iter().map(|place| (label.clone(), place)));
        numbers.insert(name.clone(), value);
    }
    places.extend(place_of(&numbers.into()).map(|place| (None, place)));
    places.extend(call.cell.map(|place| (None, place)));
    places
}

fn place_of(value: &Data) -> Option<Place> {
    Some((value.get("x")?.as_i64()?, value.get("y")?.as_i64()?))
}

/// The place that a value is, or the places that it lists.
fn places_in(value: &Data) -> Vec<Place> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().filter_map(place_of).take(MAX_FRAMED).collect()
}

fn frames_of_given(call: &Invocation, game: &Game) -> Vec<Drawing> {
    let mut drawings = Vec::new();
    for (label, (x, y)) in places_given(call, Some(game)) {
        if game.board.grid.contains(x, y) {
            drawings.push(frame((x, y), Colour::WHITE));
            let (x, y) = (x as f64, y as f64 + if y == 0 { 0.7 } else { -0.7 });
            drawings.extend(label.map(|text| Drawing::Label { x, y, text, colour: Colour::WHITE }));
        }
    }
    drawings
}

fn frame((x, y): Place, colour: Colour) -> Drawing {
    Drawing::Area { x, y, width: 1, height: 1, colour }
}
