//! Proposed changes, and the journal of them.

use lifelab::lesson::{Decision, Journal, JournalEntry, Level};
use lifelab::workspace::stored;
use serde_json::json;

use super::mock::Mock;
use super::{Asking, FILE, JOURNAL, RIGHT, end_of, fenced, inquire, set_class};
use crate::common::{Desk, repository};

const IDLE: &str = "fn move_enemy(enemy, core) {\n}\n";
const BROKEN: &str = "fn move_enemy(enemy, core) {\n    let = 1;\n}\n";

fn proposed(file: &str, answer: &str) -> JournalEntry {
    let mock = Mock::new();
    let mut inquiry = inquire(&mock, Level::Propose, file);
    mock.call().answer(answer);
    end_of(&mut inquiry)
}

#[test]
fn a_change_is_tried_and_names_the_checks_that_it_turns() {
    let good = proposed(IDLE, &format!("{}{}", fenced(IDLE), fenced(RIGHT))).change.unwrap();
    assert_eq!((good.after.as_str(), good.passed), (RIGHT, good.checks));
    assert!(!good.mends.is_empty() && good.breaks.is_empty());
    let bad = proposed(RIGHT, &fenced(IDLE)).change.unwrap();
    assert_eq!((bad.breaks, bad.mends), (good.mends, Vec::new()));
}

#[test]
fn one_function_leaves_the_others_alone() {
    let file = |function: &str| format!("// Mine.\n{function}\nprivate fn own() {{ `${{1}}` }}\n");
    assert_eq!(proposed(&file(IDLE), &fenced(RIGHT)).change.unwrap().after, file(RIGHT));
}

#[test]
fn words_examples_and_the_same_code_are_no_change() {
    for answer in ["All is well.".to_owned(), fenced("print(1);\n"), fenced(IDLE)] {
        let entry = proposed(IDLE, &answer);
        assert_eq!((entry.answer, entry.change, entry.fault), (answer, None, None));
    }
}

#[test]
fn code_that_does_not_parse_goes_back_once() {
    for second in [RIGHT, BROKEN] {
        let mock = Mock::new();
        let mut inquiry = inquire(&mock, Level::Propose, IDLE);
        mock.call().answer(&fenced(BROKEN));
        let call = mock.call_while(|| assert_eq!(inquiry.poll(), None));
        assert!(
            call.said().contains(BROKEN) && call.said().contains("does not parse as Rhai. Line 2")
        );
        call.answer(&fenced(second));
        let entry = end_of(&mut inquiry);
        assert!(entry.sent_back.is_some() && !mock.is_called());
        assert_eq!(
            (entry.change.is_some(), entry.fault.is_some()),
            (second == RIGHT, second == BROKEN)
        );
    }
}

#[test]
fn a_change_is_decided_with_a_reason_undone_and_reported() {
    let (desk, mock, file) = (Desk::new(), Mock::new(), format!("work/{FILE}"));
    set_class(&desk, json!({ "steps": { "06-move-enemies": "propose" } }));
    desk.write(&file, IDLE);
    let propose = || {
        let asking = Asking::at(&desk, &mock.url, "<script>mend it</script>");
        mock.call().answer(&format!("<img src=x>\n{}", fenced(RIGHT)));
        asking.end().exits(0).says("+    let across").says("Mends: ");
        assert_eq!(desk.read(&file), IDLE);
    };
    propose();
    desk.run(&["ask", "6", "--reject", "<i>too long</i>"]).exits(0);
    desk.run(&["ask", "6", "--accept", "late"]).exits(2).says("No proposed change");
    propose();
    desk.run(&["ask", "6", "--accept", " "]).exits(2).says("Give your reason");
    desk.write(&file, "// newer work");
    desk.run(&["ask", "6", "--accept", "fine"]).exits(2).says("changed the file since");
    desk.write(&file, IDLE);
    desk.run(&["ask", "6", "--accept", "all checks pass"]).exits(0);
    assert_eq!(desk.read(&file), RIGHT);
    desk.write(&file, "// newer work");
    desk.run(&["ask", "6", "--undo"]).exits(2).says("changed the file since");
    desk.write(&file, RIGHT);
    desk.run(&["ask", "6", "--undo"]).exits(0);
    assert_eq!(desk.read(&file), IDLE);

    desk.write("in/.keep", "");
    desk.run(&["hand-in", "--name", "A", "-o", "in/a.lifelab"]).exits(0);
    desk.write(JOURNAL, "{ damaged");
    desk.run(&["people", "rename", "B"]).exits(0);
    desk.run(&["hand-in", "--name", "B", "-o", "in/b.lifelab"]).exits(0);
    desk.run(&["mark", "in", "--output", "out"]).exits(0);
    let report = desk.read("out/report.html");
    for wanted in [
        "&lt;script&gt;mend it",
        "&lt;img src=x",
        "Rejected. Reason: &lt;i&gt;",
        "later undone",
        "Mends: ",
        "journal cannot be read",
    ] {
        assert!(report.contains(wanted), "{wanted}");
    }
    assert!(!report.contains("<script>mend") && !report.contains("<img src=x"));
}

#[test]
fn the_sample_journal_opens() {
    let text = std::fs::read_to_string(repository("tests/samples/journal-v1.json")).unwrap();
    let journal: Journal = stored::from_json(&text).unwrap();
    assert_eq!(journal.entries[0].change.as_ref().unwrap().decision, Decision::Accepted);
    assert_eq!(journal.entries[1].fault.as_deref(), Some("Cancelled."));
    assert!(
        stored::from_json::<Journal>(&text.replace("\"version\": 1", "\"version\": 3")).is_err()
    );
}
