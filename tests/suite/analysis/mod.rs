//! What is found in a script without running it.

mod lints;
mod mistakes;
mod tokens;
