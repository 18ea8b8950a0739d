//! Reads scripts and runs none: tokens, syntax errors, the names that exist, and lints.
//!
//! What it must know of the host's functions and of the parser comes in as an [`Environment`].

mod code;
mod hooks;
mod lints;
pub mod reference;
mod symbols;
mod syntax;
pub mod tokens;
pub(crate) mod unresolved;

pub(crate) use code::Code;
pub(crate) use hooks::HOOKS;
pub use lints::lint;
pub use reference::Environment;
pub(crate) use symbols::Symbols;
pub(crate) use syntax::parse;
