//! A runner in a web worker: the page's end, and the worker's. Messages cross as JSON.

use std::cell::RefCell;
use std::time::Duration;

use wasm_bindgen::prelude::*;

use super::protocol::{Batch, Crashed, Message, Transport};
use super::runner::Runner;
use crate::workspace::Wake;

#[wasm_bindgen(raw_module = "./runner-handle.js")]
extern "C" {
    type RunnerHandle;
    #[wasm_bindgen(constructor)]
    fn new(wake: JsValue) -> RunnerHandle;
    #[wasm_bindgen(method)]
    fn post(this: &RunnerHandle, message: &str);
    #[wasm_bindgen(method, catch)]
    fn next(this: &RunnerHandle) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(method)]
    fn stop(this: &RunnerHandle);
}

struct Worker(RunnerHandle);

/// Starts a runner. `wake` is called whenever it has news, and if it crashes.
pub fn spawn(wake: Wake) -> Box<dyn Transport> {
    let wake = Closure::<dyn Fn()>::new(move || wake()).into_js_value();
    Box::new(Worker(RunnerHandle::new(wake)))
}

impl Transport for Worker {
    fn send(&self, message: Message) {
        // The worker crashes at an empty message, so that nobody waits for its answer.
        self.0.post(&serde_json::to_string(&message).unwrap_or_default());
    }

    fn receive(&self) -> Result<Option<Batch>, Crashed> {
        let json = self.0.next().map_err(|_| Crashed)?;
        json.map(|json| serde_json::from_str(&json).map_err(|_| Crashed)).transpose()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// The worker's runner, with what is on its way in and out.
#[derive(Default)]
struct WorkerState {
    runner: Runner,
    inbox: Vec<Message>,
    outbox: (Option<Batch>, Option<Duration>),
}

thread_local! {
    static STATE: RefCell<WorkerState> = RefCell::default();
}

/// What a slice of work has led to.
#[wasm_bindgen(getter_with_clone)]
pub struct Slice {
    pub batch: Option<String>,
    pub has_news: bool,
    /// In how many milliseconds the next slice is due, if ever.
    pub pause: Option<f64>,
}

/// Keeps a message from the page for the next slice of work.
#[wasm_bindgen]
pub fn receive(message: &str) -> Result<(), JsError> {
    let message = serde_json::from_str(message)?;
    STATE.with_borrow_mut(|state| state.inbox.push(message));
    Ok(())
}

/// It takes and gives nothing, so that the worker can start it on a larger stack.
#[wasm_bindgen]
pub fn work() {
    STATE.with_borrow_mut(|WorkerState { runner, inbox, outbox }| {
        inbox.drain(..).for_each(|message| runner.handle(message));
        *outbox = runner.work();
    });
}

#[wasm_bindgen(js_name = takeSlice)]
pub fn take_slice() -> Result<Slice, JsError> {
    let (batch, pause) = STATE.with_borrow_mut(|state| std::mem::take(&mut state.outbox));
    Ok(Slice {
        has_news: batch.as_ref().is_some_and(Batch::has_news),
        batch: batch.as_ref().map(serde_json::to_string).transpose()?,
        pause: pause.map(|pause| pause.as_secs_f64() * 1000.0),
    })
}
