//! Tries pieces of Rhai against copies of the live game.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use rhai::{Dynamic, Scope};
use serde::{Deserialize, Serialize};

use super::handles::{GameHandle, is_handle};
use super::limits::{self, Budget};
use super::{Program, values};
use crate::analysis::tokens::{partners, tokenise};
use crate::base::{Diagnostic, Source};
use crate::game::Game;
use crate::tr;

/// It keeps the variables and functions of one piece for the next.
#[derive(Default)]
pub struct Console {
    variables: Scope<'static>,
    /// The text of each function, by its name.
    functions: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    /// The value as a script would write it.
    pub value: Result<String, Diagnostic>,
    pub printed: Vec<String>,
}

const MAX_VALUE_LENGTH: usize = 2_000;
const GAME: &str = "game";

impl Console {
    /// Runs `code` with a fresh copy of `game`, and with all that the program's files offer.
    pub fn run(&mut self, program: &Program, game: &Game, code: &str) -> Reply {
        let output = &program.linker().output;
        let (waiting, mut notes) = (output.take(), Vec::new());
        let value = self.evaluate(program, game, code, &mut notes);
        let printed = output.take().into_iter().map(|line| line.text).chain(notes).collect();
        for line in waiting {
            output.add(&line.file, line.line, &line.text);
        }
        Reply { value, printed }
    }

    fn evaluate(
        &mut self,
        program: &Program,
        game: &Game,
        code: &str,
        notes: &mut Vec<String>,
    ) -> Result<String, Diagnostic> {
        let new = functions_in(code);
        let earlier = self.functions.iter().filter(|(name, _)| !new.contains_key(*name));
        let lines: Vec<&str> = earlier.map(|(_, text)| text.as_str()).chain([code]).collect();
        let source = Source::helpers(tr!("console"), lines.join("\n"));
        let file = program.linker().guest(&source, None)?;
        self.functions.extend(new);
        let mut scope = self.variables.clone();
        scope.push(GAME, GameHandle::new(program, game.clone()));
        limits::guard(Budget::Hook, || {
            let value =
                file.enter(|engine, ast| engine.eval_ast_with_scope::<Dynamic>(&mut scope, ast));
            let shown = value
                .map(|value| values::show(&value, MAX_VALUE_LENGTH))
                .map_err(|error| file.problem(&error));
            // What a runaway has piled up is not worth keeping.
            if limits::stopped().is_none() {
                self.keep(&scope, notes);
            }
            shown
        })
    }

    /// Keeps only what the watchdog can measure, so that nothing grows beyond it line by line.
    fn keep(&mut self, scope: &Scope, notes: &mut Vec<String>) {
        let mut newest = BTreeMap::new();
        for (name, is_constant, value) in scope.iter_raw().filter(|(name, ..)| *name != GAME) {
            newest.entry(name).or_insert((is_constant, value));
        }
        self.variables.clear();
        for (name, (is_constant, value)) in newest {
            let is_range = value.is::<Range<i64>>() || value.is::<RangeInclusive<i64>>();
            if !is_range && !is_handle(value) && values::to_data(value).is_err() {
                notes.push(tr!("The console cannot keep what is in {name} for later lines.", name));
            } else if is_constant {
                self.variables.push_constant_dynamic(name, value.flatten_clone());
            } else {
                self.variables.push_dynamic(name, value.flatten_clone());
            }
        }
    }
}

fn functions_in(code: &str) -> BTreeMap<String, String> {
    let tokens = tokenise(code);
    let partners = partners(&tokens);
    let function = |at: usize| {
        let body = (at..tokens.len()).find(|index| tokens[*index].text == "{")?;
        let text = &code[tokens[at].start..tokens[partners[body]?].end()];
        Some((tokens[at + 1].text.to_owned(), text.to_owned()))
    };
    (0..tokens.len()).filter(|at| tokens[*at].text == "fn").filter_map(function).collect()
}
