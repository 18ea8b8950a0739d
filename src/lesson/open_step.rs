//! Tells a game that has a scene for each step which one to show.

use super::Step;
use super::question::literal;
use crate::base::Source;
use crate::mode::Mode;
use crate::workspace::path::file_name;

/// A mode asks for the open step by having this file.
const FILE: &str = "open_step.rhai";

/// The file that names the open step, if the game has one.
pub(crate) fn of(mode: &Mode) -> Option<&Source> {
    mode.sources.iter().find(|source| file_name(&source.name) == FILE)
}

pub(super) fn set(mode: &mut Mode, step: &Step) {
    if let Some(source) = mode.sources.iter_mut().find(|it| file_name(&it.name) == FILE) {
        source.text = format!("const OPEN_STEP = {};\n", literal(&step.id));
    }
}
