//! A background job that a screen waits for.

use std::time::Duration;

use egui::Context;

use crate::background::Job;

/// About a frame.
const LOOK_AGAIN: Duration = Duration::from_millis(15);

pub struct Waiting<T>(Option<Job<T>>);

impl<T> Default for Waiting<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Waiting<T> {
    /// The result of an earlier job is dropped.
    pub fn start(&mut self, work: impl FnOnce() -> T + Send + 'static) {
        self.0 = Some(Job::start(work));
    }

    pub fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    /// The result, once. Until then it keeps frames coming.
    pub fn poll(&mut self, ctx: &Context) -> Option<T> {
        let result = self.0.as_mut()?.poll();
        self.0.take_if(|_| result.is_some());
        ctx.request_repaint_after(if result.is_some() { Duration::ZERO } else { LOOK_AGAIN });
        result
    }
}
