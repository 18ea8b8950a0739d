//! A file with the functions of a checks file, whose own functions the host calls by name.

use std::rc::Rc;

use rhai::Dynamic;

use super::context::Context;
use crate::base::{Diagnostic, Source};
use crate::game::{Data, Game};
use crate::script::error::Outcome;
use crate::script::file::File;
use crate::script::handles::GameHandle;
use crate::script::limits::{self, Budget};
use crate::script::{Program, values};

pub struct Probe {
    program: Program,
    file: Rc<File>,
}

impl Probe {
    pub fn load(program: Program, source: &Source) -> Result<Self, Diagnostic> {
        let (file, _) = super::load(&program, source)?;
        Ok(Self { program, file })
    }

    /// The value of `function()`.
    pub fn ask(&self, function: &str) -> Result<Data, Diagnostic> {
        self.guarded(|| values::to_data(&self.file.call(function, Vec::new())?))
    }

    /// A new game after `function(game)`, or the game that the function gives.
    pub fn set_up(&self, function: &str) -> Result<Game, Diagnostic> {
        self.guarded(|| {
            let (value, game) = self.run(function, &self.program.new_game(0)?, &[])?;
            Ok(value.flatten().try_cast::<GameHandle>().map_or(game, |other| other.read().clone()))
        })
    }

    /// The value of `function(game, …)`, and the game after it.
    pub fn call(
        &self,
        function: &str,
        game: &Game,
        more: &[Data],
    ) -> Result<(Data, Game), Diagnostic> {
        self.guarded(|| {
            let (value, game) = self.run(function, game, more)?;
            Ok((values::to_data(&value)?, game))
        })
    }

    fn run(&self, function: &str, game: &Game, more: &[Data]) -> Outcome<(Dynamic, Game)> {
        let handle = GameHandle::new(&self.program, game.clone());
        let first = std::iter::once(Ok(Dynamic::from(handle.clone())));
        let arguments = first.chain(more.iter().map(values::from_data)).collect::<Outcome<_>>()?;
        let value = self.file.call(function, arguments)?;
        Ok((value, handle.finished()))
    }

    fn guarded<T>(&self, work: impl FnOnce() -> Outcome<T>) -> Result<T, Diagnostic> {
        let (outcome, _) =
            Context::run(&self.program, 0, true, || limits::guard(Budget::Hook, work));
        outcome.map_err(|error| self.file.problem(&error))
    }
}
