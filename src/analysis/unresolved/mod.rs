//! Explains names that do not resolve. The lints and the errors of running scripts both use it.

pub mod calls;
pub mod fields;
mod guesses;
pub mod variables;
