//! Work that must not hold up the window.

use std::sync::mpsc::{Receiver, channel};

use crate::base::language;

/// A piece of work on its own thread. The browser has no threads, so there it runs inside the
/// first [`poll`](Self::poll): keep each job short, and start the next when one is done.
pub struct Job<T> {
    result: Receiver<T>,
    #[cfg(target_arch = "wasm32")]
    work: Option<Box<dyn FnOnce()>>,
}

impl<T: Send + 'static> Job<T> {
    /// Starts `work` in the user's language. Dropping the job drops its result.
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, result) = channel();
        let code = language::current();
        let work = move || {
            language::set_current(&code);
            // Sending fails only when nobody waits for the result any more.
            sender.send(work()).ok();
        };
        #[cfg(not(target_arch = "wasm32"))]
        std::thread::spawn(work);
        Self {
            result,
            #[cfg(target_arch = "wasm32")]
            work: Some(Box::new(work)),
        }
    }

    /// The result, once, when it is there.
    pub fn poll(&mut self) -> Option<T> {
        #[cfg(target_arch = "wasm32")]
        if let Some(work) = self.work.take() {
            work();
        }
        self.result.try_recv().ok()
    }
}
