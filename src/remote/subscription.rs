//! Follows a feed, and finds back to it when the server has been away.

use std::time::Duration;

use web_time::Instant;

use super::api::{Feed, Update, Watch};
use super::{Client, RETRY_AFTER, RemoteError, Response};

pub struct Subscription<F: Feed> {
    client: Client,
    /// A change counts from the next call on.
    pub feed: F,
    seen: Option<u64>,
    response: Response<Update<F::Value>>,
    /// The least time between two calls.
    interval: Duration,
    next_call: Instant,
    error: Option<RemoteError>,
}

impl<F: Feed> Subscription<F> {
    /// Changes that follow each other within `interval` come as one.
    pub fn new(client: &Client, feed: F, interval: Duration) -> Self {
        let (seen, response, error) = Default::default();
        Self {
            client: client.clone(),
            feed,
            seen,
            response,
            interval,
            next_call: Instant::now(),
            error,
        }
    }

    /// Its first call waits for this long.
    pub fn after(self, delay: Duration) -> Self {
        Self { next_call: Instant::now() + delay, ..self }
    }

    /// The value, each time that the server tells it. Call it when the client wakes, and again
    /// within [`due_in`](Self::due_in).
    pub fn poll(&mut self) -> Option<F::Value> {
        let value = match self.response.poll() {
            Some(Ok(Update { version, value })) => {
                (self.seen, self.error) = (Some(version), None);
                Some(value)
            }
            Some(Err(error)) => {
                (self.seen, self.error) = (None, Some(error));
                self.next_call = Instant::now() + RETRY_AFTER;
                None
            }
            None => None,
        };
        // After a value, the caller first gets the chance to change the feed.
        if value.is_none() && self.is_idle() && self.next_call <= Instant::now() {
            self.response = self.client.call(&Watch { seen: self.seen, feed: self.feed.clone() });
            self.next_call = Instant::now() + self.interval;
        }
        value
    }

    pub fn due_in(&self) -> Duration {
        if self.is_idle() {
            self.next_call.saturating_duration_since(Instant::now())
        } else {
            RETRY_AFTER
        }
    }

    /// Why the last call failed, if it did. After an error that is not
    /// [passing](RemoteError::is_passing), nothing more is asked.
    pub fn error(&self) -> Option<&RemoteError> {
        self.error.as_ref()
    }

    fn is_idle(&self) -> bool {
        !self.response.is_busy() && self.error.as_ref().is_none_or(RemoteError::is_passing)
    }
}
