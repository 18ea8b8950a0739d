//! A student's devices and their class's server.

mod commands;
mod sync;

use crate::server::School;

/// Nothing can listen at this port of loopback.
pub const NO_SERVER: &str = "http://127.0.0.1:0";

/// A student's file as the server has it.
pub fn stored(school: &School, student: usize, path: &str) -> Option<String> {
    school.server.store().changes(school.ids[student], 0).unwrap().work.text(path)
}
