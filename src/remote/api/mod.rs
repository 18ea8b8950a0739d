//! The calls that a class's server answers. Each is a POST of JSON to `/api/1/NAME`, with a card or
//! the teacher's key as its bearer token. The answer is the call's reply, or a [`Refusal`].

/// Declares a [`Call`] a line: its name, its type, its reply, and its most bytes if it is large.
macro_rules! calls {
    ($($name:literal: $call:ty => $reply:ty $(, $max_bytes:expr)?;)*) => {$(
        impl $crate::remote::api::Call for $call {
            const NAME: &str = $name;
            $(const MAX_BYTES: usize = $max_bytes;)?
            type Reply = $reply;
        }
    )*};
}

/// Declares a [`Feed`] a line: its name, its type and its value.
macro_rules! feeds {
    ($($name:literal: $feed:ty => $value:ty;)*) => {$(
        impl $crate::remote::api::Feed for $feed {
            const NAME: &str = $name;
            type Value = $value;
        }
    )*};
}

pub mod class;
pub mod door;
pub mod feedback;
pub mod gallery;
pub mod matches;
pub mod roster;
pub mod work;

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Where the calls are, below the server's address.
pub const ROOT: &str = "/api/1";

/// The one route that speaks the chat protocol, and streams its answer.
pub const QUESTION: &str = "assistant/chat/completions";

/// A [`Watch`] is answered after this long even if nothing has changed. Proxies allow 30 seconds.
pub const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// It is never given twice on one server.
pub type StudentId = i64;

pub trait Call: Serialize + DeserializeOwned + Send + 'static {
    const NAME: &str;
    const MAX_BYTES: usize = 16 << 10;
    type Reply: Serialize + DeserializeOwned + Send + 'static;
}

/// A value that changes, and that is followed by long polling.
pub trait Feed: Clone + Serialize + DeserializeOwned + Send + 'static {
    const NAME: &str;
    type Value: Serialize + DeserializeOwned + Send + 'static;
}

/// Asks for a feed's value as soon as its version is another than the one seen.
#[derive(Serialize, Deserialize)]
pub struct Watch<F> {
    pub seen: Option<u64>,
    pub feed: F,
}

#[derive(Serialize, Deserialize)]
pub struct Update<T> {
    pub version: u64,
    pub value: T,
}

impl<F: Feed> Call for Watch<F> {
    const NAME: &str = F::NAME;
    type Reply = Update<F::Value>;
}

/// Why the server has not done what was asked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    pub kind: RefusalKind,
    /// In the caller's language.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RefusalKind {
    Invalid,
    /// There is no card or key, or it is wrong or has ended.
    UnknownCard,
    Forbidden,
    NotFound,
    TooLarge,
    TooFrequent,
    /// The server cannot read or write its data.
    Storage,
    Internal,
}

impl RefusalKind {
    pub fn because(self, reason: impl ToString) -> Refusal {
        Refusal { kind: self, message: reason.to_string() }
    }
}
