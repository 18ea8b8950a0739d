//! Why a question was not sent, or got no answer.

use std::fmt;

use crate::base::Diagnostic;
use crate::tr;

/// Why nothing was sent.
#[derive(Clone, Debug, PartialEq)]
pub enum AskError {
    NoServer,
    /// It does not hold the address, as a wrong one may hold a password.
    BadAddress,
    BadKey,
    BadTimeout,
    OffInStep,
    EmptyQuestion,
    QuestionTooLong {
        limit: usize,
    },
    FilesTooLong,
    UnreadableFile(Diagnostic),
}

impl fmt::Display for AskError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let message = match self {
            Self::NoServer => tr!(
                "The assistant is off, and nothing was sent. To turn it on, name a server in the app's settings, in class.json or in LIFELAB_AI_URL."
            ),
            Self::BadAddress => tr!(
                "The assistant's address must look like http://localhost:8080/v1, with no password or question mark in it."
            ),
            Self::BadKey => {
                tr!("The assistant's key has a space or an unusual letter in it. Enter it again.")
            }
            Self::BadTimeout => {
                tr!("The assistant's time-out must be a number of seconds, above 0 and up to 3600.")
            }
            Self::OffInStep => tr!("Your teacher has turned the assistant off for this step."),
            Self::EmptyQuestion => tr!("Write your question first."),
            Self::QuestionTooLong { limit } => {
                tr!("A question can have at most {most} characters.", most = limit)
            }
            Self::FilesTooLong => tr!(
                "Your file and your helpers are too long for the assistant: together they may have 12 KB."
            ),
            Self::UnreadableFile(problem) => problem.to_string(),
        };
        formatter.write_str(&message)
    }
}

impl std::error::Error for AskError {}

/// Why a server gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum ServerError {
    /// With the system's reason, which a browser does not tell.
    Unreachable(Option<String>),
    TimedOut,
    KeyRefused,
    /// With the seconds to wait.
    Busy(Option<u32>),
    Redirected,
    /// Any other status that is no success.
    Status(u16),
    /// An error in place of the answer's next piece.
    Failed,
    CutOff,
    Empty,
    TooLong,
    NotChat,
    /// Another error, with the server's own message.
    Explained(Box<Self>, String),
}

impl ServerError {
    /// `None` for a success.
    pub fn of_status(status: u16, retry_after: Option<&str>) -> Option<Self> {
        Some(match status {
            200..=299 => return None,
            // A browser hides a redirect behind the status 0.
            0 | 300..=399 => Self::Redirected,
            401 | 403 => Self::KeyRefused,
            429 => Self::Busy(retry_after.and_then(|seconds| seconds.trim().parse().ok())),
            _ => Self::Status(status),
        })
    }
}

impl fmt::Display for ServerError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Unreachable(Some(reason)) => tr!(
                "The assistant's server cannot be reached ({reason}). Check that it runs, and its address.",
                reason = reason
            ),
            Self::Unreachable(None) => tr!(
                "The assistant's server cannot be reached. Check that it runs, its address, and that it allows requests from this site."
            ),
            Self::TimedOut => tr!("The assistant's server took too long to answer. Try again later."),
            Self::KeyRefused => {
                tr!("The assistant's server wants a key, or another key. Ask your teacher.")
            }
            Self::Busy(Some(seconds)) => tr!(
                "The assistant's server is busy. Try again in {seconds} second."
                    | "The assistant's server is busy. Try again in {seconds} seconds.",
                seconds = seconds
            ),
            Self::Busy(None) => tr!("The assistant's server is busy. Try again later."),
            Self::Redirected => tr!(
                "The assistant's server points to another address. Nothing was sent there. Check the address."
            ),
            Self::Status(404) => tr!(
                "The assistant's server does not know this address or model (error 404). The address usually ends in /v1."
            ),
            Self::Status(status @ 500..) => tr!(
                "The assistant's server has a problem (error {status}). Try again later.",
                status = status
            ),
            Self::Status(status) => {
                tr!("The assistant's server refused the question (error {status}).", status = status)
            }
            Self::Failed => tr!("The assistant's server failed while it answered. Try again later."),
            Self::CutOff => tr!("The answer broke off before its end. Ask again."),
            Self::Empty => tr!("The assistant's answer was empty. Ask again in other words."),
            Self::TooLong => tr!("The answer was far too long, so it was stopped. Ask a narrower question."),
            Self::Explained(error, message) => {
                format!("{error} {}", tr!("It says: {message}", message = message))
            }
            Self::NotChat => tr!("What the server sent is not a chat answer. Check its address."),
        })
    }
}
