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
mod server;

pub use answer::{AnswerPart, parts};
pub use code_filter::without_code;
pub use error::AskError;
pub use inquiry::{Inquiry, written_hint};
pub use prompt::{ChatMessage, ChatRequest, MAX_QUESTION_LENGTH, Question};
pub use proposal::Trial;
pub use server::{Machine, Server, ServerSource, Variables, check_url};
