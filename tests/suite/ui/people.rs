//! Several people at one window, one after the other.

use egui::{Key, Modifiers};
use lifelab::classroom::{HandIn, people};
use lifelab::lesson::MAIN_LESSON;
use lifelab::ui::files::Answer;
use lifelab::ui::{PickedFile, Route, Start};
use lifelab::workspace::{Settings, Workspace};

use super::Window;

const FILE: &str = "cell-defense/00_warm_up.rhai";

fn start(machine: &Workspace, route: Route) -> Window {
    let start = Start { route, knows_person: false, ..Window::start() };
    Window::started(machine.clone(), start, Window::LAPTOP)
}

fn lesson() -> Route {
    Route::Lesson { name: MAIN_LESSON.into(), step: None }
}

impl Window {
    fn start_as(&mut self, name: &str) -> &mut Self {
        self.see("Who is working?").focus("Your name").type_text(name).key(Key::Enter);
        self.see(&format!("Working as {name}"))
    }

    fn hand_in(&mut self) -> PickedFile {
        self.click("Working as").click("Hand in, or").click("Save the file").see("Saved as");
        self.saved_files().pop().unwrap()
    }
}

fn script_in(file: &PickedFile) -> String {
    HandIn::from_bytes(&file.bytes).unwrap().text(FILE).unwrap()
}

#[test]
fn the_second_student_starts_afresh_and_the_first_finds_their_work() {
    let machine = Workspace::in_memory();
    let mut first = start(&machine, Route::Home);
    first
        .click("Lesson: Build Cell Defense")
        .start_as("Student A")
        .rewrite("// by A")
        .click("Home");

    let mut second = start(&machine, lesson());
    second.see("Go on as Student A, or someone else?");
    assert!(!second.shows("by A"));
    second
        .click("Someone else")
        .start_as("Student B")
        .see("fn count_neighbours")
        .rewrite("// by B");
    let file = second.hand_in();
    assert_eq!((file.name.as_str(), script_in(&file).as_str()), ("Student-B.lifelab", "// by B"));

    second.click("Working as").click("Someone else").click("Student A").see("// by A");
    second.focus("Code of ").keys(Modifiers::COMMAND, Key::Z).keys(Modifiers::COMMAND, Key::Z);
    assert_eq!(script_in(&second.hand_in()), "// by A", "undo knows nothing of the other's text");
    start(&machine, Route::Home).see("Go on as Student A");
}

#[test]
fn work_without_a_name_is_asked_about_too() {
    let machine = Workspace::in_memory();
    start(&machine, lesson())
        .click("Skip")
        .see("Working as No name")
        .rewrite("// by A")
        .click("Home");
    let mut second = start(&machine, lesson());
    second.see("Is it yours?").click("Someone else");
    second.lacks("Skip");
    second.start_as("Student B").see("fn count_neighbours");
    let mut third = start(&machine, lesson());
    third.click("Someone else").click("No name").see("// by A");
    let mut fourth = start(&machine, lesson());
    fourth
        .focus("Your name")
        .type_text("Student A")
        .click("It is mine")
        .see("// by A")
        .see("Working as Student A");
}

#[test]
fn what_a_newcomer_did_before_the_lesson_takes_their_name() {
    let machine = Workspace::in_memory();
    let mut window = start(&machine, Route::Home);
    window.click("New mode").type_text("Ants").key(Key::Enter).click("Home");
    window.click("Lesson: Build Cell Defense").start_as("Student A").click("Home").see("Ants");
}

#[test]
fn on_ones_own_computer_nothing_is_asked() {
    let machine = Workspace::in_memory();
    people::admit(&machine, "Student A").unwrap();
    start(&machine, Route::Home).click("This computer is my own").click("Go on as Student A");
    let mut later = start(&machine, lesson());
    later.see("Code of ").click("Working as Student A").click("This computer is my own");
    start(&machine, lesson()).see("Go on as Student A");
}

#[test]
fn anothers_hand_in_opens_as_that_person() {
    let mut elsewhere = start(&Workspace::in_memory(), lesson());
    let file = elsewhere.start_as("Student B").rewrite("// by B").hand_in();
    for first in ["Student A", ""] {
        let machine = Workspace::in_memory();
        machine.write(FILE, "// by A").unwrap();
        Settings::update(&machine, |it| it.name = first.into()).unwrap();
        let mut window = start(&machine, Route::Home);
        window
            .click("Someone else")
            .click("Bring my work from a file")
            .pick(Answer::File(file.clone()));
        window.click(if first.is_empty() { "Keep them apart" } else { "Open it as Student B" });
        window.click("Go on working").see("Working as Student B").see("// by B");
        assert_eq!(machine.read(FILE).unwrap().unwrap(), "// by A");
        assert_eq!(machine.list("set-aside"), [""; 0]);
    }
}

#[test]
fn leaving_removes_the_work_only_when_the_file_holds_it() {
    let machine = Workspace::in_memory();
    let mut window = start(&machine, lesson());
    let old = window.start_as("Student A").rewrite("// early").hand_in();
    window.rewrite("// late").click("Working as").click("Leave this computer");
    window.click("Choose the file").pick(Answer::File(old)).see("does not hold all your work");
    window.click("Save the file");
    let new = window.saved_files().pop().unwrap();
    window.click("Choose the file").pick(Answer::File(new.clone())).see("Who is working?");
    assert_eq!([machine.list(""), machine.list(".lifelab")].concat(), [""; 0]);
    window
        .drop_file(&new.name, new.bytes)
        .click("Bring it in")
        .click("Go on working")
        .see("// late");
}

