//! The teacher's page.

use lifelab::lesson::{self, ClassSettings, HandIn, Lesson};
use lifelab::ui::Route;
use lifelab::ui::files::Answer;
use lifelab::workspace::Workspace;

use super::Window;
use crate::common::Desk;
use crate::lesson::tournament::{BROKEN, IDLE};
use crate::lesson::{COUNT, Garden, PLANT, assert_has};

/// The page of a teacher whose class takes the lesson "garden".
fn teacher(size: egui::Vec2) -> Window {
    let garden = Garden::new();
    garden.write("class.json", r#"{"version": 1, "lesson": "garden"}"#);
    Window::with(garden.workspace, Route::Teacher, size)
}

fn last_saved(window: &Window) -> String {
    String::from_utf8(window.saved_files().pop().unwrap().bytes).unwrap()
}

#[test]
fn the_marks_follow_a_folder_and_can_be_saved() {
    let (mut window, folder, student) =
        (teacher(Window::LAPTOP), Workspace::in_memory(), Garden::new());
    let save = |path: &str, text: &str| folder.write(&format!("Student A/{path}"), text).unwrap();
    save(COUNT, &student.source("02-count-a-row/catch.rhai"));
    window.click("Choose a folder").pick(Answer::Folder(folder.clone()));
    window.see("Student A: 0 / 2").see("1 student").see("Every column counts");
    window
        .click("Student A, Step 2: Count a row: failed")
        .see("for x in 1..game.width")
        .see("Got: 0");

    save(PLANT, &student.solve().read(PLANT));
    save(COUNT, &student.read(COUNT));
    window.see("Student A: 2 / 2").click("Back to the class").see("Nobody fails");
    window.click("Save the marks").click("Table (CSV)");
    assert_has(&last_saved(&window), "\"Student A\",2,2,100");
    window.click("Save the marks").click("Report (HTML)");
    assert_has(&last_saved(&window), "Garden: class report");
    window.assert_rests();
}

#[test]
fn dropped_hand_ins_of_one_file_name_are_all_marked_and_none_is_imported() {
    let mut window = teacher(Window::PHONE);
    window.see("Mark a class").assert_fits();
    window.drop_file("work.lifelab", Garden::new().solve().hand_in("A").to_json());
    window.drop_file("work.lifelab", Garden::new().hand_in("B").to_json());
    window.drop_file("cut.lifelab", "{");
    window.see("A: 2 / 2").see("B: 0 / 2").see("cut.lifelab").assert_fits();
    assert_eq!(window.workspace.read(COUNT).unwrap(), Some(Garden::new().read(COUNT)));
}

#[test]
fn class_settings_travel_to_a_student_as_a_file() {
    let mut window = teacher(Window::LAPTOP);
    window.click("Class").click("Step 1: Plant a row").see("Steps: 1.").click("Hide the games");
    window.click("Save class.json").assert_rests();
    let mut student = Window::new();
    student.drop_file("class (1).json", last_saved(&window)).see("class settings are in use");
    let class = ClassSettings::load(&student.workspace).unwrap();
    let given = ClassSettings::load(&window.workspace).unwrap();
    assert_eq!(class, given.with_own_lessons(&window.workspace).unwrap());
    assert_eq!((class.route, class.hide_games), (Some(lesson::Route::Steps([2].into())), true));
}

#[test]
fn damaged_class_settings_are_shown_and_kept() {
    let mut window = teacher(Window::LAPTOP);
    window.workspace.write("class.json", "{ broken").unwrap();
    window.see("class.json").click("Class").click("Start again").see_no("damaged");
    let history = lifelab::workspace::History::of(&window.workspace, "class.json");
    assert_eq!(history.text(&history.versions()[0]).unwrap(), "{ broken");
}

#[test]
fn a_lesson_is_made_verified_printed_and_passed_on() {
    let mut window = Window::new();
    window
        .click("For teachers")
        .click("Lessons")
        .focus("Name of its folder")
        .type_text("Forest Fire");
    window
        .click("New lesson")
        .see("Handout for Forest fire")
        .click("Verify")
        .see("forest-fire is sound");
    window.click("Save the handout");
    assert_has(&last_saved(&window), "<svg");
    window.click("Save it as a file");
    let student = Workspace::in_memory();
    HandIn::from_bytes(last_saved(&window).as_bytes()).unwrap().import(&student).unwrap();
    assert_eq!(Lesson::load(&student, "forest-fire").unwrap().title, "Forest fire");
    window.workspace.write("lessons/forest-fire/01-plant-a-row/hints.md", "").unwrap();
    window.click("Verify").see("three hints").click("Home").see("Forest fire");
}

#[test]
fn a_tournament_gives_a_table_and_any_match_can_be_watched() {
    let mut window = teacher(Window::LAPTOP);
    window.click("Tournament").drop_file("calm.rhai", IDLE).drop_file("wild.rhai", BROKEN);
    window.see("Bots: 2.").click("Play the tournament").click("wild").see("oops");
    window
        .click("Watch wild against calm")
        .see("Board, ")
        .click("Back to the table")
        .see("Matches of wild");
}

#[test]
fn a_folder_on_disk_is_followed_by_its_path() {
    let (mut window, desk) = (teacher(Window::LAPTOP), Desk::new());
    window.focus("Path of the folder").type_text(&desk.path("share").display().to_string());
    window.click("Follow").see("no folder at that path");
    desk.write("share/a.lifelab", Garden::new().hand_in("A").to_json());
    window.click("Follow").see("A: 0 / 2").see("Live");
    desk.write("share/a.lifelab", Garden::new().solve().hand_in("A").to_json());
    window.see("A: 2 / 2");
}
