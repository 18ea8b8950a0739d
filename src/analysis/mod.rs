//! Reads scripts and runs none: tokens, syntax errors, the names that exist, and lints.
//!
//! What it must know of the host's functions and of the parser comes in as an [`Environment`].

mod code;
mod hooks;
mod lints;
pub mod reference;
pub(crate) mod results;
pub(crate) mod scope;
mod statements;
mod symbols;
mod syntax;
pub mod tokens;
pub(crate) mod unresolved;

pub(crate) use code::Code;
pub(crate) use hooks::HOOKS;
pub use lints::lint;
pub(crate) use lints::{endless, failure_on_line};
pub use reference::Environment;
pub(crate) use symbols::Symbols;
pub(crate) use syntax::parse;
