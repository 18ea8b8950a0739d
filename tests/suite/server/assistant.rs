//! The assistant through the server, against a mock on loopback.

use lifelab::assistant::{Inquiry, Machine, SharedAssistant};
use lifelab::classroom::{ClassSettings, Membership};
use lifelab::lesson::Level;
use lifelab::remote::api::class::{NewsFeed, SetSettings};
use lifelab::remote::api::{QUESTION, RefusalKind};
use lifelab::server::store::Store;
use serde_json::json;

use super::process::Process;
use super::{School, value_of, wire};
use crate::assistant::mock::{DONE, Mock, STREAM, event, response};
use crate::assistant::{Asking, KEY, end_of, inquire_with};
use crate::common::{Desk, wait_until};

fn offering(mock: &Mock, quota: u32) -> School {
    let school = School::new(&["Ada", "Bo"]);
    let mut assistant = SharedAssistant::new(&mock.url, "schools-model", KEY).unwrap();
    assistant.quota = quota;
    school.server.share_assistant(Some(&assistant)).unwrap();
    school
}

fn ask(school: &School, place: usize) -> Inquiry {
    let card = school.cards[place].clone();
    let membership = Membership { url: school.url(), card, class: "7b".into() };
    inquire_with(&Machine::default().with_relay(&membership), Level::Propose, "// mine")
}

fn fault_of(mut inquiry: Inquiry) -> String {
    end_of(&mut inquiry).fault.unwrap()
}

#[test]
fn an_answer_streams_through_and_the_key_goes_only_to_the_model() {
    let mock = Mock::new();
    let school = offering(&mock, 9);
    let mut inquiry = ask(&school, 0);
    let mut call = mock.call();
    assert!(call.head.contains(&format!("bearer {KEY}")) && !call.head.contains(&school.cards[0]));
    assert!(call.body["model"] == "schools-model" && call.said().contains("// mine"));
    call.send(format!("{STREAM}{}", event(&format!("The key is {}", &KEY[..9]))));
    wait_until("the first words", || inquiry.so_far().answer == "The key ");
    call.reply(format!("{}{DONE}", event(&format!("{}. Done.", &KEY[9..]))));
    assert_eq!(end_of(&mut inquiry).answer, "The key is ***. Done.");
}

#[test]
fn only_the_messages_are_the_students_to_choose_and_no_setting_moves_the_key() {
    let (mock, elsewhere) = (Mock::new(), Mock::new());
    let (school, mut settings) = (offering(&mock, 9), ClassSettings::default());
    (settings.assistant.url, settings.assistant.model) = (elsewhere.url.clone(), "dear".into());
    school.teacher().wait(&SetSettings { settings }).unwrap();
    let messages = json!([{ "role": "user", "content": "Why?" }]);
    let body = json!({ "messages": messages, "model": "dear", "n": 99, "url": elsewhere.url });
    assert_eq!(
        wire::post(&school.url(), QUESTION, &school.cards[0], "", body.to_string()).status,
        200
    );
    assert_eq!(
        mock.call().body,
        json!({ "messages": messages, "model": "schools-model", "stream": true })
    );

    let inquiry = ask(&school, 1);
    mock.call().reply(response(&format!("307 Moved\r\nLocation: {}", elsewhere.url), ""));
    assert!(fault_of(inquiry).contains("points to another address") && !elsewhere.is_called());
}

#[test]
fn the_models_errors_come_without_its_words_and_cost_no_question() {
    let mock = Mock::new();
    let school = offering(&mock, 1);
    let quoting = json!({ "error": { "message": format!("Bad key {}…", &KEY[..12]) } }).to_string();
    for (status, expected) in
        [("401 No", "wants a key"), ("500 No", "error 500"), ("400 No", "error 400")]
    {
        let inquiry = ask(&school, 0);
        mock.call().reply(response(&format!("{status}\r\nConnection: close"), &quoting));
        let fault = fault_of(inquiry);
        assert!(fault.contains(expected) && !fault.contains("sk-"), "{fault}");
    }
    let expected = "You have used up your questions to the assistant (1 a day). You can ask again in 24 hours.";
    assert_eq!(fault_of(ask(&school, 0)), expected);
    assert!(!mock.is_called());

    school.database().execute("UPDATE questions SET begun_at = begun_at - 86400000", []).unwrap();
    for place in [1, 0] {
        let mut inquiry = ask(&school, place);
        mock.call().answer("Yes.");
        assert_eq!(end_of(&mut inquiry).answer, "Yes.");
    }
}

