//! Looking into a failure: its board, stepping through, printed output and the console.

use egui_kittest::kittest::Queryable;

use super::{HALF_RIGHT, bench, step};

#[test]
fn a_failure_shows_its_boards_and_opens_in_the_game() {
    let mut window = bench("7", &[]);
    window
        .see("Expected")
        .see("Got")
        .see("Board, 31")
        .choose("Open in the game")
        .see_no("Board, 31");
    window.try_out("`cells: ${game.population}`").see("cells: 4");
    window.choose("Step 8: ").see("Board, 31");
}

#[test]
fn the_students_game_comes_back_after_the_board_of_a_check() {
    let mut window = bench("7", &[]);
    window.see("Board, 31").choose("Next round");
    window.try_out("`turn: ${game.turn}`").see("turn: 1").choose("Checks");
    window
        .choose("Open in the game")
        .see_no("Board, 31")
        .choose("Back to my game")
        .see("Board, 31");
    window.choose("Open in the game").see_no("Board, 31").choose("Step 8: ").see("Board, 31");
    window.try_out("`still: ${game.turn}`").see("still: 1");
}

#[test]
fn the_opened_call_runs_again_after_each_edit_while_the_students_game_waits() {
    let six = step("6");
    let mut window = bench("6", &[]);
    window.see("Your move_enemy(enemy, core) was given:").see("core = #{x: 6, y: 3");
    window.see("Board, 31").choose("Next round").choose("Open in the game").see("Board, 11");
    window.rewrite(HALF_RIGHT).see("It changed enemy.x from 1 to 2.");
    window
        .rewrite("fn move_enemy(enemy, core) { enemy.y = 1 / 0; }")
        .see("It stopped with an error.");
    window.rewrite(&six.reference.text).see("Step passed!").see("It changed enemy.x from 1 to 2.");
    window.choose("Before").see("enemy = #{x: 1, y: 3").see_no("It changed");
    window.try_out("`x: ${game.enemies[0].x}`").see("x: 1").choose("After");
    window.try_out("`x: ${game.enemies[0].x}`").see("x: 2");

    // The game is where it was left, and has taken up the newest code.
    window.choose("Back to my game").see("Board, 31");
    window
        .try_out("let first = game.enemies[0]; `turn ${game.turn} at ${first.x}`")
        .see("turn 1 at 0");
    window.try_out("move_enemy(first, game.core); `now at ${first.x}`").see("now at 1");
}

#[test]
fn a_start_dialog_leaves_a_narrow_board_in_view() {
    let start = step("1");
    let mut window = bench("5", &[(&start.file, &start.reference.text)]);
    window.see("Enemies march on your core").assert_rests();
    let dialog = window.rect("Enemies march on your core");
    let board = window.harness.get_by_label_contains("Board, 31").rect();
    assert!(board.bottom() < dialog.top() - 30.0, "{board:?} is under {dialog:?}");
}

#[test]
fn a_generated_failure_is_shrunk_to_the_smallest_board() {
    let mut window = bench("7", &[]);
    window.see("Board, 31").choose("Failed: Random boards").choose("Open in the game");
    window.try_out("`cells: ${game.population}`").see("cells: 4");
}

#[test]
fn a_failed_check_is_stepped_through_forwards_and_back() {
    let mut window = bench("6", &[(&step("6").file, HALF_RIGHT)]);
    window.choose("Step through").see("About to run line 2 of 06_move_enemies.rhai");
    // It opens at the case that fails: the enemy straight above the core.
    window.see("→ gap = 0").choose("Next line").see("About to run line 3").see_no("→ gap");
    assert!(window.texts().iter().any(|text| text == "gap = 0"));
    window.choose("Next line").see("move_enemy has ended");
    window.choose("Previous line").choose("Previous line").see("About to run line 2");
    assert!(window.texts().iter().all(|text| text != "gap = 0"));

    // After an edit the lines are no longer those of the record.
    window.rewrite(&format!("\n{HALF_RIGHT}")).see_no("About to run");
}

#[test]
fn the_last_move_of_the_game_is_stepped_through() {
    let mut window = bench("6", &[(&step("6").file, HALF_RIGHT)]);
    window.choose("Next round").choose("Line by line").choose("Step through the game's last move");
    window.see("About to run line").choose("Stop only in my own files").see("About to run line");
}

#[test]
fn printed_lines_show_for_the_game_and_for_a_failed_check() {
    let code = "fn find_shields(game) {\n    print(`looking at ${game.width}`);\n    []\n}";
    let mut window = bench("7", &[(&step("7").file, code)]);
    window.see("Printed during this check").choose("Output (").see("looking at 31");
    window.see("07_find_shields.rhai, line 2");
}

#[test]
fn the_console_works_on_a_copy_and_explains_errors() {
    let mut window = bench("6", &[]);
    window.try_out("game.score = 40; game.score + 2").see("42");
    window.try_out("`score: ${game.score}`").see("score: 0");
    window.try_out("game.scroe").see("score?");
}

#[test]
fn a_mistake_is_explained_and_mended_with_one_click() {
    let six = step("6");
    let mut window = bench("6", &[]);
    window.see("Board, ").rewrite(&HALF_RIGHT.replace("let gap", "var gap"));
    window.see("Go to line 2").see("The checks will run as soon as").see("does not work yet");
    let problems = lifelab::analysis::lint(
        &[lifelab::base::Source::new("a", HALF_RIGHT.replace("let gap", "var gap"))],
        &lifelab::check::environment(),
    );
    window.choose(&problems[0].fix.as_ref().unwrap().label).file_says(&six.file, HALF_RIGHT);
    window.see_no("Go to line 2").see_no("does not work yet").see("Failed: ");
}
