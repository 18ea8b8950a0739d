//! Files that call each other, and reloading them.

use lifelab::base::{Diagnostic, Source};
use lifelab::game::{Input, Memory};
use lifelab::mode::{Mode, Recording, Session};
use lifelab::script::ScriptRule;
use lifelab::workspace::Workspace;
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
fn a_plain_call_means_the_modes_own_function_and_all_else_the_built_in_one() {
    let main = r#"fn on_start(game) { print([1 in [2], "a" in "b", 1 in 2..3, abs(-1), (-1).abs(), contains([], 1), game.count("alive"), count(game, "alive"), `${[1]}`]); }"#;
    let other = r#"fn contains(a, b) { true } fn abs(n) { 9 } fn count(a, b) { 9 } fn to_string(a) { "x" }"#;
    let session = start(mode_of(&[("a.rhai", main), ("b.rhai", other)])).unwrap();
    assert_eq!(session.printed()[0].text, r#"[false, false, false, 9, 1, true, 0, 9, "[1]"]"#);
}

/// A game, a reference, a student's step and their helpers, which all say what they see.
fn lesson_with(helpers: &str) -> Mode {
    let sees = "[sign(-5), is_core(1), LIMIT]";
    let main = format!(
        "const LIMIT = 3; fn is_core(x) {{ false }}
        fn on_start(game) {{ print({sees}); print(reference()); print(own()); }}"
    );
    let mut mode = mode_of(&[
        ("main.rhai", &main),
        ("reference.rhai", &format!("fn reference() {{ {sees} }}")),
        (
            "own.rhai",
            &format!("const EARLY = {sees}; fn own() {{ if EARLY == {sees} {{ EARLY }} }}"),
        ),
    ]);
    mode.sources[1].offers = Some(vec!["reference()".into()]);
    mode.sources[2].offers = Some(vec!["own()".into()]);
    mode.sources[2].is_students = true;
    mode.sources.push(Source::helpers("helpers.rhai", helpers));
    mode
}

#[test]
fn a_students_helper_wins_in_the_students_files_and_nowhere_else() {
    let helpers = "const LIMIT = 99; fn sign(n) { 7 } fn is_core(x) { true } fn on_start(game) {}";
    let session = start(lesson_with(helpers)).unwrap();
    let texts: Vec<_> = printed(&session).into_iter().map(|line| line.2).collect();
    assert_eq!(texts, ["[-1, false, 3]", "[-1, false, 3]", "[7, true, 99]"]);
}

#[test]
fn the_wiring_cannot_call_a_helper_but_a_reference_can_if_nothing_else_has_its_name() {
    let mut mode = lesson_with("fn extra() { 4 }");
    mode.sources[1].text = "fn reference() { extra() }".into();
    assert_eq!(printed(&start(mode.clone()).unwrap())[1].2, "4");
    mode.sources[0].text += "fn on_key(game, key) { extra(); }";
    let mut session = start(mode).unwrap();
    session.send(Input::Key("a".into()));
    assert_eq!(session.problem().unwrap().file, "main.rhai");
}

#[test]
fn in_a_save_of_version_2_the_helpers_stay_out_of_the_wiring() {
    let save = json!({"version": 2, "mode": "test", "seed": 1, "events": [], "scripts": {
    "name": "test", "manifest": {}, "sources": [
        {"name": "modes/m/main.rhai", "text": "fn on_start(game) { game.max_energy = abs(-2) + step(); }"},
        {"name": "garden/01_a.rhai", "text": "fn step() { ten() }", "offers": ["step()"]},
        {"name": "garden/helpers.rhai", "text": "fn abs(n) { 500 } fn ten() { 10 }"},
    ]}});
    let recording = Recording::read(save.to_string().as_bytes()).unwrap();
    assert_eq!(Session::open(recording, &Workspace::in_memory()).unwrap().game().max_energy, 12);
}

#[test]
fn a_save_of_version_3_keeps_whose_each_file_is_and_what_it_must_give() {
    let recording = Recording::read(include_bytes!("../../samples/save-v3.json")).unwrap();
    let mut session = Session::open(recording, &Workspace::in_memory()).unwrap();
    assert_eq!(session.game().max_energy, 503);
    act(&mut session, "pick 0");
    assert_eq!(session.problem().unwrap().file, "garden/01_a.rhai");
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

#[test]
fn a_closure_runs_in_the_file_that_has_made_it() {
    let tools = "fn twice(f) { f.call(1); f.call(2) }\nfn keep(list, test) { list.filter(test) }";
    let start = |body: &str| {
        let game = format!("const LEAST = 2;\n\n\nfn on_start(game) {{\n{body}\n}}");
        super::started(&[Source::new("tools.rhai", tools), Source::new("game.rhai", game)])
    };
    let body = "let sum = 0; twice(|n| sum += n); print([sum, keep([1, 2, 3, 4], |n| n >= LEAST && n != sum)]);";
    assert_eq!(start(body).unwrap().0.take_printed()[0].text, "[3, [2, 4]]");
    for body in ["twice(|n| n.age);", "keep([1], |n| n.age > 0);"] {
        let problem = start(body).err().unwrap();
        assert_eq!((problem.file.as_str(), problem.line), ("game.rhai", 5), "{problem}");
        assert!(problem.message.contains("no field `age`"), "{problem}");
    }
}