#[test]
fn the_server_holds_to_the_classs_off_and_to_two_questions_at_a_time() {
    let mock = Mock::new();
    let (school, mut settings) = (offering(&mock, 9), ClassSettings::default());
    let _open = [(); 2].map(|()| (ask(&school, 0), mock.call()));
    assert!(fault_of(ask(&school, 0)).contains("Wait for the answer"));
    settings.assistant.level = Level::Off;
    school.teacher().wait(&SetSettings { settings }).unwrap();
    assert_eq!(fault_of(ask(&school, 1)), "Your teacher has turned the assistant off.");

    std::fs::write(
        school.data.path().join("assistant.json"),
        format!("{{\"version\": 1, \"quota\": \"{KEY}\"}}"),
    )
    .unwrap();
    let damaged = wire::post(&school.url(), QUESTION, &school.cards[1], "", r#"{"messages": []}"#);
    assert!(damaged.refusal().kind == RefusalKind::Storage && !damaged.text().contains(KEY));
    school.server.share_assistant(None).unwrap();
    assert!(!value_of(&school.student(0), NewsFeed {}).has_assistant && !mock.is_called());
}

#[test]
fn a_command_sets_it_and_a_student_who_has_joined_asks_with_no_set_up() {
    let (desk, mock, other) = (Desk::new(), Mock::new(), Mock::new());
    let store = Store::open(&desk.path("data")).unwrap();
    let card = store.add_class("7b", &["Ada".into()]).unwrap().2.remove(0).card;
    let server = Process::start(&desk, &[]);
    desk.run(&["join", &server.url, "--card", &card]).exits(0);
    desk.run(&["class", "assistant", "--quota", "3"]).exits(2).says("offers no assistant");
    let set = ["class", "assistant", "--url", &mock.url, "--key-file", "-", "--model", "small"];
    let ran =
        desk.run_with_input(&set, format!("{KEY}\r\n").as_bytes()).exits(0).says("at most 50");
    assert!(!format!("{ran:?}").contains(KEY));
    #[cfg(unix)]
    for file in ["data/assistant.json", "data/classes.sqlite", "data/classes.sqlite-wal"] {
        assert_eq!(
            std::os::unix::fs::MetadataExt::mode(&desk.path(file).metadata().unwrap()) & 0o777,
            0o600
        );
    }

    let asked = |mock: &Mock| {
        let (asking, call) = (Asking::start(&desk, &["Why?"], &[]), mock.call());
        let head = call.head.clone();
        call.answer("Look at the gap.");
        asking.end().exits(0).says("Look at the gap.");
        head
    };
    assert!(asked(&mock).contains(KEY));
    desk.run(&["sync"]).exits(0);
    desk.run(&["class", "export", "7b"]).exits(0);
    let exported = desk.read("class-7b/Ada.lifelab");
    assert!(
        exported.contains("Look at the gap.")
            && !exported.contains(KEY)
            && !exported.contains(&card)
    );

    desk.run(&["class", "assistant", "--url", &other.url]).exits(0);
    assert!(!asked(&other).contains("authorization"));
    desk.run(&["class", "assistant", "--off"]).exits(0);
    assert!(!desk.path("data/assistant.json").exists());
}

#[test]
fn the_variables_of_serve_name_one_too() {
    let (desk, mock) = (Desk::new(), Mock::new());
    let store = Store::open(&desk.path("data")).unwrap();
    let card = store.add_class("7b", &["Ada".into()]).unwrap().2.remove(0).card;
    let variables = [("LIFELAB_AI_URL", &*mock.url), ("LIFELAB_AI_KEY", KEY)];
    let server = Process::start_with(&desk, &["--quota", "1"], &variables);
    let ask = || wire::post(&server.url, QUESTION, &card, "", r#"{"messages": []}"#);
    assert!(ask().status == 200 && mock.call().head.contains(KEY));
    assert!(ask().refusal().message.contains("used up"));
}
