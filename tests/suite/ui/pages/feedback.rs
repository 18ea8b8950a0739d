//! Feedback by file, in the teacher's window and in the student's.

use egui::{Key, Modifiers};
use lifelab::classroom::feedback::{Anchor, Author, Feedback, Gradebook};
use lifelab::classroom::people;
use lifelab::ui::{PickedFile, Route};
use lifelab::workspace::{Workspace, stored};

use crate::classroom::feedback::{comment, make_own};
use crate::classroom::marking::half_done;
use crate::lesson::{Garden, PLANT, assert_has};
use crate::ui::Window;

fn teacher(size: egui::Vec2) -> Window {
    let garden = Garden::new();
    garden.write("class.json", r#"{"version": 1, "lesson": "garden"}"#);
    Window::with(garden.workspace, Route::Teacher, size)
}

fn student(garden: &Garden, name: &str, size: egui::Vec2) -> Window {
    people::rename(&garden.workspace, name).unwrap();
    let route = Route::Lesson { name: "garden".into(), step: Some("1".into()) };
    Window::with(garden.workspace.clone(), route, size)
}

fn last_saved(window: &Window) -> PickedFile {
    window.saved_files().pop().unwrap()
}

#[test]
fn comments_and_points_outlast_a_restart_and_a_newer_hand_in_and_reach_the_student() {
    let (mut window, garden) = (teacher(Window::LAPTOP), half_done());
    window.drop_file("a.lifelab", garden.hand_in("A").to_json()).click("A: 1 / 2");
    window.click("Comment on line 3 of 01_plant").type_text("Why x > 0?").click("Keep the comment");
    window.click("Comment on step 1").type_text("Half a thought");
    window
        .click("Points")
        .click("Testing: Secure")
        .focus("Closing remark")
        .type_text("Good start.");
    let workspace = window.workspace.clone();
    drop(window);

    garden.write(PLANT, &format!("// One more line.\n{}", garden.read(PLANT)));
    let mut window = Window::with(workspace, Route::Teacher, Window::LAPTOP);
    window
        .drop_file("a.lifelab", garden.hand_in("A").to_json())
        .see("Not marked: 1")
        .click("A: 1 / 2");
    window.see("// One more line.").see("Half a thought").click("Keep the comment");
    window.click("Points").click("Save the return file");
    let comments_only = last_saved(&window);
    window.click("Return the marks").see("Returned").click("Save the return file");
    let with_marks = last_saved(&window);
    window.click("Save the marks").click("Table (CSV)");
    assert_has(&String::from_utf8(last_saved(&window).bytes).unwrap(), ",20,\"\",14,");
    window.click("Return to the class").click("Return everybody's marks, and save");
    assert_eq!(last_saved(&window).name, "feedback.zip");

    let mut window = student(&garden, "A", Window::LAPTOP);
    window.drop_file("x.lifelab", comments_only.bytes.clone()).see("Why x > 0?");
    assert!(!window.shows("Good start."));
    window.drop_file("x.lifelab", with_marks.bytes).see("14 / 20").see("Good start.");
    window
        .drop_file("x.lifelab", comments_only.bytes.clone())
        .see("no new feedback")
        .see("Good start.");
    window.click("Open the script").see("From your teacher").see("Half a thought").see("Line 4:");

    let mut window = student(&Garden::new(), "B", Window::LAPTOP);
    window.drop_file("x.lifelab", comments_only.bytes).see("This feedback is for A");
}

#[test]
fn a_comment_follows_its_line_in_the_editor_and_stays_when_that_is_gone() {
    let (garden, mut feedback) = (half_done(), Feedback::default());
    let line = Anchor::new(&garden.read(PLANT), 3);
    comment(&mut feedback.writer(&Author::unique()), Some(line), "`Why` <b>this</b>?");
    feedback.name = "A".into();
    let mut window = student(&garden, "A", Window::PHONE);
    window.drop_file("f", stored::to_json(&feedback)).see("`Why` <b>this</b>?").assert_fits();
    window.click("Open the script").click("Code").click("Line 3:").key(Key::Enter).see("Line 4:");
    window.assert_fits().keys(Modifiers::COMMAND, Key::A).type_text("x");
    window.see("On a line that is gone").see("`Why` <b>this</b>?");
}

#[test]
fn an_own_mode_is_played_and_given_points_without_touching_the_teachers_work() {
    let (mut window, garden) = (teacher(Window::PHONE), half_done());
    make_own(&garden.workspace);
    let before = window.workspace.list("");
    window.drop_file("a.lifelab", garden.hand_in("A").to_json()).click("A: 1 / 2").assert_fits();
    window.click("Own modes (2)").click("Own mode: Moss").click("game.rhai").see("START_ENERGY");
    for row in ["Working code", "Understanding", "Testing", "Clarity"] {
        window.click(&format!("{row}: Secure"));
    }
    window.see("70 of 100 points").assert_fits();
    window
        .click("Play Moss")
        .see("Click cells")
        .click_cell(3, 3)
        .click("Start")
        .see("Pause")
        .assert_fits();
    window.click("Scripts").see("Code of game.rhai").click("Back");
    window
        .click("Bot: idle")
        .click("Play idle")
        .see("Pick idle")
        .click("idle")
        .click("Back")
        .see("70 of 100");
    assert_eq!(window.workspace.list(""), before);
}

#[test]
fn a_gradebook_is_taken_in_only_when_the_teacher_says_so_and_can_be_deleted() {
    let (mut window, mut gradebook) = (teacher(Window::LAPTOP), Gradebook::default());
    comment(
        &mut gradebook.students.entry("a".into()).or_default().writer(&Author::unique()),
        None,
        "From home.",
    );
    let is_kept = |workspace: &Workspace| {
        workspace.list(".lifelab").iter().any(|it| it.contains("gradebook"))
    };
    window
        .drop_file("g.json", stored::to_json(&gradebook))
        .see("Take in this gradebook?")
        .click("Close");
    assert!(!is_kept(&window.workspace));
    window.drop_file("g.json", stored::to_json(&gradebook)).click("Take it in");
    window
        .drop_file("a.lifelab", half_done().hand_in("A").to_json())
        .click("A: 1 / 2")
        .see("From home.");
    people::rename(&window.workspace, "Teacher").unwrap();
    let all = Garden { workspace: window.workspace.clone() };
    let refusal = people::remove(&window.workspace, &all.hand_in("Teacher")).unwrap_err();
    assert_has(&refusal.to_string(), "comments and points");
    window.click("Loaded").click("Delete the gradebook").click("Yes, delete").see_no("From home.");
    assert!(!is_kept(&window.workspace));
}
