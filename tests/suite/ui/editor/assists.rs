use egui::{Key, vec2};
use egui_kittest::kittest::Queryable;
use lifelab::base::{Diagnostic, Fix, Severity, Source};

use super::{CTRL, Desk, FILE, press, text};

fn problem(desk: &Desk, line: usize, column: usize, message: &str) -> Diagnostic {
    Diagnostic::at(&Source::new(FILE, desk.text()), line, column, message.into())
}

#[test]
fn completion_offers_the_reference_and_the_other_files() {
    let mut desk = Desk::new("");
    assert!(desk.types("game.is_al").shows("game.is_alive(x, y)"));
    assert_eq!(desk.types("\t1").text(), "game.is_alive(1)");
    assert!(desk.key(Key::End).types(" + dou").shows("Twice as much."));
    assert_eq!(desk.click("double(n)").types("2").text(), "game.is_alive(1) + double(2)");
}

#[test]
fn tab_waits_for_the_letters_before_it_in_the_same_frame() {
    let mut desk = Desk::new("");
    desk.types("game.is").at_once([text("_in"), press(Key::Tab), text("1")]);
    assert_eq!(desk.text(), "game.is_inside(1)");
}

#[test]
fn enter_takes_an_offer_only_after_an_arrow_key() {
    let mut desk = Desk::new("let alpha = 1; let alps = 2;\n");
    assert!(desk.types("alp\n").text().ends_with("\nalp\n"));
    assert!(desk.types("al").key(Key::ArrowDown).types("\n").text().ends_with("\nalpha"));
}

#[test]
fn comments_get_no_offers_and_escape_closes_them() {
    let mut desk = Desk::new("");
    assert!(!desk.types("// game.is_al").shows("is_alive"));
    assert!(desk.types("\ngame.is_al").shows("is_alive"));
    assert!(!desk.key(Key::Escape).shows("is_alive"));
    assert!(desk.has_keyboard("Code of a.rhai"));
}

#[test]
fn pointing_at_a_name_explains_it() {
    let mut desk = Desk::new("game.is_alive(1, 2)");
    let corner = desk.harness.get_by_label("Code of a.rhai").rect().min;
    desk.harness.hover_at(corner + vec2(110.0, 14.0));
    assert!(desk.pass(1.0).shows("game.is_alive(x, y)"));
}

#[test]
fn find_walks_through_the_hits() {
    let mut desk = Desk::new("Hp; ö; hp; hp;");
    assert!(desk.keys(CTRL, Key::F).types("hp").shows("1 of 3"));
    assert!(desk.key(Key::Enter).shows("2 of 3"));
    assert_eq!(desk.key(Key::Escape).pass(0.1).types("7").text(), "Hp; ö; 7; hp;");
    assert!(desk.keys(CTRL, Key::F).types("zz").shows("Not found"));
}

#[test]
fn go_to_line_stops_at_the_last() {
    let mut desk = Desk::new("a\n  b\nc");
    assert_eq!(desk.keys(CTRL, Key::G).types("2\n").pass(0.1).types("1").text(), "a\n  1b\nc");
    assert_eq!(desk.keys(CTRL, Key::G).types("99\n").pass(0.1).types("2").text(), "a\n  1b\n2c");
}

#[test]
fn a_fix_is_one_click_and_can_be_undone() {
    let mut desk = Desk::new("var a = 1;");
    let fix = Some(Fix { label: "Write let".into(), text: "let a = 1;".into() });
    let found =
        Diagnostic { fix, ..problem(&desk, 1, 1, "No `var` here.") }.with_hint("Use let.".into());
    desk.editor().set_problems(vec![found]);
    assert!(desk.pass(0.1).shows("No var here.") && desk.shows("Use let."));
    assert_eq!(desk.click("Write let").saved(), "let a = 1;");
    assert!(!desk.shows("No var here."));
    assert_eq!(desk.keys(CTRL, Key::Z).text(), "var a = 1;");
}

#[test]
fn a_fix_for_an_older_text_cannot_undo_newer_typing() {
    let mut desk = Desk::new("var a = 1;\n");
    let fix = Some(Fix { label: "Write let".into(), text: "let a = 1;\n".into() });
    let found = Diagnostic { fix, ..problem(&desk, 1, 1, "No var here.") };
    desk.editor().set_problems(vec![found]);
    assert_eq!(desk.types("2;").click("Write let").text(), "var a = 1;\n2;");
}

#[test]
fn f8_goes_from_problem_to_problem() {
    let mut desk = Desk::new("äa b\nc\nd");
    let found = vec![problem(&desk, 1, 4, "First."), problem(&desk, 2, 1, "Second.")];
    desk.editor().set_problems(found);
    assert!(desk.key(Key::F8).shows("First.") && !desk.shows("Second."));
    assert!(desk.key(Key::F8).shows("Second."));
    assert_eq!(desk.key(Key::F8).types("!").text(), "äa !b\nc\nd");
}

#[test]
fn another_files_warning_waits_behind_those_of_the_file_in_front() {
    let mut desk = Desk::new("a\nb");
    let far = Diagnostic::at(&Source::new("fixed.rhai", "a"), 1, 1, "Elsewhere.".into());
    let warning = |problem| Diagnostic { severity: Severity::Warning, ..problem };
    let own = warning(problem(&desk, 2, 1, "Here."));
    desk.editor().set_problems(vec![warning(far.clone()), own.clone()]);
    assert!(desk.pass(0.1).shows("Here."));
    assert!(desk.click("Next problem").shows("Elsewhere."));
    assert!(desk.click("a.rhai").shows("Here."));
    desk.editor().set_problems(vec![own, far]);
    assert!(desk.pass(0.1).shows("Elsewhere."), "an error stops every file");
}

#[test]
fn a_problems_card_does_not_hide_the_line_being_typed() {
    let mut desk = Desk::new(&"let a = 1;\n".repeat(60));
    desk.types("let b").pass(1.0);
    let found = problem(&desk, 61, 1, "Unfinished.").with_hint("A long hint. ".repeat(400));
    desk.editor().set_problems(vec![found]);
    desk.pass(0.5);
    let [code, card] =
        ["Code of a.rhai", "Unfinished."].map(|it| desk.harness.get_by_label(it).rect());
    // The last line ends a few points above the end of the text area.
    assert!(code.bottom() - 8.0 <= card.top() && card.top() > 120.0, "{code} {card}");
}

#[test]
fn a_problem_beyond_the_text_does_no_harm() {
    let mut desk = Desk::new("ä");
    let found = Diagnostic { length: usize::MAX, ..problem(&desk, 40, 90, "Far away.") };
    desk.editor().set_problems(vec![found]);
    assert_eq!(desk.pass(0.1).click("Go to line 40").types("!").text(), "ä!");
}
