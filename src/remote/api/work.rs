//! Sending and fetching a student's work.

use serde::{Deserialize, Serialize};

use super::StudentId;
use crate::classroom::HandIn;

calls! {
    "save": Save => Changes, HandIn::MAX_BYTES as usize + (64 << 10);
    "fetch-work": FetchWork => Changes;
    "fetch-history": FetchHistory => Vec<ScriptVersion>;
}

/// A student sends what has changed here, and fetches what has changed elsewhere. The reply
/// confirms that the work is on the server's disk.
#[derive(Default, Serialize, Deserialize)]
pub struct Save {
    /// The revision of the last reply. 0 fetches everything.
    pub since: u64,
    /// Any number of whole [parts](HandIn::into_parts). The server joins each with its own copy.
    pub work: HandIn,
    /// `None` leaves it as it is.
    pub status: Option<Status>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Changes {
    /// It counts the saves that have changed this student's work.
    pub revision: u64,
    /// The parts that others than the caller have changed since, as they are now.
    pub work: HandIn,
}

/// Where a student is, by their own device's word. No mark depends on it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Status {
    /// The lesson that was open last, and the id of its step. Both are empty before the first.
    pub lesson: String,
    pub step: String,
    pub checks_passed: u32,
    pub checks: u32,
    /// Of the steps that count.
    pub steps_passed: u32,
    pub steps: u32,
    /// `None` if the step passes, or if its file is still the starter.
    pub obstacle: Option<Obstacle>,
    /// The title of the mode that is open in place of the lesson.
    pub mode: Option<String>,
}

/// What keeps a step from passing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Obstacle {
    /// The first check that fails, as the checks file spells it.
    Check(String),
    /// The message of an error.
    Error(String),
}

/// The teacher fetches the parts of a student's work that have changed since a revision.
#[derive(Serialize, Deserialize)]
pub struct FetchWork {
    pub student: StudentId,
    pub since: u64,
}

/// The teacher fetches the earlier texts of a student's script, the newest first.
#[derive(Serialize, Deserialize)]
pub struct FetchHistory {
    pub student: StudentId,
    pub path: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScriptVersion {
    /// In milliseconds since 1970, by the server's clock.
    pub time: u64,
    pub text: String,
}

impl Status {
    /// Of each of its texts, in bytes. The server cuts longer ones.
    pub const MAX_TEXT_LENGTH: usize = 300;
}
