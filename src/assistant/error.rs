//! Why a server gave no answer.

use std::fmt;

use crate::tr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Fault {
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
    Cut,
    Empty,
    Huge,
    Foreign,
}

impl Fault {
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

impl fmt::Display for Fault {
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
            Self::Busy(Some(1)) => tr!("The assistant's server is busy. Try again in 1 second."),
            Self::Busy(Some(seconds)) => {
                tr!("The assistant's server is busy. Try again in {seconds} seconds.", seconds = seconds)
            }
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
            Self::Cut => tr!("The answer broke off before its end. Ask again."),
            Self::Empty => tr!("The assistant's answer was empty. Ask again in other words."),
            Self::Huge => tr!("The answer was far too long, so it was stopped. Ask a narrower question."),
            Self::Foreign => tr!("What the server sent is not a chat answer. Check its address."),
        })
    }
}
