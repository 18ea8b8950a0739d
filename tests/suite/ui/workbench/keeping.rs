//! Nothing a student types or saves may stop the workbench or be lost.

use egui::{Event, Key, Modifiers};
use lifelab::workspace::Cause;

use super::{Window, bench, calm, route, step};
use crate::workspace::Faulty;

#[test]
fn half_a_line_does_not_reach_the_game() {
    // It parses, and fails as soon as the game loads it and scans the board.
    let mut window = bench("7", &[(&step("7").file, "fn find_shields(game) {\n\n; []\n}")]);
    window.see("Next round").focus("Code of ").key(Key::ArrowDown).type_text("game.widt");
    window.see("Error: A block").assert_rests();
    assert!(!window.shows("paused"), "{:#?}", window.texts());

    window.key(Key::Escape).key(Key::Escape).see("paused");
}

#[test]
fn a_saved_endless_loop_does_not_lock_the_student_out() {
    let (one, six) = (step("1"), step("6"));
    let mut window =
        bench("6", &[(&one.file, &one.starter.replacen("    \"running\"", "loop {}", 1))]);
    window.see("01_game_states.rhai does not work yet").see("Next round");
    window.rewrite(&six.reference.text).see("Step passed!").assert_rests();
    assert!(!window.shows("paused"));
    window.choose("Show the problem").see("Code of 01_game_states.rhai");
    window.rewrite(&one.starter).see_no("does not work yet");
}

#[test]
fn a_deleted_step_file_comes_back_with_the_next_key() {
    let six = step("6");
    let mut window = bench("6", &[]);
    window.see("Failed: ").workspace.remove(&six.file).unwrap();
    window
        .rewrite(&six.reference.text)
        .see("Step passed!")
        .file_says(&six.file, &six.reference.text);
}

#[test]
fn on_a_full_disk_the_lesson_goes_on_and_says_that_nothing_is_saved() {
    let (disk, six) = (Faulty::default(), step("6"));
    let workspace = calm(disk.workspace());
    disk.fail("", Cause::DiskFull);
    let mut window = Window::with(workspace, route("6"), Window::LAPTOP);
    window.rewrite(&six.reference.text).see("This file is not saved.").see("Step passed!");
    // The saving is tried again and again, so the window never rests.
    window.click("Step 7: ").see("Code of 07_");
    disk.mend();
    window.file_says(&six.file, &six.reference.text);
}

#[test]
fn a_quick_ctrl_alt_0_types_a_brace_and_does_not_zoom() {
    let six = step("6");
    let mut window = bench("6", &[(&six.file, "")]);
    let modifiers = Modifiers::CTRL | Modifiers::COMMAND | Modifiers::ALT;
    let key =
        Event::Key { key: Key::Num0, physical_key: None, pressed: true, repeat: false, modifiers };
    window.focus("Code of ").harness.event(key);
    window.file_says(&six.file, "}");
}

#[test]
fn leaving_saves_what_was_just_typed() {
    let mut window = bench("6", &[]);
    window.rewrite("// last words").click("Home").see_no("Code of ");
    assert_eq!(window.workspace.read(&step("6").file).unwrap().unwrap(), "// last words");
}
