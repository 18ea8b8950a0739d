//! How a check went, as plain data that can leave its thread.

use serde::{Deserialize, Serialize};

use super::FailedCall;
use crate::base::{Diagnostic, language};
use crate::game::Game;
use crate::script::Printed;
use crate::tr;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CheckResult {
    /// As the checks file spells it, in every language. Show [`title`](Self::title).
    pub name: String,
    /// The checks file, and the line where the check begins. Line 0 stands in for checks that
    /// could not start.
    pub file: String,
    pub line: usize,
    /// `None` if it passed.
    pub failure: Option<Failure>,
    /// What the scripts printed during the check, or during its smallest failing case.
    pub printed: Vec<Printed>,
}

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Passed,
    /// The script ran, and did something else than expected.
    Failed,
    /// The script did not load, raised an error or was stopped by the watchdog.
    Error,
}

/// Why a check did not pass. Its texts are in the user's language.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Failure {
    /// What was set up.
    pub given: Vec<String>,
    /// What is wrong, or what was compared. For an error, the problem's message.
    pub message: String,
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// In the order in which to show them.
    pub pictures: Vec<Picture>,
    /// The call into the student's step that the check failed on.
    pub call: Option<Box<FailedCall>>,
    /// The error that stopped the check, at its line.
    pub problem: Option<Diagnostic>,
    /// Advice beyond the problem's own hint.
    pub hint: Option<String>,
    /// Whether the watchdog stopped a script that ran too long.
    pub ran_away: bool,
}

/// A board that belongs to a failure.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Picture {
    pub role: Role,
    /// Ready to be opened in the running game.
    pub game: Game,
    /// The places that were expected or found, or the cells in which two boards differ.
    pub highlights: Vec<(i64, i64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Given,
    Expected,
    Actual,
}

impl CheckResult {
    pub fn title(&self) -> String {
        match self.line {
            0 => tr!("The checks cannot start"),
            _ => language::translate(&self.name),
        }
    }

    pub fn status(&self) -> Status {
        match &self.failure {
            None => Status::Passed,
            Some(Failure { problem: None, .. }) => Status::Failed,
            Some(_) => Status::Error,
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(problem: Diagnostic) -> Self {
        Self { message: problem.message.clone(), problem: Some(problem), ..Self::default() }
    }
}

impl Failure {
    /// The failure in sentences, without its boards.
    pub fn lines(&self) -> Vec<String> {
        let what = self.problem.as_ref().map_or_else(|| self.message.clone(), ToString::to_string);
        let expected = self.expected.iter().map(|value| tr!("Expected: {value}", value));
        let actual = self.actual.iter().map(|value| tr!("Got: {value}", value));
        let hints = self.problem.iter().flat_map(|problem| &problem.hint).map(|it| as_hint(it));
        let comparison = expected.chain(actual).chain(hints).chain(self.hint_line());
        self.given_lines().chain([what]).chain(comparison).collect()
    }

    pub fn can_be_played(&self) -> bool {
        self.call.is_some() || !self.pictures.is_empty()
    }

    /// The board to play on: the one that the student's function got, or else the check's.
    pub fn board(&self) -> Option<&Game> {
        let given = self.pictures.iter().find(|picture| picture.role == Role::Given);
        let Some(call) = &self.call else {
            return given.or(self.pictures.last()).map(|picture| &picture.game);
        };
        // Boards that differ were made of what the function gave, which an edit changes.
        let is_shared = |first: &&Picture| {
            self.pictures.iter().all(|other| other.game.board == first.game.board)
        };
        let shown = given.or(self.pictures.first().filter(is_shared));
        call.invocation.game.as_ref().or(shown.map(|picture| &picture.game))
    }

    pub fn given_lines(&self) -> impl Iterator<Item = String> {
        self.given.iter().map(|given| tr!("Set up: {given}", given))
    }

    pub fn hint_line(&self) -> Option<String> {
        self.hint.as_deref().map(as_hint)
    }
}

fn as_hint(hint: &str) -> String {
    tr!("Hint: {hint}", hint)
}

impl Picture {
    pub(super) fn new(role: Role, mut game: Game, highlights: Vec<(i64, i64)>) -> Self {
        // Opening the board must not replay what the check did on the way to it.
        game.effects.clear();
        game.requests.clear();
        game.forget_lost_things();
        Self { role, game, highlights }
    }
}

impl Role {
    pub fn label(self) -> String {
        match self {
            Self::Given => tr!("Set up"),
            Self::Expected => tr!("Expected"),
            Self::Actual => tr!("Got"),
        }
    }
}
