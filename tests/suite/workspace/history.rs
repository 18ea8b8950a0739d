//! Versions of a file, and their differences.

use lifelab::workspace::{History, Reason, Workspace, diff};
use similar::ChangeTag;

use super::texts;

fn history() -> History {
    History::of(&Workspace::in_memory(), "a.rhai")
}

#[test]
fn typing_makes_one_version_until_the_checks_pass() {
    let history = history();
    for text in ["l", "le", "let"] {
        history.record(text, Reason::Typed).unwrap();
    }
    history.mark_passed("let").unwrap();
    history.record("let x", Reason::Typed).unwrap();
    assert_eq!(texts(&history), ["let x", "let"]);
    assert_eq!(Vec::from_iter(history.versions().iter().map(|it| it.passed)), [false, true]);
}

#[test]
fn deleting_much_keeps_the_version_before() {
    let (history, long) = (history(), "let x = 1;\n".repeat(9));
    for text in [&long, "x", ""] {
        history.record(text, Reason::Typed).unwrap();
    }
    assert_eq!(texts(&history), ["", "x", &long]);
}

#[test]
fn a_long_history_keeps_its_start_its_end_and_its_passes() {
    let history = history();
    for number in 0..120 {
        history.record(&number.to_string(), Reason::Found).unwrap();
        if number == 30 {
            history.mark_passed("30").unwrap();
        }
    }
    let texts = texts(&history);
    assert_eq!((texts.len(), &*texts[0], &*texts[49]), (50, "119", "0"));
    assert!(texts.contains(&"30".to_owned()));
}

#[test]
fn large_versions_are_capped_by_size() {
    let history = history();
    for number in 0..9 {
        history.record(&number.to_string().repeat(40_000), Reason::Found).unwrap();
    }
    assert_eq!(history.versions().len(), 6);
}

#[test]
fn a_diff_numbers_the_lines_of_both_texts() {
    use ChangeTag::{Delete, Equal, Insert};
    let lines = diff("a\nb\nc", "a\nB\nc\n");
    let seen =
        Vec::from_iter(lines.iter().map(|l| (l.tag(), l.value(), l.old_index(), l.new_index())));
    let expected = [
        (Equal, "a", Some(0), Some(0)),
        (Delete, "b", Some(1), None),
        (Insert, "B", None, Some(1)),
        (Equal, "c", Some(2), Some(2)),
    ];
    assert_eq!(seen, expected);
}

#[test]
fn a_diff_of_long_texts_still_finds_the_changed_line() {
    let old: String = (0..5_000).map(|number| format!("line {number}\n")).collect();
    let new = old.replace("line 777\n", "new\n");
    let lines = diff(&old, &new);
    let changed = lines.iter().filter(|line| line.tag() != ChangeTag::Equal);
    assert_eq!(Vec::from_iter(changed.map(|line| line.value())), ["line 777", "new"]);
    assert_eq!(lines.len(), 5_001);
}
