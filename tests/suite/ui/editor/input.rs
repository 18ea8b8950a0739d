use egui::{Event, Key, Modifiers};
use lifelab::ui::editor::Pace;

use super::{CTRL, Desk, press, press_with, text};

#[test]
fn blocks_indent_themselves() {
    let mut desk = Desk::new("");
    desk.types("fn f(ä) { // why\nif ä {\n1\n}\n}");
    assert_eq!(desk.text(), "fn f(ä) { // why\n    if ä {\n        1\n    }\n}");
}

#[test]
fn enter_between_braces_opens_a_block() {
    let mut desk = Desk::new("  if a {}");
    desk.key(Key::ArrowLeft).types("\n1");
    assert_eq!(desk.text(), "  if a {\n      1\n  }");
}

#[test]
fn a_brace_in_a_text_indents_nothing() {
    let mut desk = Desk::new("let a = \"{\"");
    assert_eq!(desk.types("\n1").text(), "let a = \"{\"\n1");
}

#[test]
fn keys_that_arrive_in_one_frame_keep_their_order() {
    let mut desk = Desk::new("");
    desk.at_once([text("{"), press(Key::Enter), text("1"), press(Key::Enter), text("}")]);
    assert_eq!(desk.text(), "{\n    1\n}");
}

#[test]
fn tab_and_backspace_move_by_whole_indents() {
    let mut desk = Desk::new("");
    assert_eq!(desk.types("\t\t").key(Key::Backspace).types("1\n2").text(), "    1\n    2");
    assert_eq!(desk.keys(CTRL, Key::A).key(Key::Tab).text(), "        1\n        2");
    desk.keys(Modifiers::SHIFT, Key::Tab).keys(Modifiers::SHIFT, Key::Tab);
    assert_eq!(desk.keys(Modifiers::SHIFT, Key::Tab).text(), "1\n2");
}

#[test]
fn comments_toggle_by_every_shortcut_and_by_menu() {
    let (code, comments) = ("  ä();\n\n    b();", "  // ä();\n\n  //   b();");
    let mut desk = Desk::new(code);
    assert_eq!(desk.keys(CTRL, Key::A).keys(CTRL, Key::K).text(), comments);
    assert_eq!(desk.keys(CTRL, Key::Slash).text(), code);
    assert_eq!(desk.keys(CTRL | Modifiers::SHIFT, Key::Num7).text(), comments);
    assert_eq!(desk.click("Edit").click("Comment out or in").text(), code);
}

#[test]
fn a_command_is_one_undo_step() {
    let mut desk = Desk::new("");
    desk.types("1;").keys(CTRL, Key::K);
    assert_eq!(desk.keys(CTRL, Key::Z).text(), "1;");
    assert_eq!(desk.keys(CTRL, Key::Y).text(), "// 1;");
    assert_eq!(desk.click("Edit").click("Undo").text(), "1;");
}

#[test]
fn ctrl_and_alt_type_brackets_as_on_a_german_keyboard() {
    let mut desk = Desk::new("");
    let both = Modifiers { ctrl: true, command: true, alt: true, ..Modifiers::NONE };
    for key in [Key::Num7, Key::Num8, Key::Pipe, Key::CloseBracket, Key::CloseCurlyBracket, Key::Z]
    {
        desk.keys(both, key);
    }
    assert_eq!(desk.text(), "{[|]}");

    // Where the system sends the text too, it is typed once.
    assert_eq!(desk.at_once([press_with(both, Key::Num7), text("{")]).text(), "{[|]}{");
}

#[test]
fn pasted_code_is_made_plain_but_proper_texts_stay() {
    let mut desk = Desk::new("");
    let pasted =
        "```rhai\r\n\tsay(„hi“,\u{a0}1 – 2);\u{200b}\r\nsay(\"„so“ – \\\"…\"); // it’s\r\n```";
    desk.send(Event::Paste(pasted.into()));
    assert_eq!(desk.text(), "    say(\"hi\", 1 - 2);\nsay(\"„so“ – \\\"…\"); // it’s\n");
}

#[test]
fn escape_hands_the_keyboard_on() {
    let mut desk = Desk::new("1");
    assert!(desk.has_keyboard("Code of a.rhai"));
    assert!(desk.key(Key::Escape).has_keyboard("After"));
}

#[test]
fn a_read_only_file_takes_no_change() {
    let mut desk = Desk::new("");
    desk.editor().jump_to("fixed.rhai", 1, 1);
    desk.pass(0.2).types("x\n").keys(CTRL, Key::K).key(Key::Backspace);
    assert!(desk.shows("Only to read."));
    assert_eq!(
        desk.editor().text_of("fixed.rhai"),
        Some("// Twice as much.\nfn double(n) { n * 2 }")
    );
    assert_eq!(desk.editor().revision(), 0);
}

#[test]
fn half_a_line_is_saved_but_not_settled() {
    let mut desk = Desk::new("");
    assert_eq!(desk.types("let a = 1 +").pass(1.0).pace(), Pace::Typing);
    assert_eq!(desk.saved(), "let a = 1 +");
    assert_eq!(desk.pass(5.0).pace(), Pace::MidLine);
    assert_eq!(desk.types(" 2;").pass(0.6).pace(), Pace::Resting);
    assert_eq!(desk.types(" 3 +").key(Key::Escape).pace(), Pace::Resting);
}

#[test]
fn code_on_an_empty_line_is_indented_like_the_line_above() {
    let mut desk = Desk::new("fn f() {\n    // Write here.\n\n}\n\n");
    assert!(desk.types("a").text().ends_with("}\n\na"));
    desk.key(Key::ArrowUp).key(Key::ArrowUp).key(Key::ArrowUp).types("if b {\n1\n}");
    assert_eq!(desk.text(), "fn f() {\n    // Write here.\n    if b {\n        1\n    }\n}\n\na");
}

#[test]
fn undo_passes_over_moves_of_the_cursor() {
    let mut desk = Desk::new("1;");
    desk.keys(CTRL, Key::K).pass(2.0).key(Key::Home).pass(2.0).key(Key::ArrowRight).pass(2.0);
    assert_eq!(desk.keys(CTRL, Key::Z).text(), "1;");
    assert_eq!(desk.keys(CTRL, Key::Z).text(), "1;");
}
