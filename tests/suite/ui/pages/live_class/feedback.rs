//! Comments, marks and the gallery, between the teacher's window and the students'.

use lifelab::classroom::{ClassSettings, Creation, Membership, people};
use lifelab::remote::api::class::SetSettings;
use lifelab::ui::Route;
use lifelab::workspace::Workspace;

use super::{signed_in, signed_in_with};
use crate::classroom::feedback::disguised_solution;
use crate::classroom::feedback::make_own;
use crate::classroom::marking::half_done;
use crate::classroom::worksheet::ENGLISH;
use crate::lesson::{Garden, assert_has};
use crate::server::feedback::{exhibits, show};
use crate::server::{School, save};
use crate::ui::window::Window;

/// A class that takes the lesson "garden".
fn school(hide_solutions: bool) -> School {
    let school = School::new(&["Ada", "Ben"]);
    let settings = ClassSettings { lesson: "garden".into(), hide_solutions, ..Default::default() };
    let settings = settings.with_own_lessons(&Garden::new().workspace).unwrap();
    school.teacher().wait(&SetSettings { settings }).unwrap();
    school
}

fn student(school: &School, place: usize, workspace: &Workspace, route: Route) -> Window {
    people::rename(workspace, ["Ada", "Ben"][place]).unwrap();
    let (url, card) = (school.url(), school.cards[place].clone());
    Membership { url, card, class: "7b".into() }.save(workspace).unwrap();
    Window::with(workspace.clone(), route, Window::LAPTOP)
}

/// The teacher's window has to go on, or it sends nothing.
#[track_caller]
fn see_arrive(student: &mut Window, teacher: &mut Window, text: &str) {
    student.until(text, |student| {
        teacher.frames(1);
        student.shows(text)
    });
}

fn last_saved(window: &Window) -> String {
    String::from_utf8(window.saved_files().pop().unwrap().bytes).unwrap()
}

#[test]
fn a_comment_reaches_the_editor_and_marks_come_only_when_they_are_returned() {
    let (school, garden) = (school(false), half_done());
    save(&school.student(0), &garden.workspace);
    let step = Route::Lesson { name: "garden".into(), step: Some("1".into()) };
    let mut ada = student(&school, 0, &garden.workspace, step);
    ada.see("Code of 01_plant");
    let mut teacher = signed_in(&school, Window::LAPTOP);
    teacher.click("Students").click("Ada").click("Line 3: if x > 0").type_text("Why this <b>?");
    teacher
        .click("Points")
        .click("Testing: Secure")
        .focus("Closing remark")
        .type_text("Good start.");
    teacher.see("20 / 40").click("Send the comment");
    see_arrive(&mut ada, &mut teacher, "Why this <b>?");
    ada.see("Line 3:")
        .see("has written a comment on 01_plant")
        .click("Read the feedback")
        .see("New");
    assert!(!ada.shows("Good start."));

    let mut tablet = signed_in(&school, Window::PHONE);
    tablet.click("Part of the view");
    tablet.click("Marks").see("Ben: 0 / 2").assert_fits().click("Ada: 1 / 2").see("Why this <b>?");
    tablet
        .click("Points")
        .see("Good start.")
        .click("Clarity: Excellent")
        .click("Back to the class");
    tablet.click("Save the marks").click("Table (CSV)");
    assert_has(&last_saved(&tablet), ",20,\"\",14,10,");
    tablet.drop_file("Grades.csv", ENGLISH).see("It is filled in when you save");
    tablet.click("Return to the class").click("Return everybody's marks now");
    see_arrive(&mut ada, &mut tablet, "Good start.");
    teacher.see("Returned").click("Delete the comment").click("Delete it");
    ada.until("the comment goes", |ada| {
        teacher.frames(1);
        !ada.shows("Why this")
    });

    let wiped = Workspace::in_memory();
    student(&school, 0, &wiped, Route::Home).see("has returned your marks");
    drop(school);
    Window::with(wiped, Route::Feedback, Window::PHONE)
        .see("10 / 10")
        .see("Good start.")
        .assert_fits();
}

#[test]
fn a_students_mode_is_shown_played_copied_and_taken_down() {
    let (school, own, bens) = (school(false), Workspace::in_memory(), Workspace::in_memory());
    let (made, before) = (make_own(&own), make_own(&bens));
    let mut ben = student(&school, 1, &bens, Route::Home);
    let mut ada = student(&school, 0, &own, Route::Gallery(None));
    ada.click("Show a mode or a bot").click("Show Moss").see("More for Moss");
    ben.click("Gallery (1)").see("Moss").lacks("Take it down");
    assert!(ben.find("More for Moss").is_none() && !ben.shows("Ada"));
    ben.click("Moss").see("Click cells").click_cell(2, 2).click("Scripts").see("Code of game.rhai");
    assert!(bens.list("memory").is_empty() && bens.list("saves").is_empty());
    ben.click("Take a copy").see("Moss 2");
    assert!(before.iter().all(|it| Creation::all(&bens).contains(it)));

    save(&school.student(0), &own);
    let teachers = Workspace::in_memory();
    lifelab::mode::create(&teachers, "Fire").unwrap();
    let mut teacher = signed_in_with(&school, teachers.clone(), Window::LAPTOP);
    teacher
        .click("Students")
        .click("Ada")
        .click("Own modes")
        .click("Own mode: Moss")
        .click("Play Moss");
    teacher.see("Click cells").click("Back").click("Back to the class").click("Gallery");
    teacher.click("Show a mode or a bot").click("Show Fire").see("More for Fire");
    assert!(
        teachers.list("memory").is_empty()
            && !teachers.exists(&format!("{}/mode.json", made[0].path))
    );
    ben.click("Home")
        .click("Fire")
        .see("Click cells")
        .click("Back")
        .click("Moss")
        .see("Click cells");
    assert!(!teacher.shows("By Ada"));
    teacher
        .click("More for Moss")
        .see("By Ada, shown without")
        .click("Take it down")
        .see_no("More for Moss");
    ben.see("not in the gallery any more");
    assert_eq!(exhibits(&school.student(0)).len(), 1);
    save(&school.student(1), &bens);
    teacher.click("Marks").click("Tournament").see("2 bots.");
}

#[test]
fn a_shown_solution_can_be_played_but_not_read_or_copied_while_solutions_are_hidden() {
    let (school, bens) = (school(true), Workspace::in_memory());
    show(&school.student(0), &disguised_solution(), true).unwrap();
    let mut ben = student(&school, 1, &bens, Route::Gallery(None));
    ben.click("Cell Defense").see("Board, ").click("Take a copy").see("your class has them hidden");
    assert!(!ben.shows("Code of") && bens.list("modes").is_empty());
}
