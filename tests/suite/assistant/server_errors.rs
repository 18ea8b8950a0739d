//! Whatever the server does, the student gets a plain message and the written hint.

use lifelab::lesson::{Lesson, Level, MAIN_LESSON};
use lifelab::workspace::Workspace;

use super::mock::{DONE, Mock, STREAM, event, response};
use super::{Asking, JOURNAL, KEY, end_of, inquire};
use crate::common::{Desk, Ran, wait_until};

#[track_caller]
fn assert_fault(ran: Ran, desk: &Desk, message: &str) {
    let lesson = Lesson::load(&Workspace::in_memory(), MAIN_LESSON).unwrap();
    let ran = ran.exits(1).says(message).says(&lesson.find("6").unwrap().hints[0].text);
    let journal = desk.read(JOURNAL);
    assert!(journal.contains(message), "{journal}");
    assert!(!format!("{ran:?}{journal}").contains(KEY));
}

#[test]
fn each_bad_reply_gets_its_message() {
    let error = format!(r#"{{"error": {{"message": "bad\u001b {KEY}"}}}}"#);
    let chunked = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nff\r\ndata: {";
    let too_long = r#"data: {"choices": [{"delta": {}, "finish_reason": "length"}]}"#;
    let cases = [
        (response("401 No", &error), "wants a key"),
        (response("429 Busy\r\nRetry-After: 17", ""), "Try again in 17 seconds"),
        (
            response("429 Busy\r\nRetry-After: Fri, 01 Jan 2100 00:00:00 GMT", ""),
            "is busy. Try again later",
        ),
        (response("500 Oops", &error), "(error 500). Try again later. It says: bad ***"),
        (response("404 No", "<html>"), "usually ends in /v1"),
        (format!("{STREAM}{}", event("Look at")), "broke off"),
        (format!("{STREAM}{}{too_long}", event("Look at")), "broke off"),
        (chunked.to_owned(), "broke off"),
        (format!("{STREAM}data: {error}\n\n"), "failed while it answered"),
        (format!("{STREAM}{}{DONE}", event(" \n")), "was empty"),
        (response("200 OK", ""), "was empty"),
        (format!("{STREAM}{}{DONE}", event(&"word ".repeat(100)).repeat(50)), "far too long"),
        (format!("{STREAM}{}", "x".repeat(9 << 20)), "far too long"),
        (response("200 OK", "<html>Log in to the school's network</html>"), "not a chat answer"),
    ];
    for (reply, message) in cases {
        let (desk, mock) = (Desk::new(), Mock::new());
        let asking = Asking::at(&desk, &mock.url, "Why?");
        mock.call().reply(reply);
        assert_fault(asking.end(), &desk, message);
        assert!(!mock.is_called());
    }
}

#[test]
fn no_server() {
    let (desk, mock) = (Desk::new(), Mock::new());
    let (url, _port) = (mock.url.clone(), mock.stop());
    assert_fault(Asking::at(&desk, &url, "Why?").end(), &desk, "cannot be reached");
}

#[test]
fn a_server_that_never_answers() {
    let (desk, mock) = (Desk::new(), Mock::new());
    let variables = [("LIFELAB_AI_URL", mock.url.as_str()), ("LIFELAB_AI_TIMEOUT", "0.2")];
    assert_fault(Asking::start(&desk, &["Why?"], &variables).end(), &desk, "took too long");
}

#[test]
fn no_redirect_is_followed() {
    for status in [301, 302, 307, 308] {
        let (mock, other) = (Mock::new(), Mock::new());
        let mut inquiry = inquire(&mock, Level::Explain, "");
        mock.call().reply(response(&format!("{status} Go\r\nLocation: {}", other.url), ""));
        assert!(end_of(&mut inquiry).fault.unwrap().contains("points to another address"));
        assert!(!other.is_called());
    }
}

#[test]
fn an_answer_streams_and_cancelling_hangs_up() {
    let mock = Mock::new();
    let mut inquiry = inquire(&mock, Level::Explain, "");
    let mut call = mock.call();
    call.send(format!("{STREAM}{}", event("Look at line 2. And th")));
    wait_until("the first sentence", || inquiry.so_far().answer == "Look at line 2. ");
    assert_eq!(inquiry.poll(), None);
    let entry = inquiry.cancel();
    assert_eq!(
        (entry.answer.as_str(), entry.fault.as_deref()),
        ("Look at line 2. ", Some("Cancelled."))
    );
    wait_until("the connection to close", || !call.send(": ping\n\n"));
}

#[test]
fn servers_may_differ_in_how_they_answer() {
    let whole = r#"{"choices": [{"message": {"content": "Größer."}, "finish_reason": "stop"}]}"#;
    let stop = "data:{\"choices\": [{\"delta\": {\"content\": null}, \"finish_reason\": \"stop\"}]}\r\n\r\n";
    for reply in [
        response("200 OK", whole),
        format!("{STREAM}: ping\n\ndata: {{\"choices\": []}}\n\n{}{stop}", event("Größer.")),
        format!("{STREAM}{}{DONE}", event("<think>Hm.</think>\nGr\u{7}ößer.")),
    ] {
        let mock = Mock::new();
        let mut inquiry = inquire(&mock, Level::Explain, "");
        let mut call = mock.call();
        for byte in reply.bytes() {
            call.send([byte]);
        }
        let entry = end_of(&mut inquiry);
        assert_eq!((entry.answer.as_str(), entry.fault), ("Größer.", None));
    }
}
