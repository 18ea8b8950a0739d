//! What is sent, what is not, and where a key may go.

use lifelab::assistant::{Machine, Question, check_url};
use lifelab::base::{Diagnostic, Source};
use lifelab::classroom::ClassSettings;
use lifelab::classroom::lessons;
use lifelab::lesson::{Journal, Lesson, Level, MAIN_LESSON, Report, Work};
use lifelab::workspace::{Settings, Workspace};
use serde_json::json;

use super::mock::Mock;
use super::{Asking, FILE, KEY, machine, set_class};
use crate::common::Desk;

#[test]
fn nothing_is_sent_until_it_is_on_and_the_step_allows_it() {
    let (desk, mock) = (Desk::new(), Mock::new());
    desk.run(&["ask", "6", "Why?"]).exits(2).says("The assistant is off").says("Hint: ");
    Asking::at(&desk, &mock.url, " ").end().exits(2).says("Write your question");
    Asking::at(&desk, &mock.url, &"?".repeat(2001)).end().exits(2).says("at most 2000");
    for (class, message) in [
        (json!({ "level": "off" }), "off for this step"),
        (json!({ "level": "propose", "steps": { "6": "off" } }), "off for this step"),
        (json!({ "level": "of" }), "class.json"),
        (json!({ "key": KEY }), "unknown field `key`"),
    ] {
        set_class(&desk, class);
        let ran = Asking::at(&desk, &mock.url, "Why?").end().exits(2).says(message);
        assert!(!ran.err.contains(KEY));
    }
    assert!(!mock.is_called());
}

