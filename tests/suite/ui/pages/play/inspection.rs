//! Errors, reloading, "why?" and rewinding on the game screen.

use egui::Key;

use crate::ui::Window;
use crate::ui::playground::{SCRIPT, SCRIPT_PATH, edit, open, open_with};

#[test]
fn a_failed_hook_pauses_the_game_and_names_its_line() {
    let mut window = open();
    window.click("fail").see("The game is paused").see("The sky fell").see("game.rhai, line 28");
    window.click("Go on").see_no("The game is paused");
}

#[test]
fn an_edit_keeps_the_board_and_a_broken_one_keeps_the_code() {
    let mut window = open();
    window.click_cell(1, 1);
    edit(&window, "COST = 1", "COST = 10");
    window.frames(2).click_cell(2, 2).see("Energy: 39 of 50").see("population 2");
    edit(&window, "COST = 1", "COST = (");
    window.see("The last good code keeps running").click_cell(3, 3).see("Energy: 29 of 50");
    edit(&window, "COST = 1", "COST = 1");
    window.see_no("The last good code keeps running");
}

#[test]
fn an_edit_to_the_start_offers_a_restart_which_can_be_undone() {
    let mut window = open();
    window.click_cell(1, 1);
    edit(&window, "game.energy = 50", "game.energy = 5");
    window.see("only after a restart").click("Restart now").see("Energy: 5 of 50");
    window.see_no("only after a restart").see("population 0");
    window.click("Rewind").click("Back to the game before").see("Energy: 49 of 50");
}

#[test]
fn a_mode_that_does_not_load_starts_once_it_is_mended() {
    let mut window = open_with("fn draw(game, view) {", Window::LAPTOP);
    window.see("This mode cannot start yet");
    edit(&window, "COST", "COST");
    window.see("Heard: nothing");
}

#[test]
fn why_names_the_line_behind_a_cell_a_thing_and_the_energy() {
    let mut window = open();
    window.click("Next").click_cell(4, 4).click("Why?");
    window.click_cell(4, 4).see("Cell 4, 4 is \"alive\"").see("This line set it, in turn 1");
    window.see("game.rhai, line 11").see("game.set_cell(x, y, \"alive\");");
    window.click_cell(1, 9).see("game.runners[0]").see("last changed its x").see("line 18");
    window.click("Energy").see("game.spend(COST);");
    window.key(Key::Escape).see("Heard: click 4 4").see("population 1");
}

#[test]
fn why_shows_the_lines_of_the_rule_that_made_a_cell() {
    let mut window = open();
    window.click_cell(3, 3).click_cell(4, 3).click_cell(5, 3).click("Next").click("Why?");
    window.click_cell(4, 2).see("In the last generation").see("cell = \"dead\"\naround.alive = 3");
    window.see("The rule says \"alive\".").see("let n = around.alive;").see("n = 3");
    window.see("cell = \"alive\"\naround.alive = 1").see("The rule says \"dead\".");
}

#[test]
fn time_stands_still_while_the_player_asks_why() {
    let mut window = open();
    window.click("run").click("Why?").pass(3.0).click("Why?");
    assert!(window.shows("Turn: 0"));
    window.see("Turn: 1");
}

#[test]
fn rewinding_loses_nothing_until_the_player_goes_on_from_there() {
    let mut window = open();
    window.click_cell(1, 1).click_cell(3, 3).click_cell(5, 5);
    window.click("Rewind").click("One moment back").click("One moment back").see("population 1");
    window.click_cell(9, 9).key(Key::Space).click("Rewind").see("population 3").see("Turn: 0");
    window.click("Rewind").focus("Timeline").key(Key::ArrowLeft).see("population 2");
    window.click("Play on from here").click_cell(9, 9).see("Energy: 47 of 50");
}

#[test]
fn the_same_inputs_play_again_under_new_code() {
    let mut window = open();
    window.click_cell(1, 1).click_cell(3, 3).click_cell(5, 5);
    window.click("Rewind").click("One moment back").click("One moment back");
    edit(&window, "COST = 1", "COST = 10");
    window
        .frames(2)
        .click("Play the same inputs again")
        .see("Energy: 29 of 50")
        .see("population 3");
}

#[test]
fn the_device_tells_three_kinds_of_press_apart() {
    let script = SCRIPT.replace(
        "    view.energy_bar();",
        "    view.layout = \"device\"; view.caption(`Got ${game.heard}.`); return;",
    );
    let mut window = open_with(&script, Window::LAPTOP);
    let button = window.frames(2).rect("The big button").center();
    window.click_at(button).see("Got press.");
    window.pointer(button, true).see("Got long_press.").pointer(button, false).pass(1.0);
    assert!(window.shows("Got long_press."));
    for _ in 0..2 {
        window.harness.key_press(Key::Space);
    }
    window.see("Got double_press.").key(Key::Space).see("Got press.").assert_rests();
    window.click("Small window on top").see_no("Rewind").see("The big button");
    window.click("Back to the large window").see("Rewind");
}

#[test]
fn an_error_leads_to_its_line_in_the_editor_where_keys_type_and_do_not_play() {
    for size in [Window::LAPTOP, Window::PHONE] {
        let mut window = open_with(SCRIPT, size);
        window.click("fail").click("game.rhai, line 28").see("const COST");
        window.until("the editor's focus", |window| window.harness.ctx.text_edit_focused());
        window.key(Key::Space).type_text("// ").key(Key::Escape).key(Key::Escape);
        window.until("the edit to be saved", |window| {
            window.workspace.read(SCRIPT_PATH).unwrap().unwrap().contains("// \"fail\" =>")
        });
        window.assert_fits().click("Open the scripts").see_no("The game is paused");
        window.click("fail").see("Heard: fail").see("Turn: 0");
    }
}
