//! All that a teacher has written to a class.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Feedback;
use crate::base::bytes_to_text;
use crate::lesson::LessonError;
use crate::workspace::{StorageError, Workspace, stored};

/// It holds marks that are not returned yet, so it is never given to a student.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gradebook {
    /// By each student's [key](crate::classroom::marking::Submission::key).
    #[serde(rename = "gradebook")]
    pub students: BTreeMap<String, Feedback>,
}

impl stored::Format for Gradebook {}

impl Gradebook {
    /// What a copy of it is called.
    pub const FILE: &str = "gradebook.json";

    /// Where the one for hand-in files is, in the teacher's workspace.
    pub const KEPT: &str = ".lifelab/marking/gradebook.json";

    /// Whether a file is meant as one, whatever its name and even if it is damaged.
    pub fn recognises(bytes: &[u8]) -> bool {
        stored::first_fields(bytes).iter().any(|field| field == "gradebook")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LessonError> {
        stored::from_json(&bytes_to_text(bytes)).map_err(|error| LessonError(error.to_string()))
    }

    pub fn of(&self, key: &str) -> &Feedback {
        static NONE: Feedback = Feedback::NONE;
        self.students.get(key).unwrap_or(&NONE)
    }

    pub fn join(&mut self, other: &Self) {
        for (key, feedback) in &other.students {
            self.students.entry(key.clone()).or_default().join(feedback);
        }
    }

    /// Joins it with the one in a file, which another window may have changed, on both sides.
    pub fn save(&mut self, workspace: &Workspace, path: &str) -> Result<(), StorageError> {
        let saved = workspace.update_json(path, |saved: &mut Self| saved.join(self))?;
        self.join(&saved);
        Ok(())
    }
}
