//! A student's feedback, as their window knows it.

use std::sync::Arc;

use crate::classroom::feedback::{Comment, Feedback, Inbox};
use crate::remote::api::feedback::FetchFeedback;
use crate::remote::{Client, Refetch};
use crate::workspace::{StorageError, Workspace};

#[derive(Default)]
pub struct LiveInbox {
    inbox: Inbox,
    /// These two follow from the inbox. Screens want them in every frame.
    comments: Arc<[Comment]>,
    unread: Feedback,
    news: Refetch<Feedback>,
}

impl LiveInbox {
    pub fn load(workspace: &Workspace) -> Self {
        let mut live = Self::default();
        // A file of a newer release is reported when more is to be added to it.
        live.set(Inbox::load(workspace).unwrap_or_default());
        live
    }

    pub fn received(&self) -> &Feedback {
        &self.inbox.received
    }

    /// The oldest first.
    pub fn comments(&self) -> &Arc<[Comment]> {
        &self.comments
    }

    pub fn unread(&self) -> &Feedback {
        &self.unread
    }

    pub fn set(&mut self, inbox: Inbox) {
        self.comments = inbox.received.comments().into_values().collect();
        (self.unread, self.inbox) = (inbox.unread(), inbox);
    }

    pub fn mark_read(&mut self, workspace: &Workspace) -> Result<(), StorageError> {
        self.unread = Feedback::default();
        self.inbox.mark_read(workspace).map(|inbox| self.set(inbox))
    }

    /// Catches up with the revision in a student's news. Gives whether it still lags.
    pub fn follow(
        &mut self,
        workspace: &Workspace,
        client: &Client,
        revision: u64,
    ) -> Result<bool, StorageError> {
        if let Some(feedback) = self.news.poll(client, revision, |_| FetchFeedback {}) {
            self.set(Inbox::receive(workspace, &feedback)?);
        }
        Ok(self.news.lags(revision))
    }
}
