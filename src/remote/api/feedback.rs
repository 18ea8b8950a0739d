//! Comments and marks, from the teacher to each student.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::StudentId;
use crate::classroom::feedback::Feedback;

calls! {
    "write-feedback": WriteFeedback => (), Feedback::MAX_BYTES;
    "fetch-gradebook": FetchGradebook => BTreeMap<StudentId, Feedback>;
    "fetch-feedback": FetchFeedback => Feedback;
}

/// The server joins it with its own copy. The reply confirms that it is on the server's disk.
#[derive(Serialize, Deserialize)]
pub struct WriteFeedback {
    pub student: StudentId,
    pub feedback: Feedback,
}

/// The teacher fetches the feedback that has changed since a revision of the overview.
#[derive(Serialize, Deserialize)]
pub struct FetchGradebook {
    pub since: u64,
}

/// A student fetches their comments and returned marks.
#[derive(Serialize, Deserialize)]
pub struct FetchFeedback {}
