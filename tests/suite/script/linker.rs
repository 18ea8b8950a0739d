//! Files that call each other, and reloading them.

use lifelab::base::{Diagnostic, Source};
use lifelab::game::{Input, Memory};
use lifelab::mode::{Mode, Session};
use lifelab::script::ScriptRule;
use serde_json::json;

use crate::mode::{CONWAY, act, field, mode_of, play};

fn start(mode: Mode) -> Result<Session, Diagnostic> {
    Session::start(mode, 1, Memory::new())
}

fn printed(session: &Session) -> Vec<(&str, usize, &str)> {
    session.printed().iter().map(|line| (&*line.file, line.line, &*line.text)).collect()
}

#[test]
fn files_share_functions_and_constants_in_any_order() {
    let main = "const TWICE = double(BASE);\nfn on_start(game) { let l = [1]; grow(l); print([TWICE, double(BASE), l]); }";
    let other = "const BASE = 4;\nconst TWO = 2;\nfn double(n) { print(n); n * TWO }\nfn grow(l) { l.push(2); }";
    let session = start(mode_of(&[("a.rhai", main), ("b.rhai", other)])).unwrap();
    assert_eq!(
        printed(&session),
        [("b.rhai", 3, "4"), ("b.rhai", 3, "4"), ("a.rhai", 2, "[8, 8, [1]]")]
    );
}

#[test]
fn an_error_names_the_file_and_line_it_is_in() {
    let session = start(mode_of(&[
        ("a.rhai", "fn on_start(game) { far(); }"),
        ("b.rhai", "fn far() { near() }\n\nfn near() { [][3] }"),
    ]))
    .unwrap();
    let problem = session.problem().unwrap();
    assert_eq!((&*problem.file, problem.line), ("b.rhai", 3));
}

#[test]
fn two_files_offering_one_name_are_both_named() {
    let problem =
        start(mode_of(&[("a.rhai", "fn twin() {}"), ("b.rhai", "\nfn twin(x) {}")])).err().unwrap();
    assert!(problem.message.contains("a.rhai") && problem.message.contains("b.rhai"), "{problem}");
    assert_eq!(problem.line, 2);
}

#[test]
fn a_step_file_offers_only_what_it_declares() {
    let mut mode = mode_of(&[
        ("main.rhai", "fn help() { 1 }\nfn on_start(game) { print([help(), step(0)]); hidden(); }"),
        ("step.rhai", "fn help() { 2 }\nfn hidden() {}\nfn step(n) { help() }"),
    ]);
    mode.sources[1].offers = Some(vec!["step(n)".into()]);
    let session = start(mode.clone()).unwrap();
    assert_eq!(printed(&session), [("main.rhai", 2, "[1, 2]")]);
    assert!(session.problem().unwrap().message.contains("hidden"));
    mode.sources[1].text = "fn step() {}".into();
    assert!(start(mode).err().unwrap().message.contains("`step(n)`"));
}

#[test]
fn one_file_cannot_replace_a_built_in_for_another() {
    let main = r#"fn on_start(game) { print([1 in [2], "a" in "b", 1 in 2..3, abs(-1), game.count("alive"), `${[1]}`]); }"#;
    let other = r#"fn contains(a, b) { true } fn abs(n) { 9 } fn count(a, b) { 9 } fn to_string(a) { "x" }"#;
    let session = start(mode_of(&[("a.rhai", main), ("b.rhai", other)])).unwrap();
    assert_eq!(session.printed()[0].text, r#"[false, false, false, 1, 0, "[1]"]"#);
}

#[test]
fn reloading_keeps_the_board_by_state_name_and_adds_new_fields() {
    let old = r#"fn states() { ["no", "red", "blue"] } fn fields() { #{ n: 0 } }
        fn on_click(game, x, y) { game.set_cell(x, y, if x == 0 { "red" } else { "blue" }); game.n += 1; }"#;
    let new = r#"fn states() { ["no", "blue"] } fn fields() { #{ n: 0, more: [7] } } fn on_reload(game) { game.n *= 10; }"#;
    let mut session = play(old);
    session.send(Input::Click(0, 0));
    session.send(Input::Click(3, 1));
    session.reload(mode_of(&[("main.rhai", new)])).unwrap();
    assert_eq!(session.game().board.grid.occupied().collect::<Vec<_>>(), [(3, 1, 1)]);
    assert_eq!(session.game().fields_as_data(), json!({"n": 20, "more": [7]}));
    assert!(!session.needs_restart());
}

#[test]
fn a_file_that_does_not_parse_changes_nothing() {
    let mut session = play("fn fields() { #{ n: 0 } } fn on_action(game, a) { game.n += 1; }");
    assert_eq!(
        session
            .reload(mode_of(&[("main.rhai", "\nfn on_action(game, a) { game.n += ; }")]))
            .unwrap_err()
            .line,
        2
    );
    act(&mut session, "go");
    assert_eq!((field(&session, "n"), session.problem()), (json!(1), None));
}

#[test]
fn an_edit_to_the_beginning_asks_for_a_restart() {
    let mut session = play("fn on_start(game) { game.energy = 5; }");
    session.reload(mode_of(&[("main.rhai", "fn on_start(game) { game.energy = 6; }")])).unwrap();
    assert_eq!((session.needs_restart(), session.game().energy), (true, 5));
    session.restart(2);
    assert_eq!((session.needs_restart(), session.game().energy), (false, 6));
}

#[test]
fn a_game_whose_start_failed_starts_with_the_next_reload() {
    let mut session = play("fn on_start(game) { loop {} }");
    act(&mut session, "go");
    assert!(session.problem().is_some());
    session.reload(mode_of(&[("main.rhai", "fn on_start(game) { game.energy = 6; }")])).unwrap();
    assert_eq!((session.problem(), session.game().energy), (None, 6));
}

#[test]
fn states_need_names_that_around_can_count() {
    let (taken, kept, no_word) = ("already means", "Rhai keeps the word", "one short word");
    for (name, reason) in [
        ("total", taken),
        ("north_east", taken),
        ("loop", kept),
        ("new", kept),
        ("void", kept),
        ("two words", no_word),
        ("3rd", no_word),
        ("", no_word),
        ("dead", "twice"),
    ] {
        let source =
            Source::new("rule.rhai", format!("fn states() {{ [\"dead\", \"{name}\"] }}{CONWAY}"));
        let problem = ScriptRule::load(&source).err().unwrap();
        assert_eq!(problem.line, 1, "{name}");
        assert!(problem.hint.unwrap_or(problem.message).contains(reason), "{name}");
    }
    assert!(
        ScriptRule::load(&Source::new(
            "rule.rhai",
            format!("fn states() {{ [\"dead\", \"grün\"] }}{CONWAY}")
        ))
        .is_ok()
    );
}
