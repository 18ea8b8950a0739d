use super::{Desk, FILE};

#[test]
fn an_outside_edit_shows_up() {
    let mut desk = Desk::new("a much longer text");
    desk.workspace.write(FILE, "b").unwrap();
    desk.editor().files_changed(&[FILE.into()]);
    assert_eq!(desk.pass(0.1).types("!").text(), "b!");
}

#[test]
fn an_outside_edit_over_unsaved_text_keeps_both() {
    let mut desk = Desk::new("");
    desk.types("1").workspace.write(FILE, "theirs").unwrap();
    desk.editor().files_changed(&[FILE.into()]);
    assert!(desk.pass(0.1).shows("Both versions are kept."));
    assert_eq!(desk.saved(), "1");
    assert_eq!(desk.click("Use the other").saved(), "theirs");
    assert_eq!(desk.click("Bring it back").saved(), "1");
}

#[test]
fn a_reset_can_be_undone() {
    let mut desk = Desk::new("mine();");
    assert_eq!(desk.click("Edit").click("Reset this file").saved(), "// the starter\n");
    assert_eq!(desk.click("Bring it back").saved(), "mine();");
}

#[test]
fn the_history_shows_a_diff_and_restores() {
    let mut desk = Desk::new("first();");
    lifelab::workspace::History::of(&desk.workspace, FILE).mark_passed("first();").unwrap();
    desk.types("\n2;").pass(1.0).click("Edit").click("History");
    assert!(desk.shows("✔ passed") && desk.shows("first();") && desk.shows("2;"));
    assert_eq!(desk.click("Restore this version").saved(), "first();");
}

#[test]
fn a_failed_save_is_shown_until_it_works() {
    let disk = crate::workspace::Faulty::default();
    let mut desk = Desk::over(disk.workspace(), "");
    disk.fail("", lifelab::workspace::Cause::DiskFull);
    assert!(desk.types("1;").pass(1.0).shows("This file is not saved."));

    // The text outlasts a change of step.
    desk.editor().set_files([]);
    disk.mend();
    assert_eq!(desk.pass(3.0).saved(), "1;");
}
