//! Whoever sends too much gets a clear refusal, and the class goes on.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;

use lifelab::remote::api::Refusal;
use lifelab::remote::api::RefusalKind::{Invalid, NotFound, TooFrequent, TooLarge, UnknownCard};
use lifelab::remote::api::class::Identify;
use lifelab::remote::api::work::Save;
use lifelab::workspace::Workspace;
use serde_json::{Value, json};

use super::wire::{self, Reply};
use super::{School, refusal, save};
use crate::common::wait_until;

fn class() -> School {
    School::new(&["Greedy", "Ada"])
}

fn assert_goes_on(school: &School) {
    let home = Workspace::in_memory();
    home.write("bots/mine.rhai", "// mine").unwrap();
    save(&school.student(1), &home);
    assert_eq!(school.overview().tiles[1].work_revision, 1);
}

/// A save of the first student's that is announced with this length and stops after `sent`.
fn stalled(school: &School, length: usize, sent: usize) -> TcpStream {
    let head = wire::head_of("save", &school.cards[0]);
    let mut stream = wire::connect(&school.url());
    stream.write_all(format!("{head}Content-Length: {length}\r\n\r\n").as_bytes()).unwrap();
    stream.write_all(&vec![b' '; sent]).ok();
    stream
}

/// Whether the server has answered or hung up.
fn is_dealt_with(stream: &TcpStream) -> bool {
    stream.set_nonblocking(true).unwrap();
    let is_silent = stream.peek(&mut [0]).is_err_and(|it| it.kind() == ErrorKind::WouldBlock);
    stream.set_nonblocking(false).unwrap();
    !is_silent
}

#[test]
fn the_refusal_of_a_large_message_reaches_a_client_that_first_sends_all_of_it() {
    let (school, large) = (class(), " ".repeat(17 << 20));
    let (url, card) = (&school.url(), &school.cards[0]);
    let kind = |route, secret: &str| wire::post(url, route, secret, "", &large).refusal().kind;
    assert_eq!(
        [kind("save", card), kind("save", "wrong"), kind("later", card)],
        [TooLarge, UnknownCard, NotFound]
    );
    for route in ["identify", "save"] {
        let head = wire::head_of(route, card) + "Transfer-Encoding: chunked\r\n\r\n";
        let chunked = format!("{head}{:x}\r\n{large}\r\n0\r\n\r\n", large.len());
        assert!(
            wire::exchange(wire::connect(url), chunked).refusal().message.contains("larger than")
        );
    }
    assert_eq!(
        wire::get(url, "/", &format!("Cookie: {}\r\n", &large[..30_000].replace(' ', "a"))).status,
        200
    );
    assert_eq!(wire::exchange(wire::connect(url), "\0 nonsense\r\n\r\n").status, 400);
    assert_goes_on(&school);
}

#[test]
fn too_many_calls_are_refused_for_their_sender_alone_and_only_for_a_while() {
    let school = class();
    let refused = (0..100_000).map(|_| school.student(0).wait(&Identify {})).find(Result::is_err);
    assert_eq!(refusal(refused.unwrap()), TooFrequent);
    assert_goes_on(&school);
    wait_until("the next turn", || school.student(0).wait(&Identify {}).is_ok());
}

#[test]
fn guesses_are_slowed_while_a_right_card_from_the_same_address_gets_in() {
    let (school, start) = (class(), std::time::Instant::now());
    let guess = |number| {
        let mut stream = wire::connect(&school.url());
        stream
            .write_all((wire::head_of("identify", &format!("guess{number}")) + "\r\n").as_bytes())
            .unwrap();
        stream
    };
    let guesses: Vec<_> = (0..60).map(guess).collect();
    assert_goes_on(&school);
    assert!(guesses.iter().all(|it| Reply::read(it).refusal().kind == UnknownCard));
    // A busy machine only makes it slower.
    assert!(start.elapsed().as_millis() > 900);
}

#[test]
fn idle_connections_and_slow_senders_give_way() {
    let school = class();
    let mut idle: Vec<_> = (0..1_030).map(|_| wire::connect(&school.url())).collect();
    wait_until("the oldest to be closed", || is_dealt_with(&idle[0]));
    assert_eq!(idle[0].read(&mut [0]).unwrap_or(0), 0);
    let slow: Vec<_> = (0..70).map(|_| stalled(&school, 100, 10)).collect();
    wait_until("all but 64 to be closed", || {
        slow.iter().filter(|it| is_dealt_with(it)).count() >= 6
    });
    assert_goes_on(&school);
    assert!(school.student(0).wait(&Identify {}).is_ok());
}

