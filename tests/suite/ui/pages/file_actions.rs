//! Adding, renaming and deleting files and modes in the window.

use egui::Key;
use lifelab::mode;
use lifelab::ui::{Route, Start};
use lifelab::workspace::Workspace;

use super::workbench::calm;
use crate::ui::Window;

const GAME: &str = "fn on_start(game) {}\nfn draw(game, view) { view.text(words()); }";
const WORDS: &str = "fn words() { \"It \" + \"rains\" }";

fn ants() -> Workspace {
    let workspace = calm(Workspace::in_memory());
    mode::create(&workspace, "Ants").unwrap();
    workspace
}

fn scripts(workspace: &Workspace) -> Window {
    Window::with(workspace.clone(), Route::Scripts("ants".into()), Window::LAPTOP)
}

#[test]
fn a_file_is_added_renamed_deleted_and_brought_back_while_the_game_runs() {
    let mut window = scripts(&ants());
    window.choose("New file").type_text("game").key(Key::Enter).see("\"game.rhai\" is taken");
    window.type_text("s").key(Key::Enter).see("Code of games.rhai").rewrite(WORDS);
    window.click("Files").click("Rename games.rhai").type_text("weather").key(Key::Enter);
    window.see("Code of weather.rhai").file_says("modes/ants/weather.rhai", WORDS);
    window.choose("game.rhai").rewrite(GAME).see("It rains");

    window.choose("weather.rhai").choose("Files").click("Delete weather.rhai");
    window.see("Code of game.rhai").see("There is no function").click("Undo this");
    window.see("Code of weather.rhai").see_no("There is no function").see("It rains");
    window.choose("Files").click("Delete weather.rhai").click("Dismiss");
    window.choose("Files").click("Deleted files").click("Bring it back").see(WORDS);
    let files = ["game.rhai", "mode.json", "weather.rhai"].map(|it| format!("modes/ants/{it}"));
    assert_eq!(window.assert_rests().workspace.list("modes"), files);
}

#[test]
fn undoing_a_new_name_keeps_what_was_typed_since() {
    let mut window = scripts(&ants());
    window.choose("Files").click("Rename game.rhai").type_text("main").key(Key::Enter);
    window.see("Code of main.rhai").rewrite(WORDS).click("Undo this");
    window
        .see("Code of game.rhai")
        .see(WORDS)
        .assert_rests()
        .file_says("modes/ants/game.rhai", WORDS);
    assert!(!window.workspace.exists("modes/ants/main.rhai"));
}

#[test]
fn a_new_file_does_not_show_the_text_of_a_deleted_namesake() {
    let mut window = scripts(&ants());
    window.see("START_ENERGY").choose("Files").click("Delete game.rhai").see("Code of mode.json");
    window.choose("Files");
    assert!(window.find("Delete mode.json").is_none() && window.shows("Delete mode.json"));
    window.key(Key::Escape).choose("New file").type_text("game").key(Key::Enter);
    assert!(!window.see("Code of game.rhai").shows("START_ENERGY"));
}

#[test]
fn a_second_window_follows_and_loses_no_typing() {
    let workspace = ants();
    let mut window = scripts(&workspace);
    window.see("Code of game.rhai").assert_rests();
    mode::rename_file(&workspace, "modes/ants/game.rhai", "main").unwrap();
    window.see("Code of main.rhai").assert_rests().rewrite(WORDS);
    let deleted = mode::delete(&workspace, "ants").unwrap();
    window.file_says("modes/ants/main.rhai", WORDS).see("Board, ");
    assert!(deleted.restore(&workspace).unwrap());
    window
        .see("START_ENERGY")
        .choose("Files")
        .click("Deleted files")
        .click("Bring it back")
        .see(WORDS);
}

#[test]
fn a_mode_is_renamed_deleted_and_brought_back_with_its_saved_game() {
    for size in [Window::LAPTOP, Window::PHONE] {
        let mut window = Window::with(ants(), Route::Mode("ants".into()), size);
        window.click_cell(3, 3).see("population 1").click("Home");
        window
            .click("More for Ants")
            .click("Rename this mode")
            .type_text("conquest")
            .key(Key::Enter);
        window
            .see("\"Conquest\" is taken")
            .type_text(" 2")
            .key(Key::Enter)
            .see("More for conquest 2");
        window.assert_fits().click("Undo this").click("More for Ants").click("Delete this mode");
        window.see_no("More for Ants").see_no("Where you left off").click("Dismiss");
        window.click("Deleted modes and files").assert_fits().click("Bring it back");
        window.click("Play on").see("population 1");
    }
}

#[test]
fn a_changed_shipped_mode_can_only_be_restored() {
    let workspace = calm(Workspace::in_memory());
    workspace.write("modes/conquest/mine.rhai", WORDS).unwrap();
    let mut window = Window::with(workspace, Route::Home, Window::LAPTOP);
    window.click("More for Conquest").lacks("Delete this mode").click("Restore the original");
    window.see_no("More for Conquest").see("More for My Conquest");
    window.click("New mode").type_text("my conquest").key(Key::Enter).see("is taken");
}

#[test]
fn the_life_board_stays_under_a_rule_that_is_renamed() {
    let mut window =
        Window::with(calm(Workspace::in_memory()), Route::Mode("life".into()), Window::LAPTOP);
    window.click("Rule").click("Seeds").click("Open the scripts").see("Code of seeds.rhai");
    window.click("Files").click("Rename seeds.rhai").type_text("sparks").key(Key::Enter);
    window.see("Code of sparks.rhai").pass(1.0).lacks("Run this script").see("Life  ·  Seeds");
}

#[test]
fn an_own_pattern_is_renamed_and_deleted() {
    let workspace = calm(Workspace::in_memory());
    workspace.write("patterns/ship.rle", "bo$2bo$3o!").unwrap();
    let mut window = Window::with(workspace, Route::Mode("life".into()), Window::LAPTOP);
    window.click("More for ship").click("Rename ship").type_text("boat").key(Key::Enter);
    window.click("More for boat").click("Delete boat").see_no("Your patterns").click("Undo this");
    assert_eq!(window.see("Your patterns").workspace.list("patterns"), ["patterns/boat.rle"]);
}

#[test]
fn the_dialog_fits_a_phone_in_german() {
    let start = Start {
        language: Some("de".into()),
        route: Route::Scripts("ants".into()),
        ..Window::start()
    };
    let mut window = Window::started(ants(), start, Window::PHONE);
    window.click("Neue Datei").click("Level").type_text("aux").key(Key::Enter);
    window.see("braucht Windows selbst").assert_fits().type_text("2").key(Key::Enter);
    window.file_says("modes/ants/levels/aux2.json", "{\n  \"version\": 1\n}\n");
}
