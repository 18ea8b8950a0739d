//! Tiles, problems, and one student's work.

use egui::Key;
use lifelab::classroom::HandIn;
use lifelab::lesson::Progress;
use lifelab::remote::api::class::{NewsFeed, RaiseHand};
use lifelab::remote::api::work::{Obstacle, Save, Status};
use lifelab::server::store::Store;
use lifelab::workspace::Workspace;

use super::signed_in;
use crate::server::{School, value_of};
use crate::ui::window::Window;

const FILE: &str = "cell-defense/06_move_enemies.rhai";
const CHECK: &str = "Straight at the core, from all four sides";

fn status(obstacle: Obstacle) -> Status {
    let (lesson, step) = ("cell-defense".into(), "06-move-enemies".into());
    Status {
        lesson,
        step,
        checks_passed: 1,
        checks: 6,
        obstacle: Some(obstacle),
        ..Status::default()
    }
}

/// A student saves step 6 with this body.
fn write(school: &School, place: usize, workspace: &Workspace, body: &str, obstacle: Obstacle) {
    workspace.write(FILE, &format!("fn move_enemy(enemy, core) {{\n    {body}\n}}\n")).unwrap();
    let (work, _) = HandIn::collect(workspace, "anybody").unwrap();
    school.student(place).wait(&Save { since: 0, work, status: Some(status(obstacle)) }).unwrap();
}

fn raise_hand(school: &School, place: usize) {
    school.student(place).wait(&RaiseHand { is_raised: true }).unwrap();
}

#[test]
fn tiles_fit_a_laptop_put_hands_first_and_hold_still_under_the_pointer() {
    let mut names: Vec<String> = (1..=26).map(|number| format!("Student {number}")).collect();
    names.extend(["<b>`x`</b> ".repeat(9), "عبد الرحمن".into(), "Absent Ada".into()]);
    let school = School::new(&names.iter().map(String::as_str).collect::<Vec<_>>());
    for place in 0..28 {
        let status = Some(status(Obstacle::Error("# `long`\n".repeat(200))));
        school.student(place).wait(&Save { status, ..Save::default() }).unwrap();
    }
    let mut window = signed_in(&school, Window::LAPTOP);
    window.see("28 of 29 here").see("Student 1, Step 6: Movement, Checks 1/6").assert_fits();
    let last = window.rect("عبد الرحمن, ");
    assert!(last.bottom() < window.rect("Absent Ada").top());
    assert!(window.rect("Absent Ada").bottom() < Window::LAPTOP.y);

    let (first, aimed_at) = (window.rect("<b>`x`</b>"), window.rect("Student 3, "));
    window.harness.hover_at(aimed_at.center());
    raise_hand(&school, 19);
    window.until("the tile with the hand to come first", |it| it.rect("Student 20, ") == first);
    assert_eq!(window.rect("Student 3, "), aimed_at);
    window.click("Lower the hand of Student 20").see_no("1 hand up");
    assert!(!value_of(&school.student(19), NewsFeed {}).is_hand_raised);

    let mut phone = signed_in(&school, Window::PHONE);
    phone.see("28 of 29 here").assert_fits().click("Part of the view");
    phone.click("Problems").see("28 students: ").assert_fits();
    phone.click("Part of the view").click("Students");
    phone.assert_fits().click("<b>`x`</b>").see("Line 1: ").assert_fits();
}

#[test]
fn a_server_that_cannot_save_or_has_gone_is_told_of() {
    let school = School::new(&["Mia"]);
    let mut window = signed_in(&school, Window::LAPTOP);
    let database = rusqlite::Connection::open(school.data.path().join(Store::FILE)).unwrap();
    let fault = "CREATE TRIGGER fault BEFORE INSERT ON parts BEGIN SELECT RAISE(FAIL, 'worn'); END";
    database.execute(fault, []).unwrap();
    let workspace = Workspace::in_memory();
    workspace.write(FILE, "// mine").unwrap();
    let save = Save { work: HandIn::collect(&workspace, "Mia").unwrap().0, ..Save::default() };
    school.student(0).wait(&save).unwrap_err();
    window.see("worn. Until that is mended");
    database.execute("DROP TRIGGER fault", []).unwrap();
    school.student(0).wait(&save).unwrap();
    window.see_no("Until that is mended");
    drop(school);
    window.see("out of date").see("Mia, ");
}

#[test]
fn a_shared_problem_goes_on_the_projector_with_its_smallest_case_and_no_names() {
    let school = School::new(&["Mia", "Tom", "Zoe"]);
    let fails =
        |place, body, obstacle| write(&school, place, &Workspace::in_memory(), body, obstacle);
    let check = || Obstacle::Check(CHECK.into());
    fails(0, "enemy.x += 1;", check());
    fails(1, "enemy.x -= 1;", check());
    fails(2, "loop {}", Obstacle::Error("It runs for ever.".into()));
    let mut window = signed_in(&school, Window::LAPTOP);
    window.click("Problems").see(&format!("2 students: {CHECK}")).see("smallest case");
    assert!(window.shows("Mia") && window.shows("Tom") && !window.shows("Zoe"));
    window.click("Show on the projector").see("To the teacher's view").see("Got: (0, 3)");
    assert!(!window.shows("Mia") && !window.shows("Tom"));
    window.until("large letters", |it| it.harness.ctx.zoom_factor() > 1.5).key(Key::Escape);
    window.until("the usual size", |it| it.harness.ctx.zoom_factor() == 1.0);
    // The view answers while the watchdog has yet to stop Zoe's script.
    window.click("1 student: It runs for ever.").click("Zoe").see("Line 2: loop {}");
    window.see("Error: ");
}

#[test]
fn one_students_code_checks_answers_history_and_game_follow_their_saves() {
    let (school, workspace) = (School::new(&["Mia"]), Workspace::in_memory());
    let check = || Obstacle::Check(CHECK.into());
    workspace.write("cell-defense/helpers.rhai", "// my helper").unwrap();
    Progress::update(&workspace, "cell-defense", |progress| {
        progress.steps.entry("06-move-enemies".into()).or_default().prediction =
            "It zigzags".into();
    })
    .unwrap();
    let long = format!("enemy.x += 1; // {}", "first ".repeat(60));
    write(&school, 0, &workspace, &long, check());
    let mut window = signed_in(&school, Window::LAPTOP);
    window.click("Mia, ").see("Line 2: enemy.x += 1;").see(&format!("Failed: {CHECK}"));
    let right = "if enemy.x != core.x { enemy.x += sign(core.x - enemy.x); } else { enemy.y += sign(core.y - enemy.y); }";
    write(&school, 0, &workspace, right, check());
    window.see("Line 2: if enemy.x").see(&format!("Passed: {CHECK}"));
    window.click("Answers").see("It zigzags");
    window.click("History").see("Version 2 of 2").see("first first").click("Earlier version");
    window.see("Version 1 of 2").see("Write here");
    window.click("Step or script").click("cell-defense/helpers.rhai").see("Line 1: // my helper");
    window.click("Follow the student").see("Line 2: if enemy.x").click("Game").see("Board, ");
    write(&school, 0, &workspace, &"\n".repeat(50_000), check());
    window.see("Only its start is shown");
    assert_eq!(window.workspace.list(""), Vec::<String>::new());
}
