//! Runs Rhai.

pub mod tokens;
