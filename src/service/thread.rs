//! A runner on a thread of its own.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError, channel};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::protocol::{Batch, Crashed, Message, Transport};
use super::runner::Runner;
use crate::workspace::Wake;

/// As much as a program's first thread has.
pub const STACK_BYTES: usize = 8 << 20;

struct Thread {
    messages: Sender<Message>,
    batches: Receiver<Batch>,
}

/// Starts a runner. `wake` is called whenever it has news, and if it crashes.
pub fn spawn(wake: Wake) -> Box<dyn Transport> {
    let ((messages, inbox), (outbox, batches)) = (channel(), channel());
    let run = move || {
        // A panic drops `outbox`, which is how the window learns of it.
        let serving = std::panic::AssertUnwindSafe(|| serve(&inbox, outbox, &wake));
        if std::panic::catch_unwind(serving).is_err() {
            wake();
        }
    };
    // A thread that cannot start drops its channels too, and so counts as crashed.
    std::thread::Builder::new().name("runner".into()).stack_size(STACK_BYTES).spawn(run).ok();
    Box::new(Thread { messages, batches })
}

fn serve(inbox: &Receiver<Message>, outbox: Sender<Batch>, wake: &Wake) {
    let mut runner = Runner::default();
    let mut pause = None;
    loop {
        let first = match inbox.recv_timeout(pause.unwrap_or(Duration::MAX)) {
            Ok(message) => Some(message),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        for message in first.into_iter().chain(inbox.try_iter()) {
            runner.handle(as_in_a_browser(message));
        }
        let batch;
        (batch, pause) = runner.work();
        if let Some(batch) = batch {
            let has_news = batch.has_news();
            if outbox.send(as_in_a_browser(batch)).is_ok() && has_news {
                wake();
            }
        }
    }
}

/// In a debug build everything passes through JSON, so that each test of the window also shows
/// that a web worker's messages lose nothing.
fn as_in_a_browser<T: Serialize + DeserializeOwned>(value: T) -> T {
    if !cfg!(debug_assertions) {
        return value;
    }
    let copy = serde_json::to_string(&value).and_then(|json| serde_json::from_str(&json));
    copy.expect("JSON can carry every message")
}

impl Transport for Thread {
    fn send(&self, message: Message) {
        // `receive` reports a runner that is gone.
        self.messages.send(message).ok();
    }

    fn receive(&self) -> Result<Option<Batch>, Crashed> {
        match self.batches.try_recv() {
            Ok(batch) => Ok(Some(batch)),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err(Crashed),
        }
    }
}