#[test]
fn the_name_is_in_view_on_every_screen_of_a_phone() {
    let machine = Workspace::in_memory();
    people::admit(&machine, "Student with a very long name indeed").unwrap();
    let modes = ["life", "defense", "toy"].map(|name| Route::Mode(name.into()));
    for route in [Route::Home, lesson(), Route::Teacher, Route::Versions].into_iter().chain(modes) {
        let mut window = Window::with(machine.clone(), route, Window::PHONE);
        let (name, home) =
            (window.assert_fits().rect("Working as Student"), window.rect("Settings"));
        assert!(name.width() > 60.0 && !name.intersects(home));
    }
}

#[test]
fn what_a_teacher_is_marking_stays_theirs() {
    let machine = Workspace::in_memory();
    let file = start(&Workspace::in_memory(), lesson()).start_as("Student A").hand_in();
    for person in ["Student B", "Student C"] {
        let mut window = start(&machine, Route::Teacher);
        if person == "Student C" {
            window.click("Go on as Student B");
        }
        window
            .see("Mark a class")
            .drop_file(&file.name, file.bytes.clone())
            .see("Student A: 0 / 16");
        let mut student = start(&machine, Route::Teacher);
        student.click("Someone else").start_as(person).see("Mark a class");
    }
}

#[test]
fn a_teachers_lesson_does_not_say_who_is_working() {
    let machine = Workspace::in_memory();
    people::admit(&machine, "Student A").unwrap();
    let lesson = HandIn::of_lesson(&crate::lesson::Garden::new().lesson()).to_json();
    let mut window = start(&machine, Route::Home);
    window.drop_file("garden.lifelab", lesson).click("Someone else").start_as("Student B");
    window.click("Bring it in").click("Go on working").see("Lesson: Garden");
    assert_eq!(machine.list("lessons"), [""; 0]);
}

#[test]
fn a_second_window_of_someone_who_has_left_asks_who_is_working() {
    let machine = Workspace::in_memory();
    let mut window = start(&machine, lesson());
    let file = window.start_as("Student A").rewrite("// by A").hand_in();
    people::remove(&machine, &HandIn::from_bytes(&file.bytes).unwrap()).unwrap();
    window.see("Who is working?").start_as("Student B").see("fn count_neighbours");
}

#[test]
fn an_export_that_is_dropped_on_the_home_screen_is_marked() {
    let file = start(&Workspace::in_memory(), lesson()).start_as("Student A").hand_in();
    let export = crate::classroom::marking::zipped(&[("a.lifelab", &file.bytes)]);
    start(&Workspace::in_memory(), Route::Home)
        .drop_file("export.zip", export)
        .see("Student A: 0 / 16");
}

#[test]
fn a_window_that_slept_while_the_next_person_began_does_not_become_theirs() {
    let machine = Workspace::in_memory();
    let mut window = start(&machine, lesson());
    let file = window.start_as("Student A").rewrite("// by A").hand_in();
    people::remove(&machine, &HandIn::from_bytes(&file.bytes).unwrap()).unwrap();
    people::admit(&machine, "Student B").unwrap();
    window.see("Who is working?");
    assert_eq!([machine.list(""), machine.list(".lifelab/history")].concat(), ["settings.json"]);
}

#[test]
fn leaving_stops_a_game_that_runs() {
    let machine = Workspace::in_memory();
    let mut window = start(&machine, lesson());
    window.start_as("Student A").rewrite("// by A").click("Home");
    let mut window = Window::with(machine.clone(), Route::Mode("defense".into()), Window::LAPTOP);
    window.click("Normal").click("Launch").pass(1.0);
    window.click("Working as").click("Leave this computer").click("Save the file");
    let file = window.see("Saved as").saved_files().pop().unwrap();
    window.pass(1.0).click("Choose the file").pick(Answer::File(file)).see("Who is working?");
}

#[test]
fn a_computer_that_somebody_else_works_on_asks_again() {
    let machine = Workspace::in_memory();
    people::admit(&machine, "Student A").unwrap();
    let mut window = start(&machine, Route::Home);
    window.click("This computer is my own").click("Go on as Student A");
    window.click("Working as").click("Someone else").click("Cancel").click("Go on as Student A");
    start(&machine, Route::Home).see("Working as Student A");
    window.click("Working as").click("Someone else").start_as("Student B");
    start(&machine, lesson()).see("Go on as Student B, or someone else?");
}

#[test]
fn a_wrong_file_in_place_of_a_hand_in_is_named_and_the_lesson_stays() {
    let mut window = start(&Workspace::in_memory(), lesson());
    window.start_as("Student A").click("Working as").click("Hand in, or").click("Bring in work");
    window.pick(Answer::File(PickedFile::new("essay.txt", "My essay")));
    window.see("essay.txt is not a hand-in").see("Code of ");
}
