//! A game together with the code that runs it. Live play and replays both go through here.

use std::sync::Arc;

use super::Mode;
use crate::base::Diagnostic;
use crate::game::{Game, Input, Memory};
use crate::script::Program;

#[derive(Clone)]
pub(super) struct Run {
    pub mode: Arc<Mode>,
    pub program: Program,
    pub game: Game,
}

impl Run {
    /// A game before `on_start`.
    pub fn new(mode: Arc<Mode>, seed: u64, memory: Arc<Memory>) -> Result<Self, Diagnostic> {
        let program = mode.program()?;
        let game = Game { memory, ..program.new_game(seed)? };
        Ok(Self { mode, program, game })
    }

    /// The same game under other code, before `on_reload`.
    pub fn under(&self, mode: Arc<Mode>) -> Result<Self, Diagnostic> {
        Self { program: mode.program()?, mode, game: self.game.clone() }.adopted()
    }

    /// The same code with another game.
    pub fn with_game(&self, game: Game) -> Result<Self, Diagnostic> {
        Self { mode: self.mode.clone(), program: self.program.clone(), game }.adopted()
    }

    pub fn adopted(mut self) -> Result<Self, Diagnostic> {
        self.program.adopt(&mut self.game)?;
        Ok(self)
    }

    pub fn start(&mut self) -> Result<(), Diagnostic> {
        self.program.start(&mut self.game)
    }

    pub fn reloaded(&mut self) -> Result<(), Diagnostic> {
        self.program.reloaded(&mut self.game)
    }

    pub fn apply(&mut self, input: &Input) -> Result<(), Diagnostic> {
        self.program.apply(&mut self.game, input)
    }

    /// Whether a game that begins under this code differs from `opening` taken over by it.
    pub fn begins_unlike(&self, opening: &Game, memory: Arc<Memory>) -> bool {
        let differs = || {
            let mut old = self.with_game(opening.clone())?;
            let mut new =
                self.with_game(Game { memory, ..self.program.new_game(opening.seed)? })?;
            new.start()?;
            let (_, _) = (old.reloaded(), new.reloaded());
            Ok::<_, Diagnostic>(!look_alike(&old.game, &new.game))
        };
        let differs = differs().unwrap_or(true);
        // Those were not the player's games.
        self.program.take_printed();
        differs
    }
}

/// Whether two games agree in all that the start of a game sets up.
fn look_alike(a: &Game, b: &Game) -> bool {
    (&a.board, a.energy, a.max_energy) == (&b.board, b.energy, b.max_energy)
        && (&a.turns, &a.phase, &a.tool) == (&b.turns, &b.phase, &b.tool)
        && a.timers.names().eq(b.timers.names())
        && a.fields_as_data() == b.fields_as_data()
}
