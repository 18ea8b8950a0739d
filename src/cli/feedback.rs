//! `lifelab feedback`, and the new feedback that other commands print.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use super::{CommandError, Options, output};
use crate::classroom::Membership;
use crate::classroom::feedback::{Feedback, Inbox};
use crate::remote::api::feedback::FetchFeedback;
use crate::remote::{Client, Response};
use crate::tr;
use crate::workspace::Workspace;

/// How long a command that has other things to do waits for the class's server.
const PATIENCE: Duration = Duration::from_secs(1);

/// Asks the class's server while a command does its work.
pub(super) struct Fetch(Option<(Response<Feedback>, Receiver<()>)>);

pub(super) fn run(options: &Options) -> Result<(), CommandError> {
    let workspace = options.workspace();
    Fetch::start(&workspace).finish(&workspace)?;
    let inbox = Inbox::load(&workspace)?;
    // Where nothing can be written, it only counts as new again.
    inbox.mark_read(&workspace).ok();
    let text = Some(inbox.received.as_text()).filter(|text| !text.is_empty());
    output::print(&text.unwrap_or_else(|| tr!("There is no feedback from your teacher yet.")))
}

impl Fetch {
    /// It does nothing for work that is in no class.
    pub fn start(workspace: &Workspace) -> Self {
        Self(Membership::load(workspace).ok().flatten().map(|Membership { url, card, .. }| {
            let (wake, woken) = channel();
            // Sending fails only when nobody waits any more.
            let wake = Arc::new(move || wake.send(()).unwrap_or_default());
            (Client::new(&url, &card, wake).call(&FetchFeedback {}), woken)
        }))
    }

    /// A server that is away is no error here. `lifelab sync` tells of that.
    pub fn finish(self, workspace: &Workspace) -> Result<(), CommandError> {
        if let Some((mut response, woken)) = self.0
            && woken.recv_timeout(PATIENCE).is_ok()
            && let Some(Ok(feedback)) = response.poll()
        {
            Inbox::receive(workspace, &feedback)?;
        }
        Ok(())
    }
}

/// The comments and marks that have not been read yet. From now on they count as read.
pub(super) fn take_unread(workspace: &Workspace) -> Result<Option<String>, CommandError> {
    let inbox = Inbox::load(workspace)?;
    let unread = inbox.unread();
    inbox.mark_read(workspace).ok();
    Ok((!unread.is_empty()).then(|| announcement(&unread)))
}

pub(super) fn announcement(unread: &Feedback) -> String {
    format!("\n{}\n\n{}\n", tr!("New from your teacher:"), unread.as_text())
}

pub(super) fn print_unread(workspace: &Workspace) -> Result<(), CommandError> {
    take_unread(workspace)?.map_or(Ok(()), |text| output::print(&text))
}
