//! The boundary round scripts. Whatever draws sends requests here, and a runner answers them.
//!
//! There are two ways to ask. A `Link` talks to an open game or Life board, which keeps its
//! state in the live runner. [`Service::call`] gives a task, such as a file of checks or a bot's
//! move, to one of the other runners, so that the game goes on meanwhile. All runners are the same
//! `Runner`, on a thread on the desktop and in a web worker in the browser.

mod client;
pub mod game;
mod protocol;
mod runner;
pub mod tasks;
#[cfg(not(target_arch = "wasm32"))]
mod thread;
#[cfg(target_arch = "wasm32")]
mod worker;

pub(crate) use client::{Link, Promise};
pub use client::{Pending, Service};
pub use protocol::{Batch, Crashed, Message, Reply, Request, Transport};
#[cfg(not(target_arch = "wasm32"))]
pub use thread::{STACK_BYTES, spawn};
#[cfg(target_arch = "wasm32")]
pub use worker::spawn;
