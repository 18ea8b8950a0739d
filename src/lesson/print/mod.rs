//! Boards, failures and whole lessons as plain text and as web pages.

mod handout;
pub(crate) mod html;
pub(super) mod markdown;
mod sketch;
mod svg;
mod text;

pub use text::{failure_as_text, markdown_as_text};
