//! "Start a class", the door, and ending it.

use std::io::Read;
use std::net::TcpListener;
use std::path::Path;
use std::sync::Arc;

use egui::{ViewportCommand, ViewportEvent, ViewportId};
use lifelab::classroom::HandIn;
use lifelab::live::class::HostOptions;
use lifelab::remote::Client;
use lifelab::remote::api::class::Identify;
use lifelab::remote::api::door::Admission;
use lifelab::remote::api::work::Save;
use lifelab::server::store::Store;
use lifelab::ui::{Route, Start};
use lifelab::workspace::Workspace;

use super::{answer_to, knock, let_in, signed_in};
use crate::server::{School, save};
use crate::ui::window::Window;

fn window(data: &Path, listen: &str) -> Window {
    let hosting = Some(HostOptions { data: data.into(), listen: Some(listen.into()) });
    Window::started(Workspace::in_memory(), Start { hosting, ..Window::start() }, Window::LAPTOP)
}

/// Reads the address off the projector.
fn visitor(window: &mut Window) -> Client {
    let texts = window.see("QR code").texts();
    let address = texts.iter().find(|text| text.starts_with("127.0.0.1:")).unwrap();
    Client::new(&format!("http://{address}"), "", Arc::new(|| {}))
}

fn name_of(student: &Client) -> String {
    student.wait(&Identify {}).unwrap().student.unwrap()
}

fn close(window: &mut Window) -> bool {
    let viewport = window.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
    viewport.events.push(ViewportEvent::Close);
    !window.frames(1).commands().contains(&ViewportCommand::CancelClose)
}

#[test]
fn a_class_of_28_gets_in_with_two_clicks_and_next_week_with_three() {
    let data = tempfile::tempdir().unwrap();
    let names: Vec<String> = (1..=28).map(|number| format!("Student {number}")).collect();
    let mut window = window(data.path(), "127.0.0.1:0");
    window.see("Start a class");
    assert!(!data.path().join(Store::FILE).exists());
    let anybody = visitor(window.click("Start a class"));
    let tickets: Vec<_> = names.iter().map(|name| knock(&anybody, name)).collect();
    window.see("Waiting: 28.").see("No. 28");
    assert!(!window.shows("Student 1"), "the projector shows a name");
    window.click("Let in 28 new students");
    let last = let_in(&mut window, &anybody, &tickets[27]);

    // It serves on while the teacher is elsewhere, and does not close unasked.
    window.click("To the teacher's view").click("Home").see("Back to the class");
    let work = Workspace::in_memory();
    work.write("cell-defense/helpers.rhai", "// week 1").unwrap();
    save(&last, &work);
    assert!(!close(&mut window));
    window.see("1 student is still online").click("Save the hand-ins");
    let mut zip =
        zip::ZipArchive::new(std::io::Cursor::new(window.saved_files().remove(0).bytes)).unwrap();
    let mut bytes = Vec::new();
    zip.by_name("Student-28.lifelab").unwrap().read_to_end(&mut bytes).unwrap();
    let hand_in = HandIn::from_bytes(&bytes).unwrap();
    assert_eq!(hand_in.text("cell-defense/helpers.rhai").unwrap(), "// week 1");
    window.click("End the class").see("28 students");
    assert!(close(&mut window));

    let anybody = visitor(window.click("Home").click("Start a class"));
    let tickets: Vec<_> = names.iter().map(|name| knock(&anybody, &name.to_lowercase())).collect();
    window.see("Waiting: 28.").lacks("new students");
    // The second click of a double one lands on "Let in", before the names have been read.
    let point = window.rect("Show the names to let them in").left_center() + egui::vec2(20.0, 0.0);
    window.click_at(point).click_at(point).see("student 28 → Student 28");
    assert!(window.rect("Let in 28 students").contains(point));
    window.click("Let in 28 students");
    let last = let_in(&mut window, &anybody, &tickets[27]);
    let kept = last.wait(&Save::default()).unwrap().work;
    assert_eq!(kept.text("cell-defense/helpers.rhai").unwrap(), "// week 1");
}

