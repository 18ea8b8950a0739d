//! What crosses the boundary. All of it is plain data, which JSON can carry.

use serde::{Deserialize, Serialize};

use super::game;
use super::tasks::{Output, Task};
use crate::base::{Diagnostic, language};
use crate::{sandbox, tr};

/// Names one open game or board.
pub type LinkId = u64;

/// From the window to a runner.
#[derive(Serialize, Deserialize)]
pub enum Message {
    /// The language of all texts from now on.
    Speak(language::Snapshot),
    /// The first request on a link opens it.
    Send(LinkId, Request),
    Close(LinkId),
    Run(Task),
}

/// What a link carries to its game or board.
#[derive(Serialize, Deserialize)]
pub enum Request {
    Game(game::Request),
    Sandbox(sandbox::Request),
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Game(game::Reply),
    Sandbox(sandbox::Reply),
}

/// From a runner to the window, after a slice of work.
#[derive(Default, Serialize, Deserialize)]
pub struct Batch {
    /// How many messages the runner has dealt with since its last batch.
    pub(super) handled: usize,
    /// Whether it goes on by itself, as a Life board does while it runs.
    pub(super) is_working: bool,
    pub(super) replies: Vec<(LinkId, Reply)>,
    pub(super) output: Option<Result<Output, Diagnostic>>,
}

/// The way to one runner and back. Dropping it ends the runner.
pub trait Transport {
    fn send(&self, message: Message);

    /// The next batch, if one has arrived. It never blocks.
    fn receive(&self) -> Result<Option<Batch>, Crashed>;
}

/// A runner has died of a fault in lifelab itself, with all that it held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crashed;

impl Batch {
    /// Whether the window has a reason to draw.
    pub(super) fn has_news(&self) -> bool {
        !self.replies.is_empty() || self.output.is_some()
    }
}

impl From<Crashed> for Diagnostic {
    fn from(_: Crashed) -> Self {
        let message =
            tr!("The part of lifelab that runs scripts has crashed, and was started again.");
        Self::in_file("lifelab", message).with_hint(tr!("Your work is safe. Try it once more."))
    }
}
