//! `lifelab doctor`, and starting on a machine that cannot show a window.

// Elsewhere a program cannot be kept from the display.
#![cfg(target_os = "linux")]

use std::os::unix::fs::PermissionsExt;

use crate::common::Desk;

#[test]
fn without_a_display_the_doctor_notes_it_and_leaves_nothing_behind() {
    let desk = Desk::new();
    let ran = desk.run(&["doctor"]).exits(0).says("there is no display").says("checks work");
    ran.says("can be saved").says("with the limits noted");
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 0);
}

#[test]
fn a_read_only_workspace_is_a_problem() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("work")).unwrap();
    std::fs::set_permissions(desk.path("work"), PermissionsExt::from_mode(0o555)).unwrap();
    desk.run(&["doctor"]).exits(1).says("read-only").says("--workspace DIR").says("not ready");
}

#[test]
fn a_file_in_place_of_the_workspace_is_a_problem() {
    let desk = Desk::new();
    desk.write("work", "not a folder");
    desk.run(&["doctor"]).exits(1).says("A file stands where");
}

#[test]
fn damaged_settings_are_noted_and_left_as_they_are() {
    let desk = Desk::new();
    desk.write("work/settings.json", "{\"version\": 1, \"the");
    desk.run(&["doctor"]).exits(0).says("settings.json").says("damaged");
    assert_eq!(desk.read("work/settings.json"), "{\"version\": 1, \"the");
}

#[test]
fn the_app_says_what_to_do_without_a_display() {
    let ran = Desk::new().run(&[]).exits(2).says("there is no display").says("check --watch");
    assert!(!ran.err.contains(".rs:") && !ran.err.contains("panicked"), "{}", ran.err);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let desk = Desk::new();
    let output = desk.command(&["doctor"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}