#[test]
fn among_several_classes_the_teacher_chooses_and_a_taken_port_is_passed_over() {
    let (data, taken) = (tempfile::tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let store = Store::open(data.path()).unwrap();
    for name in ["7b", "8c"] {
        store.add_class(name, &[]).unwrap();
    }
    let mut window = window(data.path(), &taken.local_addr().unwrap().to_string());
    window.click("For teachers").click("Start a class").see("Classes on this computer");
    window.click("Add a class").type_text("7B").click("Save").see("There is a class called 7B");
    window.type_text("2").click("Save").click("Rename 7B2").type_text("3").click("Save");
    window.click("Remove 7b").click("Remove for good").see_no("Start 7b");
    let names: Vec<_> = store.classes().unwrap().into_iter().map(|class| class.name).collect();
    assert_eq!(names, ["7B23", "8c"]);
    let anybody = visitor(window.click("Start 8c"));
    assert!(!anybody.url().ends_with(&taken.local_addr().unwrap().to_string()));
    assert_eq!(knock(&anybody, "Mia").class, "8c");
    window.see("Only this computer can reach").click("Another class").see("Start 7B23");
    assert_eq!(window.route(), &Route::Teach(None));
}

#[test]
fn a_name_in_doubt_is_never_let_in_with_the_others() {
    let school = School::new(&["Mia", "Jonas Berg", "Ada"]);
    name_of(&school.student(0));
    let (mut window, anybody) = (signed_in(&school, Window::PHONE), school.client(""));
    window.click("Let students in").see("QR code").assert_fits().click("To the teacher's view");
    let [mia, jonas, ada, other_ada, tom] =
        ["mia", "Jonsa Berg", "Ada", "Ada", "Tom"].map(|name| knock(&anybody, name));
    window.click("5 are waiting").see("here already").see("Two claim this name").assert_fits();
    window.click("Let in 1 student");
    assert_eq!(name_of(&let_in(&mut window, &anybody, &tom)), "Tom");
    for ticket in [&mia, &jonas, &ada, &other_ada] {
        assert_eq!(answer_to(&anybody, ticket), Admission::Waiting);
    }
    window.click("New student: mia 2").click("Let in as Jonas Berg");
    assert_eq!(name_of(&let_in(&mut window, &anybody, &mia)), "mia 2");
    assert_eq!(name_of(&let_in(&mut window, &anybody, &jonas)), "Jonas Berg");
    // One Ada is in, though her device has not called yet. The other is still in doubt.
    window.click("Let in as Ada").see("Here already: let in as Ada").click("Turn away");
    window.until("the refusal", |_| answer_to(&anybody, &ada) == Admission::TurnedAway);
    assert_eq!(name_of(&let_in(&mut window, &anybody, &other_ada)), "Ada");
}

#[test]
fn the_teachers_own_assistant_is_shared_only_on_their_word() {
    let (data, mock) = (tempfile::tempdir().unwrap(), crate::assistant::mock::Mock::new());
    let hosting =
        Some(HostOptions { data: data.path().into(), listen: Some("127.0.0.1:0".into()) });
    let start = Start { hosting, machine: crate::assistant::machine(&mock.url), ..Window::start() };
    let mut window = Window::started(Workspace::in_memory(), start, Window::LAPTOP);
    window.click("Start a class").click("To the teacher's view").click("Class settings");
    let stored = || std::fs::read_to_string(data.path().join("assistant.json")).ok();
    window.see("with your key");
    assert_eq!(stored(), None);
    window.click("Share my assistant").see("at most 50 a student a day");
    assert!(stored().unwrap().contains(crate::assistant::KEY));
    window.click("Stop sharing my assistant").see("with your key");
    assert_eq!(stored(), None);
}
