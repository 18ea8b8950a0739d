//! Holds the boundary: nothing that draws runs a script.

use std::cell::Cell;

thread_local! {
    static IS_FORBIDDEN: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work`. In a debug build, and so in every test of the window, a script in it panics.
pub fn without_scripts(work: impl FnOnce()) {
    let before = IS_FORBIDDEN.replace(true);
    work();
    IS_FORBIDDEN.set(before);
}

pub(super) fn assert_allowed() {
    debug_assert!(!IS_FORBIDDEN.get(), "a script must go through `service` here");
}

#[cfg(test)]
mod tests {
    use crate::base::Source;
    use crate::script::ScriptRule;

    #[test]
    #[cfg(debug_assertions)]
    #[should_panic = "must go through"]
    fn a_script_in_a_frame_panics() {
        let rule = Source::new("rule.rhai", "fn next_cell(cell, around) { cell }");
        super::without_scripts(|| drop(ScriptRule::load(&rule)));
    }
}
