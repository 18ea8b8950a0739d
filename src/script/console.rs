//! Tries a piece of Rhai against a copy of the live game.

use rhai::{Dynamic, Scope};
use serde::{Deserialize, Serialize};

use super::handles::GameHandle;
use super::limits::{self, Budget};
use super::{Program, values};
use crate::base::{Diagnostic, Source};
use crate::game::Game;
use crate::tr;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    /// The value as a script would write it.
    pub value: Result<String, Diagnostic>,
    pub printed: Vec<String>,
}

const MAX_VALUE_LENGTH: usize = 2_000;

/// Runs `code` with `game`, and with all that the program's files offer each other.
pub fn console(program: &Program, game: &Game, code: &str) -> Reply {
    let output = &program.linker().output;
    let waiting = output.take();
    let value = evaluate(program, game, code);
    let printed = output.take().into_iter().map(|line| line.text).collect();
    for line in waiting {
        output.add(&line.file, line.line, &line.text);
    }
    Reply { value, printed }
}

fn evaluate(program: &Program, game: &Game, code: &str) -> Result<String, Diagnostic> {
    let file = program.linker().guest(&Source::helpers(tr!("console"), code), None)?;
    limits::guard(Budget::Hook, || {
        let mut scope = Scope::new();
        scope.push("game", GameHandle::new(program, game.clone()));
        let value =
            file.enter(|engine, ast| engine.eval_ast_with_scope::<Dynamic>(&mut scope, ast));
        value
            .map(|value| values::show(&value, MAX_VALUE_LENGTH))
            .map_err(|error| file.problem(&error))
    })
}
