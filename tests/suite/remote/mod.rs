//! A student's devices and their class's server.

mod commands;
mod sync;
