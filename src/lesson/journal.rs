//! What a student asked the assistant, what came of it, and what they decided.

use serde::{Deserialize, Serialize};

use super::{HandIn, Step};
use crate::tr;
use crate::workspace::{StorageError, Workspace, stored};

/// `journal.json`, in the lesson's folder of the workspace.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Journal {
    /// The oldest first.
    pub entries: Vec<Entry>,
}

/// One question.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    /// The step's id.
    pub step: String,
    pub question: String,
    /// As the student saw it, so without what was withheld.
    pub answer: String,
    /// The error with which the model's first code went back to it.
    pub sent_back: Option<String>,
    /// Why there is no answer, or no change.
    pub fault: Option<String>,
    pub change: Option<Change>,
}

/// A proposed change to the step's file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Change {
    pub before: String,
    pub after: String,
    /// The titles of the checks that pass only with the change, and only without it.
    pub mends: Vec<String>,
    pub breaks: Vec<String>,
    /// With the change, `passed` of `checks` pass.
    pub passed: usize,
    pub checks: usize,
    pub decision: Decision,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    #[default]
    Open,
    Accepted,
    Rejected,
    Undone,
}

impl Journal {
    pub fn path(lesson: &str) -> String {
        format!("{lesson}/journal.json")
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

    /// The journal in a hand-in, or why it cannot be read.
    pub fn handed_in(hand_in: &HandIn, lesson: &str) -> Result<Self, String> {
        let Some(text) = hand_in.text(&Self::path(lesson)) else { return Ok(Self::default()) };
        stored::from_json(&text).map_err(|error| {
            tr!("The assistant's journal cannot be read. {reason}", reason = error)
        })
    }

    pub fn of<'a>(&'a self, step: &'a Step) -> impl DoubleEndedIterator<Item = &'a Entry> {
        self.entries.iter().filter(|entry| entry.step == step.id)
    }

    /// Puts `new` in the place of `old`, or at the end if that is gone.
    pub fn replace(&mut self, old: &Entry, new: Entry) {
        match self.entries.iter_mut().rfind(|entry| *entry == old) {
            Some(entry) => *entry = new,
            None => self.entries.push(new),
        }
    }
}

impl Entry {
    /// What happened besides the answer.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let sent_back = self.sent_back.iter().map(|error| {
            tr!(
                "The first code did not parse, so it went back to the model: {error}",
                error = error
            )
        });
        sent_back.chain(self.fault.clone())
    }
}

impl Change {
    pub fn score(&self) -> String {
        tr!(
            "Tried on a copy. Checks that pass with it: {passed} of {all}.",
            passed = self.passed,
            all = self.checks
        )
    }

    /// For each check that turns, whether it is mended, and a line that says so.
    pub fn effects(&self) -> impl Iterator<Item = (bool, String)> {
        let breaks = self.breaks.iter().map(|it| (false, tr!("Breaks: {check}", check = it)));
        breaks.chain(self.mends.iter().map(|it| (true, tr!("Mends: {check}", check = it))))
    }

    pub fn outcome(&self) -> String {
        let reason = &self.reason;
        match self.decision {
            Decision::Open => tr!("Not decided."),
            Decision::Accepted => tr!("Accepted. Reason: {reason}", reason = reason),
            Decision::Rejected => tr!("Rejected. Reason: {reason}", reason = reason),
            Decision::Undone => {
                tr!("Accepted, and later undone. Reason for accepting: {reason}", reason = reason)
            }
        }
    }

    /// Notes a decision, and gives the text that the file is to have now, if it changes.
    /// `present` is the file as it is: later work is never overwritten.
    pub fn decide(
        &mut self,
        decision: Decision,
        reason: &str,
        present: &str,
    ) -> Result<Option<String>, String> {
        let text = match (self.decision, decision) {
            (Decision::Accepted, Decision::Undone) if present == self.after => Some(&self.before),
            (Decision::Accepted, Decision::Undone) => {
                return Err(tr!(
                    "You have changed the file since. Its history in the app has the earlier version."
                ));
            }
            (_, Decision::Undone) => return Err(tr!("There is no accepted change to undo.")),
            (Decision::Open, _) if reason.trim().is_empty() => {
                return Err(tr!("Give your reason first, in a few words."));
            }
            (Decision::Open, Decision::Rejected) => None,
            (Decision::Open, Decision::Accepted) if present == self.before => Some(&self.after),
            (Decision::Open, Decision::Accepted) => {
                return Err(tr!(
                    "You have changed the file since this was proposed. Reject it, and ask again."
                ));
            }
            _ => return Err(tr!("No proposed change is waiting for your decision.")),
        };
        if self.decision == Decision::Open {
            reason.trim().clone_into(&mut self.reason);
        }
        self.decision = decision;
        Ok(text.cloned())
    }
}
