//! The optional model helper. Nothing is sent but by an [`Inquiry`], and none can start without a
//! [`Server`], which exists only once somebody has named one.

mod answer;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod error;
mod exchange;
mod inquiry;
mod prompt;
mod proposal;
mod redact;
mod server;
mod withhold;

pub use answer::{Part, parts};
pub use error::AskError;
pub use inquiry::{Inquiry, written_hint};
pub use prompt::{MAX_QUESTION_LENGTH, Message, Question, Request};
pub use proposal::Trial;
pub use server::{Machine, Origin, Server, Variables, check_url};
pub use withhold::without_code;
