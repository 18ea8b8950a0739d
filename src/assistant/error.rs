//! Why a question was not sent, or got no answer.

use crate::base::Diagnostic;
use crate::{http, tr};

/// Why nothing was sent.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum AskError {
    #[error("{}", tr!("The assistant is off, and nothing was sent. To turn it on, name a server in \
        the app's settings, in class.json or in LIFELAB_AI_URL."))]
    NoServer,
    /// It does not hold the address, as a wrong one may hold a password.
    #[error("{}", tr!("The assistant's address must look like http://localhost:8080/v1, \
        with no password or question mark in it."))]
    BadAddress,
    #[error("{}", tr!("The assistant's key has a space or an unusual letter in it. Enter it again."))]
    BadKey,
    #[error("{}", tr!("The assistant's time-out must be a number of seconds, \
        above 0 and up to 3600."))]
    BadTimeout,
    #[error("{}", tr!("Your teacher has turned the assistant off for this step."))]
    OffInStep,
    #[error("{}", tr!("Write your question first."))]
    EmptyQuestion,
    #[error("{}", tr!("A question can have at most {most} characters.", most = limit))]
    QuestionTooLong { limit: usize },
    #[error("{}", tr!("Your file and your helpers are too long for the assistant: \
        together they may have 12 KB."))]
    FilesTooLong,
    #[error(transparent)]
    UnreadableFile(Diagnostic),
}

/// Why a server gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum ServerError {
    /// With the system's reason.
    #[error("{}", tr!("The assistant's server cannot be reached ({reason}). \
        Check that it runs, and its address.", reason = .0))]
    Unreachable(String),
    /// A browser tells no reason.
    #[error("{}", tr!("The assistant's server cannot be reached. \
        Check that it runs, its address, and that it allows requests from this site."))]
    FetchFailed,
    #[error("{}", tr!("The assistant's server took too long to answer. Try again later."))]
    TimedOut,
    #[error("{}", tr!("The assistant's server wants a key, or another key. Ask your teacher."))]
    KeyRefused,
    #[error("{}", tr!("The assistant's server is busy. Try again later."))]
    Busy,
    #[error("{}", tr!("The assistant's server is busy. Try again in {seconds} second."
        | "The assistant's server is busy. Try again in {seconds} seconds.", seconds))]
    BusyFor { seconds: u32 },
    #[error("{}", tr!("The assistant's server points to another address. \
        Nothing was sent there. Check the address."))]
    Redirected,
    #[error("{}", tr!("The assistant's server does not know this address or model (error 404). \
        The address usually ends in /v1."))]
    NotFound,
    #[error("{}", tr!("The assistant's server has a problem (error {status}). \
        Try again later.", status))]
    Internal { status: u16 },
    #[error("{}", tr!("The assistant's server refused the question (error {status}).", status))]
    Refused { status: u16 },
    /// An error in place of the answer's next piece.
    #[error("{}", tr!("The assistant's server failed while it answered. Try again later."))]
    Failed,
    #[error("{}", tr!("The answer broke off before its end. Ask again."))]
    CutOff,
    #[error("{}", tr!("The assistant's answer was empty. Ask again in other words."))]
    Empty,
    #[error("{}", tr!("The answer was far too long, so it was stopped. Ask a narrower question."))]
    TooLong,
    #[error("{}", tr!("What the server sent is not a chat answer. Check its address."))]
    NotChat,
    /// The message of a class's server.
    #[error("{0}")]
    Relayed(String),
    /// Another error, with the server's own message.
    #[error("{error} {}", tr!("It says: {message}", message))]
    Explained { error: Box<Self>, message: String },
}

impl From<http::Error> for ServerError {
    fn from(error: http::Error) -> Self {
        match error {
            http::Error::Unreachable(reason) => reason.map_or(Self::FetchFailed, Self::Unreachable),
            http::Error::TimedOut => Self::TimedOut,
            http::Error::NotHttp => Self::NotChat,
            http::Error::CutOff => Self::CutOff,
        }
    }
}

impl ServerError {
    /// `None` for a success.
    pub fn of_status(status: u16, retry_after: Option<&str>) -> Option<Self> {
        let seconds = retry_after.and_then(|seconds| seconds.trim().parse().ok());
        Some(match status {
            200..=299 => return None,
            // A browser hides a redirect behind the status 0.
            0 | 300..=399 => Self::Redirected,
            401 | 403 => Self::KeyRefused,
            429 => seconds.map_or(Self::Busy, |seconds| Self::BusyFor { seconds }),
            404 => Self::NotFound,
            500.. => Self::Internal { status },
            _ => Self::Refused { status },
        })
    }
}
