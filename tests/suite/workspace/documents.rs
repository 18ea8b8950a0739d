//! The editor's text survives full disks, other editors and other windows.

use lifelab::workspace::{Cause, Document, SaveState, Workspace};

use super::{Faulty, texts, window};
use crate::common::Desk;

const FILE: &str = "a.rhai";

fn open(workspace: &Workspace) -> Document {
    Document::open(workspace, FILE, "starter").unwrap()
}

fn on_file(workspace: &Workspace) -> String {
    workspace.read(FILE).unwrap().unwrap_or_default()
}

#[test]
fn text_is_saved_after_a_pause_and_then_nothing_more_is_due() {
    let workspace = Workspace::in_memory();
    let mut document = open(&workspace);
    assert_eq!((document.tick(0.0), document.state()), (None, SaveState::NoFile));
    document.edit("mine", 1.0);
    assert!(document.tick(1.1).is_some());
    assert_eq!(document.state(), SaveState::Unsaved);
    assert_eq!((document.tick(1.5), document.state()), (None, SaveState::Saved));
    assert_eq!(on_file(&workspace), "mine");
    assert_eq!(texts(&document.history()), ["mine", "starter"]);
}

#[test]
fn endless_typing_and_closing_both_save() {
    let workspace = Workspace::in_memory();
    let mut document = open(&workspace);
    for key in 0..25 {
        document.edit(&"x".repeat(key), key as f64 / 10.0);
        document.tick(key as f64 / 10.0);
    }
    assert_eq!(on_file(&workspace).len(), 20);
    drop(document);
    assert_eq!(on_file(&workspace).len(), 24);
}

#[test]
fn a_failed_save_shows_and_is_tried_again() {
    let storage = Faulty::default();
    let workspace = storage.workspace();
    let mut document = open(&workspace);
    storage.fail("", Cause::DiskFull);
    document.edit("mine", 0.0);
    assert!(document.tick(1.0).is_some());
    let SaveState::Failed(error) = document.state() else { panic!("the failure is hidden") };
    assert!(error.to_string().contains("disk is full"));
    assert!(document.replace("starter").is_err());
    assert_eq!(document.text(), "mine");

    storage.mend();
    document.tick(2.0);
    document.tick(9.0);
    assert_eq!((document.state(), &*on_file(&workspace)), (SaveState::Saved, "mine"));
    assert_eq!(workspace.save_problem(), None);
}

#[test]
fn with_no_room_for_history_typing_is_saved_but_nothing_is_overwritten() {
    let storage = Faulty::default();
    let workspace = storage.workspace();
    let mut document = open(&workspace);
    storage.fail(".lifelab", Cause::DiskFull);
    document.edit("mine", 0.0);
    document.save().unwrap();
    assert!(document.replace("starter").is_err());
    assert_eq!(on_file(&workspace), "mine");

    workspace.write(FILE, "theirs").unwrap();
    document.edit("mine too", 1.0);
    assert!(document.save().is_err());
    assert_eq!((&*on_file(&workspace), document.text()), ("theirs", "mine too"));
}

#[test]
fn an_outside_edit_is_taken_over_and_the_old_text_kept() {
    let desk = Desk::new();
    desk.write("work/a.rhai", "first");
    let mut document = open(&window(&desk));
    assert!(!document.refresh());
    desk.write("work/a.rhai", "\u{FEFF}second\r\n");
    assert!(document.refresh());
    assert_eq!((document.text(), document.conflict()), ("second\n", None));
    assert_eq!(texts(&document.history()), ["second\n", "first"]);
}

#[test]
fn an_outside_edit_over_unsaved_text_keeps_both() {
    let desk = Desk::new();
    let mut document = open(&window(&desk));
    document.edit("mine", 0.0);
    desk.write("work/a.rhai", "theirs");
    assert!(!document.refresh());
    assert_eq!((document.text(), document.conflict()), ("mine", Some("theirs")));
    assert_eq!(texts(&document.history()), ["mine", "theirs", "starter"]);

    document.replace("theirs").unwrap();
    assert_eq!((&*desk.read("work/a.rhai"), document.conflict()), ("theirs", None));
    assert!(texts(&document.history()).contains(&"mine".to_owned()));
}

#[test]
fn two_windows_keep_both_versions_without_a_watcher() {
    let desk = Desk::new();
    let (mut left, mut right) = (open(&window(&desk)), open(&window(&desk)));
    left.edit("left", 0.0);
    right.edit("right", 0.0);
    left.save().unwrap();
    right.save().unwrap();
    assert_eq!(right.conflict(), Some("left"));
    assert!(left.refresh());
    assert_eq!(left.text(), "right");
    let kept = texts(&left.history());
    assert!(kept.contains(&"left".to_owned()) && kept.contains(&"right".to_owned()));
}

#[test]
fn a_reset_can_be_undone() {
    let workspace = Workspace::in_memory();
    let mut document = open(&workspace);
    document.edit("an hour of work", 0.0);
    document.replace("starter").unwrap();
    assert_eq!(on_file(&workspace), "starter");
    let before = texts(&document.history()).remove(1);
    document.replace(&before).unwrap();
    assert_eq!(on_file(&workspace), "an hour of work");
}

#[test]
fn a_deleted_file_stays_in_the_editor_and_can_be_saved_again() {
    let workspace = Workspace::in_memory();
    workspace.write(FILE, "mine").unwrap();
    let mut document = open(&workspace);
    workspace.remove(FILE).unwrap();
    assert!(!document.refresh());
    assert_eq!((document.text(), document.state()), ("mine", SaveState::NoFile));
    document.save().unwrap();
    assert_eq!(on_file(&workspace), "mine");
}

#[test]
fn a_paste_over_typed_text_keeps_that_text_whatever_its_length() {
    let long = "// pasted\n".repeat(30);
    for typed in ["fn f() { 1 }", "fn count_neighbours(game, x, y) { game.count(x - 1, y - 1) }"] {
        // With and without a save between the last key and the paste.
        for pause in [0.0, 1.0] {
            let mut document = Document::open(&Workspace::in_memory(), "a.rhai", "").unwrap();
            document.edit(typed, 0.0);
            document.tick(pause);
            document.edit(&long, pause);
            document.save().unwrap();
            assert_eq!(texts(&document.history())[..2], [long.as_str(), typed]);
        }
    }
}

#[test]
fn a_text_that_could_never_be_saved_is_refused() {
    let mut document = Document::open(&Workspace::in_memory(), "a.rhai", "mine").unwrap();
    document.edit(&"x".repeat((1 << 20) + 1), 0.0);
    assert!(document.refusal().unwrap().to_string().contains("1 MB"));
    assert_eq!(document.text(), "mine");
    document.edit("mine too", 1.0);
    assert_eq!(document.refusal(), None);
}
