//! The teacher's page.

use lifelab::classroom::lessons;
use lifelab::classroom::{ClassSettings, HandIn};
use lifelab::ui::Route;
use lifelab::ui::files::Answer;
use lifelab::ui::name_job;
use lifelab::workspace::Workspace;

use crate::classroom::marking::{SHORT_ROUTE, half_done};
use crate::classroom::worksheet::ENGLISH;
use crate::cli::tournament::{BROKEN, IDLE};
use crate::common::Desk;
use crate::lesson::{COUNT, Garden, PLANT, assert_has};
use crate::ui::Window;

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
fn what_is_loaded_stays_until_it_is_removed() {
    let (mut window, folder) = (teacher(Window::LAPTOP), Workspace::in_memory());
    folder.write("c.lifelab", &half_done().hand_in("C").to_json()).unwrap();
    window.drop_file("a.lifelab", half_done().hand_in("A").to_json());
    window.drop_file("b", Garden::new().hand_in("B").to_json()).drop_file("essay.pdf", "%PDF");
    window.click("Choose a folder").pick(Answer::Folder(folder));
    window.see("A: 1 / 2").see("C: 1 / 2").see("essay.pdf").see("Not begun: steps 1, 2.");
    window.click("Home").click("For teachers").see("B: 0 / 2");

    let reopened =
        |window: &Window| Window::with(window.workspace.clone(), Route::Teacher, Window::LAPTOP);
    let mut window = reopened(&window);
    window
        .see("A: 1 / 2")
        .see("C: 1 / 2")
        .click("Loaded: 4")
        .click("Remove a.lifelab")
        .click("Close");
    window.see("B: 0 / 2").see_no("A: 1 / 2");
    let mut window = reopened(&window);
    window.click("Loaded: 3").click("Remove all").see("Mark a class");
    reopened(&window).see("Mark a class");
    assert!(window.workspace.list(".lifelab/marking/files").is_empty());
}

#[test]
fn the_first_format_of_the_marking_state_opens() {
    let workspace = teacher(Window::LAPTOP).workspace;
    workspace
        .write(
            ".lifelab/marking/state.json",
            include_str!("../../../samples/marking-state-v1.json"),
        )
        .unwrap();
    let mut window = Window::with(workspace, Route::Teacher, Window::LAPTOP);
    window.see("7b hand-ins is not there at the moment").see("2718");
}

#[test]
fn a_dropped_worksheet_is_saved_filled_in() {
    let mut window = teacher(Window::LAPTOP);
    window.drop_file("Grades.csv", ENGLISH);
    window.drop_file("Student A_11_assignsubmission_file_x", half_done().hand_in("A").to_json());
    window.see("Student A: 1 / 2").see("no work of theirs was marked: Student B");
    window.click("Save the marks");
    window.click("Filled-in worksheet for Moodle");
    assert_has(&last_saved(&window), "Submitted for grading,7.50,15.00");
}

#[test]
fn a_teacher_without_settings_is_led_to_the_lesson_and_route_of_the_class() {
    let mut window = Window::with(Garden::new().workspace, Route::Teacher, Window::LAPTOP);
    window.drop_file("a.lifelab", half_done().hand_in("A").to_json());
    window.see("Nobody has worked on the lesson cell-defense").click("Mark garden").see("A: 1 / 2");
    for name in ["B", "C"] {
        window.drop_file(
            "b.lifelab",
            half_done().write("class.json", SHORT_ROUTE).hand_in(name).to_json(),
        );
    }
    window.see("2 of 3 students").see("A: 1 / 1").see("A, Step 2: Count a row: not on the route");
}

#[test]
fn on_a_phone_nothing_lies_over_the_table() {
    let mut window = teacher(egui::vec2(390.0, 740.0));
    for number in 1..=12 {
        window.drop_file("a.lifelab", half_done().hand_in(&format!("Student {number}")).to_json());
    }
    let last_row = window.rect("Student 12: 1 / 2");
    assert!(last_row.bottom() < window.rect("What to teach again").top());
    window.click("Student 12: 1 / 2").see("Not begun: step 2.").see_no("Student 1: 1 / 2");
    window.click("Back to the class").see("Student 1: 1 / 2").assert_fits();
}

#[test]
fn names_that_read_from_the_right_are_laid_out_as_they_are_seen() {
    let seen = |name| name_job(name, egui::FontId::default(), egui::Color32::WHITE).text;
    // Reh, then lam with alef joined to a seen, and after the space dal, meem and hah.
    assert_eq!(seen("حمد سلار"), "\u{FEAD}\u{FEFC}\u{FEB3} \u{FEAA}\u{FEE4}\u{FEA3}");
    assert_eq!(seen("אב (12)"), "(12) בא");
    assert_eq!(seen("学生 Ö"), "学生 Ö");
}

#[test]
fn class_settings_travel_to_a_student_as_a_file() {
    let mut window = teacher(Window::LAPTOP);
    window.click("Class").click("Step 1: Plant a row").see("1 step, about").click("Hide the games");
    window.click("Save class.json").assert_rests();
    let mut student = Window::new();
    student.drop_file("class (1).json", last_saved(&window)).see("class settings are in use");
    let class = ClassSettings::load(&student.workspace).unwrap();
    let given = ClassSettings::load(&window.workspace).unwrap();
    assert_eq!(class, given.with_own_lessons(&window.workspace).unwrap());
    assert_eq!(
        (class.route, class.hide_games),
        (Some(lifelab::classroom::RouteSetting::Steps([2].into())), true)
    );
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
    window.click("Save the handout").until("the handout", |it| !it.saved_files().is_empty());
    assert_has(&last_saved(&window), "<svg");
    window.click("Save it as a file");
    let student = Workspace::in_memory();
    HandIn::from_bytes(last_saved(&window).as_bytes()).unwrap().import(&student).unwrap();
    assert_eq!(lessons::load(&student, "forest-fire").unwrap().title, "Forest fire");
    window.workspace.write("lessons/forest-fire/01-plant-a-row/task.md", "").unwrap();
    window.click("Verify").see("task is empty").click("Home").see("Forest fire");
}

#[test]
fn a_tournament_gives_a_table_and_any_match_can_be_watched() {
    let mut window = teacher(Window::LAPTOP);
    window.click("Tournament").drop_file("calm.rhai", IDLE).drop_file("wild.rhai", BROKEN);
    window.see("2 bots.").click("Play the tournament").click("wild").see("oops");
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
    window.see("A: 2 / 2").click("Home").click("For teachers").see("A: 2 / 2").see("Live");
}
