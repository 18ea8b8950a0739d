//! What a student has done in a lesson, apart from their scripts.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Lesson, Mark, Scheme, Step};
use crate::workspace::stored::Format;
use crate::workspace::{StorageError, Workspace};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The id of the step that was open last.
    pub current: Option<String>,
    /// Whether the scripts of the finished game were opened.
    pub saw_solutions: bool,
    /// By step id.
    pub steps: BTreeMap<String, StepProgress>,
}

impl Format for Progress {
    const VERSION: u64 = 2;
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct StepProgress {
    /// Whether the checks passed when they last ran.
    pub passes: bool,
    pub passed_once: bool,
    /// Whether the game runs with the reference. Change it with [`borrow`](Self::borrow).
    pub borrowed: bool,
    pub borrowed_once: bool,
    /// Whether the class's route leaves this step out, which borrows it.
    pub off_route: bool,
    /// How many hints were opened.
    pub hints: usize,
    pub prediction: String,
    pub reflection: String,
    /// Whether the student compared their solution with the reference.
    pub saw_reference: bool,
    /// Whether the student exposed the step's prepared wrong answer.
    pub caught: bool,
    /// Whether they were shown a board that exposes it.
    pub gave_up: bool,
}

/// A step's sign in the list of steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepStanding {
    Open,
    Passed,
    /// It passed before, and does not now.
    Regressed,
    Borrowed,
}

static UNTOUCHED: LazyLock<StepProgress> = LazyLock::new(StepProgress::default);

impl Progress {
    /// The file's name in the lesson's folder of the workspace.
    pub const FILE: &str = "progress.json";

    pub fn path(lesson: &str) -> String {
        format!("{lesson}/{}", Self::FILE)
    }

    /// A damaged file gives way to its backup, and the workspace reports the damage.
    pub fn load(workspace: &Workspace, lesson: &str) -> Result<Self, StorageError> {
        workspace.load_json(&Self::path(lesson))
    }

    /// Saves a change on top of what other windows have saved, and gives the result.
    pub fn update(
        workspace: &Workspace,
        lesson: &str,
        change: impl FnOnce(&mut Self),
    ) -> Result<Self, StorageError> {
        workspace.update_json(&Self::path(lesson), change)
    }

    pub fn of(&self, step: &Step) -> &StepProgress {
        self.steps.get(&step.id).unwrap_or(&UNTOUCHED)
    }

    pub fn of_mut(&mut self, step: &Step) -> &mut StepProgress {
        self.steps.entry(step.id.clone()).or_default()
    }

    /// By the results of the checks when they last ran.
    pub fn mark(&self, lesson: &Lesson, scheme: &Scheme) -> Mark {
        scheme.mark(lesson, |step| self.of(step).passes)
    }

    /// Where to go on: the step that was open last, else the first that is still to do.
    pub fn place_in(&self, lesson: &Lesson) -> usize {
        let to_do = |step: &Step| !self.of(step).passes && !self.of(step).borrowed;
        let current = lesson.steps.iter().position(|step| Some(&step.id) == self.current.as_ref());
        current.or_else(|| lesson.steps.iter().position(to_do)).unwrap_or(0)
    }

    /// The next step that is neither passed nor borrowed. After the last, one that was skipped.
    pub fn next_to_do(&self, lesson: &Lesson, after: &Step) -> Option<usize> {
        let steps = &lesson.steps;
        let place = steps.iter().position(|step| step.id == after.id)?;
        let is_to_do = |place: &usize| {
            let done = self.of(&steps[*place]);
            !done.passes && !done.borrowed
        };
        let ahead = (place + 1..steps.len()).chain(0..place).filter(is_to_do);
        ahead.min_by_key(|place| steps[*place].number.is_none())
    }

    /// Adds what only ever grows, such as the hints used. Answers and borrowing go by ancestry.
    pub(crate) fn merge(&mut self, other: &Self) {
        self.current = self.current.take().or_else(|| other.current.clone());
        self.saw_solutions |= other.saw_solutions;
        for (id, step) in &other.steps {
            self.steps.entry(id.clone()).or_default().merge(step);
        }
    }

    /// Whether it records all the help and the passes that `other` does.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        let covers_step = |(id, theirs): (&String, &StepProgress)| {
            let own = self.steps.get(id).unwrap_or(&UNTOUCHED);
            let mut both = own.clone();
            both.merge_records(theirs);
            both == *own
        };
        (self.saw_solutions || !other.saw_solutions) && other.steps.iter().all(covers_step)
    }
}

impl StepProgress {
    pub fn standing(&self) -> StepStanding {
        match self {
            Self { borrowed: true, .. } => StepStanding::Borrowed,
            Self { passes: true, .. } => StepStanding::Passed,
            Self { passed_once: true, .. } => StepStanding::Regressed,
            _ => StepStanding::Open,
        }
    }

    /// The step's questions that have an answer, each with its answer.
    pub fn answers<'a>(&'a self, step: &'a Step) -> impl Iterator<Item = (&'a str, &'a str)> {
        let both = [(&step.predict, &self.prediction), (&step.reflect, &self.reflection)];
        let both = both.into_iter().map(|(question, answer)| (question.as_str(), answer.trim()));
        both.filter(|(_, answer)| !answer.is_empty())
    }

    pub fn note_checks(&mut self, passed: bool) {
        self.passes = passed;
        self.passed_once |= passed;
    }

    /// Borrows the reference, or hands it back.
    pub fn borrow(&mut self, borrowed: bool) {
        self.borrowed = borrowed;
        self.borrowed_once |= borrowed;
    }

    fn merge(&mut self, other: &Self) {
        // Otherwise the route would borrow a step again that was handed back elsewhere.
        if other.off_route && !self.off_route {
            self.off_route = true;
            self.borrowed |= other.borrowed && !self.borrowed_once && !self.passes;
        }
        self.merge_records(other);
    }

    fn merge_records(&mut self, other: &Self) {
        self.passed_once |= other.passed_once;
        self.borrowed_once |= other.borrowed_once;
        self.hints = self.hints.max(other.hints);
        self.saw_reference |= other.saw_reference;
        self.caught |= other.caught;
        self.gave_up |= other.gave_up;
    }
}
