//! The assistant's tab, and its settings.

use egui::Key;
use lifelab::assistant::SharedAssistant;
use lifelab::classroom::{HandIn, Membership};
use lifelab::lesson::{Decision, Journal, MAIN_LESSON};
use lifelab::ui::Start;
use lifelab::workspace::Workspace;

use super::{Window, bench, calm, route, step};
use crate::assistant::mock::{Mock, STREAM, event, response};
use crate::assistant::{RIGHT, fenced, machine};
use crate::server::School;

fn asking(mock: &Mock, level: &str, size: egui::Vec2) -> Window {
    let workspace = calm(Workspace::in_memory());
    let class = format!(r#"{{"version": 1, "assistant": {{"level": "{level}"}}}}"#);
    workspace.write("class.json", &class).unwrap();
    let start = Start { route: route("6"), machine: machine(&mock.url), ..Window::start() };
    let mut window = Window::started(workspace, start, size);
    window.choose("Assistant");
    window
}

fn journal(window: &Window) -> Journal {
    Journal::load(&window.workspace, MAIN_LESSON).unwrap()
}

#[test]
fn it_is_turned_on_in_the_settings_and_its_key_stays_out_of_the_workspace() {
    let mock = Mock::new();
    let mut window = bench("6", &[]);
    window.see("Hints");
    window.lacks("Assistant");
    window.choose("Settings").focus("Address of the server").type_text(&mock.url);
    window.focus("Key, if").type_text("typed-in-the-app").focus("Turn on").key(Key::Enter);
    window.see("The assistant is on").key(Key::Escape).see_no("Address of the server");
    window.click("Assistant").see("Failed: ").focus("Your question").type_text("Why?");
    window.choose("Ask");
    let call = mock.call();
    assert!(call.head.contains("bearer typed-in-the-app"));
    call.answer("Look at the gap.");
    window.see("Read the whole journal");
    let hand_in = HandIn::collect(&window.workspace, "A").unwrap().0.to_json();
    assert!(hand_in.contains("Look at the gap.") && !hand_in.contains("typed-in-the-app"));
    assert!(!window.workspace.read("settings.json").unwrap().unwrap().contains("typed-in"));
}

#[test]
fn an_answer_streams_can_be_stopped_and_a_fault_brings_the_hint() {
    let mock = Mock::new();
    let mut window = asking(&mock, "explain", Window::PHONE);
    window
        .focus("Your question")
        .type_text("Why?")
        .choose("See what is sent")
        .see("My question: Why?");
    assert!(!mock.is_called());
    window.key(Key::Escape).choose("Ask");
    let mut call = mock.call();
    call.send(format!("{STREAM}{}", event("Look at the gap.\n```\nsecret\n")));
    window.see("Code withheld").click("Stop").see("Cancelled.");
    assert!(!window.shows("secret"));
    window.choose("Ask");
    mock.call().reply(response("500 Oops", ""));
    window.see("error 500").see("The written hint").assert_fits();
    assert_eq!(journal(&window).entries.len(), 2);
}

#[test]
fn a_change_is_accepted_with_a_reason_and_undone() {
    let (mock, six) = (Mock::new(), step("6"));
    let mut window = asking(&mock, "propose", egui::vec2(1366.0, 1400.0));
    window.focus("Your question").type_text("Mend it.").choose("Ask");
    mock.call().answer(&fenced(RIGHT));
    window.see("Mends: ").file_says(&six.file, &six.starter);
    window.focus("Your reason").type_text("All pass.").choose("Accept").file_says(&six.file, RIGHT);
    window.see("Step passed!").choose("Undo the change").file_says(&six.file, &six.starter);
    let change = journal(&window).entries.remove(0).change.unwrap();
    assert_eq!((change.decision, change.reason.as_str()), (Decision::Undone, "All pass."));
}

#[test]
fn a_step_without_the_assistant_takes_no_question() {
    let mut window = asking(&Mock::new(), "off", Window::LAPTOP);
    window.see("off for this step").lacks("Your question");
}

#[test]
fn a_question_is_in_the_journal_before_its_answer_comes() {
    let mock = Mock::new();
    let mut window = asking(&mock, "explain", Window::LAPTOP);
    window.focus("Your question").type_text("Why?").choose("Ask");
    let call = mock.call();
    let mut reloaded = Window::with(window.workspace.clone(), super::route("6"), Window::LAPTOP);
    reloaded.click("Assistant").see("Why?").see("closed before the answer came");
    window.frames(2).lacks("closed before");
    call.answer("Look at the gap.");
    window.see("Ask").until("the answer", |it| !journal(it).entries[0].is_waiting);
    let entries = journal(&window).entries;
    assert_eq!((entries.len(), entries[0].answer.as_str()), (1, "Look at the gap."));
}

#[test]
fn a_student_whose_class_server_offers_it_has_it_with_no_set_up() {
    let (mock, school, workspace) =
        (Mock::new(), School::new(&["Ada"]), calm(Workspace::in_memory()));
    let mut assistant = SharedAssistant::new(&mock.url, "", "the-schools-key").unwrap();
    assistant.quota = 1;
    school.server.share_assistant(Some(&assistant)).unwrap();
    let card = school.cards[0].clone();
    Membership { url: school.url(), card, class: "7b".into() }.save(&workspace).unwrap();
    let mut window = Window::with(workspace, route("6"), Window::LAPTOP);
    window.see("Assistant").click("Assistant").see("Failed: ");
    window.focus("Your question").type_text("Why?").key(Key::Enter);
    mock.call_while(|| _ = window.frames(1)).answer("Look at the gap.");
    window.see("Read the whole journal").focus("Your question").type_text("And?").key(Key::Enter);
    window.see("used up your questions").see("The written hint");
    window.click("Settings").see("Your class's server offers the assistant");
    window.lacks("Key, if the server wants one");
}
