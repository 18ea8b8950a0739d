//! The feedback that has reached a student, by a server or by a file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Feedback;
use crate::lesson::LessonError;
use crate::tr;
use crate::workspace::people::Person;
use crate::workspace::{StorageError, Workspace, stored};

/// It lies in the workspace's private folder, so no hand-in carries it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inbox {
    pub received: Feedback,
    /// By slot, the times of the entries that have been read.
    read: BTreeMap<String, Vec<u64>>,
}

impl stored::Format for Inbox {}

impl Inbox {
    pub const FILE: &str = ".lifelab/feedback.json";

    pub fn load(workspace: &Workspace) -> Result<Self, StorageError> {
        workspace.load_json(Self::FILE)
    }

    /// For feedback that is known to be this person's.
    pub fn receive(workspace: &Workspace, feedback: &Feedback) -> Result<Self, StorageError> {
        if feedback.is_empty() {
            return Self::load(workspace);
        }
        workspace.update_json(Self::FILE, |it: &mut Self| it.received.join(&feedback.for_student()))
    }

    /// Takes in a return file, if it is for the person whose workspace this is.
    pub fn import(workspace: &Workspace, file: &Feedback) -> Result<Self, LessonError> {
        let person = Person::of(workspace.clone());
        if !person.is_called(&file.name) {
            return Err(Self::refusal(file, &person.name));
        }
        Ok(Self::receive(workspace, file)?)
    }

    /// Says why a return file is not for somebody of this name.
    pub fn refusal(file: &Feedback, name: &str) -> LessonError {
        let other = &file.name;
        LessonError(match name {
            "" => tr!(
                "This feedback is for {other}, and the work here has no name. If that is you, first bring in your hand-in or give your name.",
                other
            ),
            name => {
                tr!("This feedback is for {other}, and this is the work of {name}.", other, name)
            }
        })
    }

    /// The comments and marks that are new or have changed since the student last looked.
    pub fn unread(&self) -> Feedback {
        let mut unread = self.received.clone();
        unread.slots.retain(|slot, _| {
            let read = self.read.get(slot);
            self.times(slot).any(|time| !read.is_some_and(|times| times.contains(&time)))
        });
        unread
    }

    /// Notes that all in this copy has been read. What has reached the file since stays new.
    pub fn mark_read(&self, workspace: &Workspace) -> Result<Self, StorageError> {
        if self.unread().is_empty() {
            return Ok(self.clone());
        }
        let slots = self.received.slots.keys();
        let read = slots.map(|slot| (slot.clone(), self.times(slot).collect()));
        workspace.update_json(Self::FILE, |saved: &mut Self| {
            saved.received.join(&self.received);
            saved.read.extend(read);
        })
    }

    fn times(&self, slot: &str) -> impl Iterator<Item = u64> {
        let entries = self.received.slots.get(slot).into_iter().flatten();
        entries.filter(|(_, entry)| entry.value.is_some()).map(|(_, entry)| entry.time)
    }
}
