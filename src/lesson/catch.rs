//! "Catch the AI": does a student's board tell a prepared wrong answer from the reference?

use serde::{Deserialize, Serialize};

use super::{Catch, Lesson, Step};
use crate::base::{Diagnostic, Source, language};
use crate::check::Probe;
use crate::game::{Data, Game};
use crate::tr;

/// A step's `probe.rhai`, once on the reference and once on the wrong answer.
pub struct CatchRound {
    right: Probe,
    wrong: Probe,
    file: String,
}

/// A way to change the board.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct CatchTool {
    pub name: String,
    pub label: String,
}

/// What the two scripts made of one board: the probe's value, and the game after it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Verdict {
    pub right: (Data, Game),
    pub wrong: Result<(Data, Game), Diagnostic>,
}

impl CatchRound {
    pub fn new(lesson: &Lesson, step: &Step, catch: &Catch) -> Result<Self, Diagnostic> {
        let probe = |solution: &Source| {
            Probe::load(lesson.mode_with(step, solution).program()?, &catch.probe)
        };
        let file = catch.probe.name.clone();
        Ok(Self { right: probe(&step.reference)?, wrong: probe(&catch.code)?, file })
    }

    /// The board that the student starts from.
    pub fn start(&self) -> Result<Game, Diagnostic> {
        self.right.set_up("catch_start")
    }

    /// A board that exposes the wrong answer.
    pub fn example(&self) -> Result<Game, Diagnostic> {
        self.right.set_up("catch_example")
    }

    pub fn tools(&self) -> Result<Vec<CatchTool>, Diagnostic> {
        let tools = serde_json::from_value::<Vec<CatchTool>>(self.right.ask("catch_tools")?).ok();
        let tools = tools.filter(|tools| !tools.is_empty()).ok_or_else(|| {
            let message = tr!("catch_tools() must give a list of objects with a name and a label.");
            Diagnostic::in_file(&self.file, message)
        })?;
        let translated =
            |tool: CatchTool| CatchTool { label: language::translate(&tool.label), ..tool };
        Ok(tools.into_iter().map(translated).collect())
    }

    /// The board after the student has used a tool on a cell.
    pub fn place(&self, game: &Game, x: i64, y: i64, tool: &str) -> Result<Game, Diagnostic> {
        Ok(self.right.call("catch_place", game, &[x.into(), y.into(), tool.into()])?.1)
    }

    pub fn judge(&self, game: &Game) -> Result<Verdict, Diagnostic> {
        let right = self.right.call("probe", game, &[])?;
        Ok(Verdict { right, wrong: self.wrong.call("probe", game, &[]) })
    }
}

impl Verdict {
    /// Only the probe's value counts, so that the probe decides what a difference is.
    pub fn exposes(&self) -> bool {
        !self.wrong.as_ref().is_ok_and(|(value, _)| *value == self.right.0)
    }
}
