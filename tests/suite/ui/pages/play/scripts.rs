//! A mode's scripts beside its game.

use lifelab::lesson::{MAIN_LESSON, Progress};
use lifelab::mode;
use lifelab::ui::Route;
use lifelab::workspace::Workspace;

use crate::ui::Window;
use crate::ui::pages::workbench::calm;

const GAME: &str = "fn on_start(game) {}\nfn draw(game, view) { view.text(\"first words\"); }";
const CHECK: &str = r#"check("It greets", || expect("second words" in view_of(started_game(), 800).texts, "No greeting."));"#;

fn scripts_of(name: &str, files: &[(&str, &str)]) -> Window {
    let workspace = calm(Workspace::in_memory());
    for (path, text) in files {
        workspace.write(path, text).unwrap();
    }
    let mut window = Window::with(workspace, Route::Mode(name.into()), Window::LAPTOP);
    window.choose("Open the scripts");
    window
}

fn own_mode(more: &[(&str, &str)]) -> Window {
    let files = [("modes/own/mode.json", r#"{"version": 1}"#), ("modes/own/game.rhai", GAME)];
    scripts_of("own", &[&files, more].concat())
}

#[test]
fn an_edit_reaches_the_game_and_the_checks() {
    let mut window = own_mode(&[("modes/own/checks/words.rhai", CHECK)]);
    window.see("Failed: It greets").see("No greeting.");
    window
        .rewrite(&GAME.replace("first", "sec\" + \"ond"))
        .see("second words")
        .see("Passed: It greets");
}

#[test]
fn a_broken_file_is_explained_and_the_game_runs_on() {
    let mut window = own_mode(&[]);
    window.see("There are no checks").rewrite("fn draw(game, view) {\n}}").see("Go to line 2");
    window.see("first words");
}

#[test]
fn a_problem_over_a_small_game_shows_no_backticks() {
    let workspace = calm(Workspace::in_memory());
    workspace.write("modes/own/mode.json", r#"{"version": 1}"#).unwrap();
    workspace.write("modes/own/game.rhai", "fn on_click(game, x, y) { missing }").unwrap();
    let mut window = Window::with(workspace, Route::Mode("own".into()), egui::vec2(900.0, 480.0));
    window.click_cell(1, 1).see("The game is paused").see("missing");
    assert!(!window.shows("`"), "{:#?}", window.texts());
}

#[test]
fn a_new_bot_is_a_copy_of_the_shortest() {
    let (short, long) = ("fn choose(game, facts) { 1 }", "fn choose(game, facts) { 1 + 2 + 3 }");
    let mut window = own_mode(&[("modes/own/bots/a.rhai", long), ("modes/own/bots/b.rhai", short)]);
    window.choose("New bot").see("Code of my_bot_1.rhai").file_says("bots/my_bot_1.rhai", short);
    window.choose("New bot").see("Code of my_bot_2.rhai");
}

#[test]
fn a_bot_may_call_the_functions_of_its_mode_without_a_warning() {
    let bot = "fn choose(game, facts) { price() + no_such_function() }";
    let mut window =
        own_mode(&[("modes/own/bots/a.rhai", bot), ("modes/own/shop.rhai", "fn price() { 1 }")]);
    window.choose("New bot").see("Code of my_bot_1.rhai");
    // The card shows the first warning.
    let is_it = |text: &String| text.contains("There is no function") && text.contains("no_such");
    window.until("the warning", |window| window.texts().iter().any(is_it));
}

#[test]
fn the_answers_to_a_lesson_warn_first_and_count_as_seen() {
    let mut window = scripts_of("defense", &[]);
    let has_seen =
        |window: &Window| Progress::load(&window.workspace, MAIN_LESSON).unwrap().saw_solutions;
    window.see("These scripts are the answers");
    assert!(!has_seen(window.lacks("Code of ")));
    window.choose("Show the solutions").see("Code of ");
    assert!(has_seen(&window));
}

#[test]
fn restoring_the_original_keeps_the_students_version() {
    let rule = "modes/defense/rule.rhai";
    let own = "fn next_cell(cell, around) { cell }";
    let mut window = scripts_of("defense", &[]);
    window.choose("Show the solutions").see("Code of rule.rhai").rewrite(own).file_says(rule, own);
    window
        .file_says("modes/defense/main.rhai", &mode::original("modes/defense/main.rhai").unwrap());
    window.choose("Restore the original").file_says("modes/my-defense/rule.rhai", own);
    let original = mode::original(rule).unwrap();
    window.see("The original is back.").see(&original);
    assert_eq!(window.workspace.list("modes/defense"), [""; 0]);
}

#[test]
fn hidden_answers_stay_hidden_when_the_manifest_is_edited() {
    let workspace = Workspace::in_memory();
    workspace.write("class.json", r#"{"version": 1, "hide_solutions": true}"#).unwrap();
    let manifest = mode::original("modes/defense/mode.json").unwrap();
    let edited = manifest.replace(r#""solutions": true"#, r#""solutions": false"#);
    assert_ne!(edited, manifest);
    workspace.write("modes/defense/mode.json", &edited).unwrap();
    let mut window = Window::with(workspace, Route::Scripts("defense".into()), Window::LAPTOP);
    window.see("your class has them hidden");
    window.lacks("Code of ").lacks("Show the solutions");
}

#[test]
fn hidden_solutions_hide_a_games_script_that_answers_a_lesson() {
    let rule = mode::original("modes/hacking/rule.rhai").unwrap();
    scripts_of("hacking", &[]).see(rule.lines().next().unwrap());
    let class = ("class.json", r#"{"version": 1, "hide_solutions": true}"#);
    let copy = [
        ("modes/own/mode.json", r#"{"version": 1, "rule": "rule.rhai"}"#),
        ("modes/own/rule.rhai", &rule),
    ];
    for mut window in
        [scripts_of("hacking", &[class]), scripts_of("own", &[class, copy[0], copy[1]])]
    {
        window.see("your class has it hidden");
        assert!(!window.shows("fn next_cell"));
    }
}
