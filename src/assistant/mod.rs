//! The optional model helper. Nothing is sent but by an [`Inquiry`], and none can start without a
//! [`Server`], which exists only once somebody has named one.

mod answer;
mod code_filter;
mod error;
mod exchange;
mod inquiry;
mod prompt;
mod proposal;
mod redact;
#[cfg(not(target_arch = "wasm32"))]
mod relay;
mod server;

pub use answer::{AnswerPart, parts};
pub use code_filter::without_code;
pub use error::AskError;
pub use inquiry::{Inquiry, written_hint};
pub use prompt::{ChatMessage, ChatRequest, MAX_QUESTION_LENGTH, Question};
pub use proposal::Trial;
#[cfg(not(target_arch = "wasm32"))]
pub use relay::{Conversation, Relay, Relayed, SharedAssistant};
pub use server::{Machine, RelayAccess, Server, ServerSource, Variables, check_url};
