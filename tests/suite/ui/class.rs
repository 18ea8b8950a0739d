//! Class settings in a student's app.

use lifelab::classroom::ClassSettings;
use lifelab::classroom::lessons;
use lifelab::lesson::MAIN_LESSON;
use lifelab::ui::{PickedFile, Route, Start};
use lifelab::workspace::{Workspace, people, stored};

use super::Window;
use crate::lesson::Garden;

const SHORT: &str = r#"{"version": 1, "route": "short",}"#;

#[test]
fn class_settings_and_hand_ins_are_known_by_their_content_on_every_page() {
    for route in [Route::Home, Route::Mode("life".into())] {
        for name in ["7b.json", "Class.json", "class.json.txt"] {
            let mut window = Window::at(route.clone());
            window.drop_file(name, SHORT).see("class settings are in use");
            assert!(ClassSettings::load(&window.workspace).unwrap().route.is_some());
        }
        for name in ["x.lifelab.json", "x.lifelab (1)", "download", "class.json"] {
            Window::at(route.clone())
                .drop_file(name, Garden::new().hand_in("A").to_json())
                .see("Work of A");
        }
    }
    Window::new()
        .drop_file("7b.json", r#"{"version": 1, "lesson": "cell"}"#)
        .see("no lesson \"cell\"");
}

#[test]
fn the_students_screens_count_the_route() {
    let workspace = Workspace::in_memory();
    workspace.write("class.json", r#"{"version": 1, "route": [0, 2]}"#).unwrap();
    for step in &lessons::load(&workspace, MAIN_LESSON).unwrap().steps[..3] {
        workspace.write(&step.file, &step.reference.text).unwrap();
    }
    let mut window = Window::with(workspace, Route::Home, Window::LAPTOP);
    window
        .click("Lesson: Build Cell Defense")
        .see("Steps: 2 of 2")
        .see("every step of your class's route");
    window.click("Home").see("2 of 2 steps passed");
}

#[test]
fn a_links_class_file_sets_up_whoever_works_with_the_teachers_lesson() {
    let teacher = Garden::new();
    let class = ClassSettings { lesson: "garden".into(), ..ClassSettings::default() };
    let file = stored::to_json(&class.with_own_lessons(&teacher.workspace).unwrap());
    let machine = Workspace::in_memory();
    lifelab::classroom::people::admit(&machine, "Student A").unwrap();
    let class_file = Some(PickedFile::new("7b.json", file));
    let start = Start { class_file, knows_person: false, ..Window::start() };
    let mut window = Window::started(machine.clone(), start, Window::LAPTOP);
    window.click("Someone else").focus("Your name").type_text("Student B").click("Start");
    window.click("Lesson: Garden").see("Code of 01_plant_a_row");
    assert!(people::find(&machine, "Student B").unwrap().workspace.exists("class.json"));
    assert!(!machine.exists("class.json"), "the first person may be in another class");
}

#[test]
fn a_second_lessons_route_leaves_the_first_alone() {
    let garden = Garden::new();
    garden.write("class.json", SHORT);
    let mut window = Window::with(garden.workspace.clone(), Route::Teacher, Window::LAPTOP);
    window
        .click("Class")
        .click("Lesson")
        .click("garden")
        .click("Step 1: Plant a row")
        .see("1 step, about");
    window.click("Take this one instead").see_no("Take this one instead");
    let class = ClassSettings::load(&garden.workspace).unwrap();
    let steps =
        |name| class.scheme(&lessons::load(&garden.workspace, name).unwrap()).unwrap().route.len();
    assert_eq!((class.lesson.as_str(), steps("garden"), steps(MAIN_LESSON)), ("garden", 1, 6));
}