#[test]
fn one_student_cannot_fill_the_memory_with_messages_that_never_end() {
    let school = class();
    let large = [(); 3].map(|()| stalled(&school, 16 << 20, 15 << 20));
    wait_until("a refusal", || large.iter().any(is_dealt_with));
    let refused = large.iter().find(|it| is_dealt_with(it)).unwrap();
    assert_eq!(Reply::read(refused).refusal().kind, TooFrequent);
    assert_goes_on(&school);
}

fn send(school: &School, mut work: Value) -> Result<(), Refusal> {
    work["name"] = "".into();
    work.as_object_mut().unwrap().entry("files").or_insert(json!({}));
    let body = json!({ "since": 0, "work": work }).to_string();
    let reply = wire::post(&school.url(), "save", &school.cards[0], "", body);
    if reply.status == 200 { Ok(()) } else { Err(reply.refusal()) }
}

/// An object with so many fields, whose names end in a number.
fn many(count: usize, start: &str, value: Value) -> Value {
    (0..count).map(|number| (format!("{start}{number}"), value.clone())).collect()
}

#[test]
fn saves_that_would_cost_too_much_or_that_no_device_could_fetch_are_refused_whole() {
    let school = class();
    send(&school, json!({ "files": { "patterns/a": "", "patterns/b/c": "" } })).unwrap();
    let file = |path: &str| json!({ "files": { path: "", "patterns/harmless": "" } });
    let memory = json!({ "version": 1, "remembered": many(2_001, "", 1.into()) }).to_string();
    for (work, kind, expected) in [
        (file("patterns/a/b"), Invalid, "patterns/a is the name of a file and of a folder"),
        (file("patterns/b"), Invalid, "patterns/b is the name of a file and of a folder"),
        (
            json!({ "files": { "lessons/x/a": "", "lessons/x/a/b": "" } }),
            Invalid,
            "and of a folder",
        ),
        (file("patterns/CON.rle"), Invalid, "Not every computer"),
        (file("patterns/a:b"), Invalid, "Not every computer"),
        (file(&format!("patterns/{}", "é".repeat(128))), Invalid, "Not every computer"),
        (file("patterns/../../up"), Invalid, "does not belong"),
        (file(".lifelab/membership.json"), Invalid, "does not belong"),
        (json!({ "ancestry": { "bots/../../up": {} } }), Invalid, "Not every computer"),
        (
            json!({ "ancestry": { "bots/a": { "heads": many(101, "", "".into()) } } }),
            Invalid,
            "more entries or versions",
        ),
        (
            json!({ "ancestry": { "bots/a": { "past": vec![""; 250_001] } } }),
            TooLarge,
            "more entries",
        ),
        (
            json!({ "progress": { "x": { "steps": many(700, "", json!({})) } } }),
            Invalid,
            "more entries or versions",
        ),
        (json!({ "files": { "memory/x.json": memory } }), Invalid, "more entries or versions"),
        (
            json!({ "files": { "x/journal.json": "{},".repeat(30_000) } }),
            Invalid,
            "more entries or versions",
        ),
        (
            json!({ "files": many(5_001, "lessons/x/", "".into()) }),
            TooLarge,
            "at most 16 MB and 5000 files",
        ),
    ] {
        let cannot_be_named = cfg!(windows) && expected == "Not every computer";
        let Refusal { kind: given, message } = send(&school, work).expect_err(expected);
        assert!(
            given == kind && (cannot_be_named || message.contains(expected)),
            "{expected}: {message}"
        );
    }
    let stored = school.student(0).wait(&Save::default()).unwrap();
    assert_eq!((stored.revision, stored.work.files.len()), (1, 2));
    assert_goes_on(&school);
}

#[test]
fn a_folder_can_take_the_name_of_a_deleted_file() {
    let (school, home) = (class(), Workspace::in_memory());
    home.write("patterns/a", "file").unwrap();
    home.write("patterns/other", "").unwrap();
    save(&school.student(0), &home);
    home.remove("patterns/a").unwrap();
    save(&school.student(0), &home);
    send(&school, json!({ "files": { "patterns/a/b": "in a folder" } })).unwrap();
}
