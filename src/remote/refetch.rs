//! Fetches a thing again whenever a feed says that its revision has changed.

use std::time::Duration;

use serde::de::DeserializeOwned;
use web_time::Instant;

use super::api::Call;
use super::{Client, Response};

pub struct Refetch<T> {
    /// The revision of the last value, and of the one that is on its way.
    held: u64,
    asked: u64,
    response: Response<T>,
    failed_at: Option<Instant>,
}

/// It holds revision 0, in which there is nothing.
impl<T> Default for Refetch<T> {
    fn default() -> Self {
        Self { held: 0, asked: 0, response: Response::default(), failed_at: None }
    }
}

/// How long to wait before a call that has failed is made again.
pub const RETRY_AFTER: Duration = Duration::from_secs(2);

impl<T: DeserializeOwned> Refetch<T> {
    /// The value, each time that it comes. `call` is given the revision that is held. Call it when
    /// the client wakes, and again after [`RETRY_AFTER`] while it [lags](Self::lags).
    pub fn poll<C: Call<Reply = T>>(
        &mut self,
        client: &Client,
        revision: u64,
        call: impl FnOnce(u64) -> C,
    ) -> Option<T> {
        let reply = self.response.poll();
        match &reply {
            Some(Ok(_)) => (self.held, self.failed_at) = (self.asked, None),
            Some(Err(_)) => self.failed_at = Some(Instant::now()),
            None => {}
        }
        let is_due = self.failed_at.is_none_or(|time| time.elapsed() >= RETRY_AFTER);
        if self.lags(revision) && is_due && !self.response.is_busy() {
            (self.response, self.asked) = (client.call(&call(self.held)), revision);
        }
        reply?.ok()
    }

    pub fn lags(&self, revision: u64) -> bool {
        self.held != revision
    }
}
