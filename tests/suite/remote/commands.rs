//! `lifelab join`, `sync` and `check --watch`.

use std::process::Stdio;

use lifelab::remote::api::roster::{ReplaceCard, card_link};
use lifelab::remote::api::work::Obstacle;

use super::stored;
use crate::common::{Desk, Ran, wait_until};
use crate::server::School;
use crate::server::feedback::send_comment;

const STEP: &str = "cell-defense/00_warm_up.rhai";
const FILE: &str = "work/cell-defense/00_warm_up.rhai";

fn join(desk: &Desk, school: &School, student: usize, more: &[&str]) -> Ran {
    desk.run(&[&["join", &school.url(), "--card", &school.cards[student]], more].concat())
}

#[test]
fn work_follows_a_card_and_sync_fails_unless_it_is_stored() {
    let (school, home, class) = (School::new(&["Ada"]), Desk::new(), Desk::new());
    home.run(&["sync"]).exits(2).says("lifelab join");
    home.run(&["join", &school.url(), "--card", "wrong"]).exits(2).says("does not know this card");
    home.run(&["join", &school.url(), "--card", &school.key]).exits(2).says("teacher's key");
    assert!(!home.path("work").exists());
    home.write(FILE, "// a");
    join(&home, &school, 0, &[]).exits(0).says("had no name").says("Your teacher sees");
    class.run(&["join", &card_link(&school.url(), &school.cards[0])]).exits(0).says("You are Ada");
    assert_eq!(class.read(FILE), "// a");

    class.write(FILE, "// b");
    class.run(&["sync"]).exits(0);
    std::fs::remove_file(home.path(FILE)).unwrap();
    home.run(&["sync"]).exits(0).says(STEP);
    assert_eq!(home.read(FILE), "// b");

    let card = school.teacher().wait(&ReplaceCard { student: school.ids[0] }).unwrap().card;
    home.write(FILE, "// c");
    home.run(&["sync"]).exits(2).says("does not work any more");
    home.run(&["join", &school.url(), "--card", &card.to_uppercase()]).exits(0);
    assert_eq!(stored(&school, 0, STEP).unwrap(), "// c");
    drop(school);
    home.run(&["sync"]).exits(2).says("cannot be reached");
}

#[test]
fn a_card_never_joins_the_work_of_another_name_or_class_unasked() {
    let (school, other, desk) = (School::new(&["Ada", "Ben"]), School::new(&["Ada"]), Desk::new());
    join(&desk, &school, 0, &[]).exits(0);
    desk.write(FILE, "// Ada");
    join(&desk, &school, 1, &[]).exits(2).says("--as \"Ben\"");
    join(&desk, &school, 1, &["--as", "Ada"]).exits(2);
    join(&desk, &school, 1, &["--as", "Ben"]).exits(0);
    join(&desk, &other, 0, &[]).exits(2).says("--mine");
    desk.run(&["sync"]).exits(0).says("Working as Ada");
    assert_eq!(stored(&school, 0, STEP).unwrap(), "// Ada");
    assert_eq!((stored(&school, 1, STEP), stored(&other, 0, STEP)), (None, None));
    join(&desk, &other, 0, &["--mine"]).exits(0);
    assert_eq!(stored(&other, 0, STEP).unwrap(), "// Ada");
}

#[test]
fn watching_sends_each_save_and_what_keeps_it_from_passing() {
    let (school, desk) = (School::new(&["Ada"]), Desk::new());
    join(&desk, &school, 0, &[]).exits(0);
    let mut command = desk.command(&["check", "0", "--watch"]);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let status = || school.overview().tiles.remove(0).status;
    wait_until("the first checks", || status().checks > 0);
    let untouched = status();
    desk.write(FILE, "fn broken( {");
    wait_until("the error", || matches!(status().obstacle, Some(Obstacle::Error(_))));
    wait_until("the text", || stored(&school, 0, STEP).as_deref() == Some("fn broken( {"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!((untouched.step.as_str(), untouched.obstacle), ("00-warm-up", None));
}

#[test]
fn new_feedback_is_printed_once_and_can_be_read_without_the_server() {
    let (school, desk) = (School::new(&["Ada"]), Desk::new());
    join(&desk, &school, 0, &[]).exits(0);
    desk.write(FILE, "// a");
    send_comment(&school, 0, "First \u{1b}[2J.");
    desk.run(&["sync"]).exits(0).says("New from your teacher").says("First  [2J.");
    send_comment(&school, 0, "Second.");
    desk.run(&["check", "0", "--format", "json"]).json();
    let mut out = String::new();
    wait_until("check prints it", || {
        out = desk.run(&["check", "0"]).out;
        out.contains("Second.")
    });
    assert!(!out.contains("First") && !desk.run(&["sync"]).out.contains("teacher:"));
    drop(school);
    desk.run(&["feedback"]).exits(0).says("First").says("Second.");
}
