//! Reading files off the window's thread. Scripts never run here: they go through `service`.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use crate::base::language;
use crate::service::Crashed;

/// A piece of work on its own thread. The browser has none, so there it is done at once.
pub struct Job<T>(Receiver<T>);

impl<T: Send + 'static> Job<T> {
    /// Starts `work` in the user's language. Dropping the job drops its result.
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, result) = channel();
        let language = language::Snapshot::current();
        // Sending fails only when nobody waits for the result any more.
        let work = move || drop(sender.send(language.during(work)));
        if cfg!(target_arch = "wasm32") {
            work();
        } else {
            std::thread::spawn(work);
        }
        Self(result)
    }

    /// The result when it is there.
    pub fn poll(&self) -> Option<Result<T, Crashed>> {
        match self.0.try_recv() {
            Ok(result) => Some(Ok(result)),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(Crashed)),
        }
    }
}
