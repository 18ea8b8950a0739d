//! Nothing a student types or saves may stop the workbench or be lost.

use egui::{Event, Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};
use lifelab::classroom::HandIn;
use lifelab::lesson::MAIN_LESSON;
use lifelab::workspace::Cause;

use super::{Window, bench, calm, route, step};
use crate::workspace::Faulty;

#[test]
fn half_a_line_does_not_reach_the_game() {
    // It parses, and fails as soon as the game loads it and scans the board.
    let mut window = bench("7", &[(&step("7").file, "fn find_shields(game) {\n\n; []\n}")]);
    window.see("Next round").focus("Code of ").key(Key::ArrowDown).type_text("game.widt");
    window.see("Error: A block").assert_rests();
    window.lacks("paused");

    window.key(Key::Escape).key(Key::Escape).see("paused");
}

#[test]
fn a_saved_endless_loop_does_not_lock_the_student_out() {
    let (one, six) = (step("1"), step("6"));
    let mut window =
        bench("6", &[(&one.file, &one.starter.replacen("    \"running\"", "loop {}", 1))]);
    window.see("01_game_states.rhai does not work yet").see("Next round");
    window.rewrite(&six.reference.text).see("Step passed!").assert_rests();
    window.lacks("paused");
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

/// The workbench on a disk that has just filled up, with code and an answer typed since.
fn typed_on_a_full_disk(disk: &Faulty) -> Window {
    let mut window = Window::with(calm(disk.workspace()), route("6"), Window::LAPTOP);
    window.assert_rests();
    disk.fail("", Cause::DiskFull);
    window.focus("Your prediction").type_text("Straight on.").rewrite("// unsaved");
    window.see("The disk is full");
    window
}

#[test]
fn what_cannot_be_saved_survives_other_screens_and_is_saved_once_there_is_room() {
    let (disk, six) = (Faulty::default(), step("6"));
    let mut window = typed_on_a_full_disk(&disk);
    window.click("Home").see("The disk is full").click("Lesson: Build Cell Defense");
    window.see("// unsaved").see("Straight on.").see("This file is not saved.").click("Home");
    assert_eq!(window.workspace.read(&six.file).unwrap(), Some(six.starter.clone()));
    disk.mend();
    window.file_says(&six.file, "// unsaved").saves(&six, |done| done.prediction == "Straight on.");
    window.see_no("The disk is full").assert_rests();
}

#[test]
fn what_cannot_be_saved_is_handed_in_and_can_be_reset() {
    let (disk, six) = (Faulty::default(), step("6"));
    let mut window = typed_on_a_full_disk(&disk);
    window.click("Save a hand-in").focus("Your name").type_text("Student A").click("Save the file");
    let hand_in = HandIn::from_bytes(&window.saved_files()[0].bytes).unwrap();
    assert_eq!(hand_in.text(&six.file).unwrap(), "// unsaved");
    assert_eq!(hand_in.progress[MAIN_LESSON].of(&six).prediction, "Straight on.");
    window.click("Edit").click("Reset this file").see_no("// unsaved");
    window.click("Bring it back").see("// unsaved");
}

#[test]
fn closing_asks_only_while_something_is_unsaved() {
    fn is_held_open(window: &mut Window) -> bool {
        let viewport = window.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
        viewport.events.push(ViewportEvent::Close);
        window.frames(1).commands().contains(&ViewportCommand::CancelClose)
    }
    let disk = Faulty::default();
    let mut window = typed_on_a_full_disk(&disk);
    assert!(is_held_open(&mut window));
    window.see("Some work is not saved").click("Close anyway");
    assert!(!is_held_open(&mut window));

    disk.mend();
    let mut window = typed_on_a_full_disk(&disk);
    disk.mend();
    assert!(!is_held_open(&mut window));
    assert_eq!(window.workspace.read(&step("6").file).unwrap().unwrap(), "// unsaved");
}

#[test]
fn what_another_editor_saved_while_the_disk_refused_is_offered() {
    let (disk, six) = (Faulty::default(), step("6"));
    let mut window = typed_on_a_full_disk(&disk);
    window.see("This file is not saved.");
    disk.mend();
    window.workspace.write(&six.file, "// theirs").unwrap();
    window
        .file_says(&six.file, "// unsaved")
        .click("Use the other")
        .file_says(&six.file, "// theirs");
}

#[test]
fn the_next_person_is_told_whose_work_is_not_saved() {
    let disk = Faulty::default();
    let mut window = typed_on_a_full_disk(&disk);
    window.click("Working as").click("Someone else").see("The work of No name is not saved");
    window.focus("Your name").type_text("Student B").key(Key::Enter).see("Working as Student B");
    window.see("The work of No name is not saved");
}
