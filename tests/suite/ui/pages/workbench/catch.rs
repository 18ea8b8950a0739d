//! "Catch the AI".

use egui::vec2;
use lifelab::lesson::{MAIN_LESSON, Progress};

use super::{Window, bench, step};

const RUN: &str = "Run it beside the reference";

fn hunting() -> Window {
    let mut window = bench("6", &[]);
    window.choose("Catch the AI").see("Prepared example").choose("Show it anyway");
    window.choose(RUN).see("both do the same");
    window
}

fn is_caught(window: &Window) -> bool {
    Progress::load(&window.workspace, MAIN_LESSON).unwrap().of(&step("6")).caught
}

#[test]
fn a_board_that_exposes_the_change_is_kept_as_a_catch() {
    let mut window = hunting();
    assert!(!is_caught(&window));
    window.choose("Start again");
    let board = window.assert_rests().find("Your test board").unwrap().rect();
    // The core is in the middle, so this is on one of its diagonals.
    let cell = board.height() / 21.0;
    window.click_at(board.min + vec2(11.5, 6.5) * cell).choose(RUN).see("Caught!").see("(11, 6)");
    assert!(is_caught(&window));
}

#[test]
fn a_board_that_was_shown_is_no_catch() {
    let mut window = hunting();
    window.choose(RUN).choose(RUN).choose("Give up and show a board").choose(RUN).see("Caught!");
    assert!(!is_caught(&window));
}

#[test]
fn a_board_that_was_shown_on_an_earlier_day_is_no_catch_either() {
    let mut window = hunting();
    window.choose(RUN).choose(RUN).choose("Give up and show a board").choose("Home");
    let mut later = Window::with(window.workspace.clone(), super::route("6"), Window::LAPTOP);
    later.choose("Catch the AI").choose("Show it anyway");
    let board = later.assert_rests().find("Your test board").unwrap().rect();
    later.click_at(board.min + vec2(11.5, 6.5) * board.height() / 21.0).choose(RUN).see("Caught!");
    assert!(!is_caught(&later));
}