#[test]
fn the_context_is_sent_as_shown_without_name_path_or_key() {
    let (desk, mock) = (Desk::new(), Mock::new());
    let folder = desk.path("work").display().to_string();
    desk.write("work/settings.json", r#"{"version": 1, "name": "Qüxa Zzyzx"}"#);
    let code = format!(
        "// by QÜXA zzyzx, in {folder}/x\nfn move_enemy(enemy, core) {{ enemy.x += stride; }}"
    );
    desk.write(&format!("work/{FILE}"), code);
    let question = format!("I am Qüxa. Why does C:\\Users\\qz\\a.rhai fail? {KEY}");
    let asking = Asking::at(&desk, &mock.url, &question);
    let variables =
        [("LIFELAB_AI_URL", &*mock.url), ("LIFELAB_AI_KEY", KEY), ("LIFELAB_AI_MODEL", "small")];
    let call = mock.call();
    let shown = Asking::start(&desk, &[&question, "--dry-run"], &variables).end().exits(0);
    assert_eq!(shown.json(), call.body);
    assert!(call.head.starts_with("post /v1/chat/completions "), "{}", call.head);
    assert!(call.head.contains(&format!("authorization: bearer {KEY}\r\n")));
    assert_eq!((&call.body["model"], &call.body["stream"]), (&json!("small"), &json!(true)));

    let (said, lesson) = (call.said(), Lesson::load(&Workspace::in_memory(), MAIN_LESSON).unwrap());
    let task = lesson.find("6").unwrap().task.trim();
    for wanted in [
        task,
        "enemy.x += stride",
        "This check fails",
        "`stride`",
        "game.is_alive(x, y)",
        "Rhai is not",
        "I am [name]",
    ] {
        assert!(said.contains(wanted), "no {wanted} in {said}");
    }
    for private in ["qüxa", "zzyzx", "tëst", "users", "cell-defense/", KEY] {
        assert!(!said.to_lowercase().contains(private), "{private} in {said}");
    }

    call.answer(&format!("Your key is {KEY}."));
    asking.end().exits(0).says("Your key is ***.");
    desk.run(&["hand-in", "-o", "out.lifelab"]).exits(0);
    let hand_in = desk.read("out.lifelab");
    assert!(hand_in.contains("Your key is") && !hand_in.contains(KEY));

    let asking = Asking::at(&desk, &mock.url, "And then?");
    let call = mock.call();
    assert!(call.said().contains("Your key is ***.") && !call.said().contains("Qüxa"));
    call.answer("Go on.");
    asking.end().exits(0);
    assert!(!mock.is_called());
}

#[test]
fn no_line_of_a_reference_is_sent_even_if_the_error_is_there() {
    let workspace = &Workspace::in_memory();
    let lesson = &Lesson::load(workspace, MAIN_LESSON).unwrap();
    lessons::prepare(workspace, lesson).unwrap();
    let (work, mock) = (&Work::load(workspace, lesson), Mock::new());
    let server = machine(&mock.url).server(&ClassSettings::default(), &Settings::default());
    let server = server.unwrap();
    let mut report: Report = lesson.job(lesson.find("6").unwrap(), work).run();
    for step in &lesson.steps {
        let is_telling = |line: &&str| {
            line.len() > 30 && !step.starter.contains(line) && !step.task.contains(line)
        };
        for line in step.reference.text.lines().map(str::trim).filter(is_telling) {
            let problem =
                Diagnostic::at(&Source::new(&step.reference.name, line), 1, 1, "It broke.".into());
            report.checks[0].failure = Some(problem.into());
            let (report, journal, level) = (&report, &Journal::default(), Level::Propose);
            let question = Question {
                text: "?",
                level,
                lesson,
                step,
                work,
                report,
                journal,
                name: "",
                workspace,
            };
            let messages = question.request(&server).unwrap().messages;
            let said: String = messages.into_iter().map(|message| message.content).collect();
            assert!(said.contains("It broke.") && !said.contains(line), "{line} in {said}");
        }
    }
}

#[test]
fn a_class_file_cannot_have_the_users_key_sent_elsewhere() {
    let (desk, own, other) = (Desk::new(), Mock::new(), Mock::new());
    let keys = Workspace::on_disk(desk.path("config/lifelab"));
    Machine { keys, ..Machine::default() }.save_key(&own.url, "typed-in-the-app").unwrap();
    desk.write("work/settings.json", json!({ "version": 1, "assistant_url": own.url }).to_string());
    let head_at = |mock: &Mock, variables: &[(&str, &str)]| {
        let asking = Asking::start(&desk, &["Why?"], variables);
        let call = mock.call();
        let head = call.head.clone();
        call.answer("Because.");
        asking.end().exits(0);
        head
    };
    // Only there does the variable move the folder for settings.
    if cfg!(target_os = "linux") {
        assert!(head_at(&own, &[]).contains("bearer typed-in-the-app"));
    }
    set_class(&desk, json!({ "url": other.url }));
    assert!(!head_at(&other, &[("LIFELAB_AI_KEY", KEY)]).contains("authorization"));
    assert!(head_at(&own, &[("LIFELAB_AI_URL", &own.url), ("LIFELAB_AI_KEY", KEY)]).contains(KEY));
    assert!(!other.is_called());
}

#[test]
fn an_import_cannot_name_a_server() {
    let (desk, mock) = (Desk::new(), Mock::new());
    let class = json!({ "version": 1, "assistant": { "url": mock.url } });
    let settings = json!({ "version": 1, "assistant_url": mock.url });
    for (file, content) in [("class.json", class), ("settings.json", settings)] {
        let hand_in = json!({ "version": 1, "name": "A", "files": { file: content.to_string() } });
        desk.write("a.lifelab", hand_in.to_string());
        desk.run(&["import", "a.lifelab"]).exits(2);
        desk.run(&["ask", "6", "Why?"]).exits(2).says("The assistant is off");
    }
}

#[test]
fn an_address_holds_no_secret() {
    for url in [
        "localhost/v1",
        "ftp://a/v1",
        "http://",
        "http:///v1",
        "http://a:b@c/v1",
        "http://a/v1?key=b",
        "http://a\\b",
    ] {
        assert!(check_url(url).is_err(), "{url}");
    }
    for url in ["http://[::1]:8080/v1/", " https://ai.example/api/v1"] {
        assert_eq!(check_url(url), Ok(()));
    }
}
