//! From a red step to a green one, and on.

use egui::{Key, Modifiers, vec2};
use lifelab::lesson::{Lesson, MAIN_LESSON, Progress};
use lifelab::ui::Route;
use lifelab::workspace::{History, Workspace};

use super::{HALF_RIGHT, Window, bench, calm, route, step};

#[test]
fn a_student_types_a_step_from_red_to_green_and_goes_on() {
    let six = step("6");
    let mut window = bench("6", &[]);
    window.see(&six.heading()).see("Failed: Straight at the core").see("Steps: 0 of 16");

    window.rewrite(HALF_RIGHT).see("Passed: One step, never a diagonal").see("Failed: ");
    window.lacks("Step passed!");

    window.keys(Modifiers::COMMAND, Key::A).type_text("fn move_enemy(enemy, core) {");
    for line in [
        "if enemy.x != core.x { enemy.x += sign(core.x - enemy.x); }",
        "else { enemy.y += sign(core.y - enemy.y); }",
        "}",
    ] {
        window.key(Key::Enter).type_text(line);
    }
    window.see("Step passed!").see("Steps: 1 of 16").saves(&six, |done| done.passes);
    assert!(History::of(&window.workspace, &six.file).versions()[0].passed);

    window.choose("On to Step 7").see("Code of 07_find_shields.rhai").see_no("Step passed!");
    window.see("Step 6: Movement (passed)").assert_rests();
}

#[test]
fn an_outside_edit_changes_the_running_game_and_keeps_its_board() {
    let three = step("3");
    let folder = tempfile::tempdir().unwrap();
    let mut window =
        Window::with(calm(Workspace::on_disk(folder.path().into())), route("3"), Window::LAPTOP);
    window.click_cell(3, 4);
    window.lacks("Beehive");

    std::fs::write(folder.path().join(&three.file), &three.reference.text).unwrap();
    window.rect("Beehive");
    window.see("Step passed!").try_out("`cell: ${game.cell(3, 4)}`").see("cell: alive");
}

#[test]
fn breaking_a_passed_step_from_the_helpers_shows_as_a_regression() {
    let six = step("6");
    let helper = |body| format!("fn towards(from, to) {{ {body} }}");
    let own = "fn move_enemy(e, c) { if e.x != c.x { e.x += towards(e.x, c.x); } else { e.y += towards(e.y, c.y); } }";
    let mut window =
        bench("7", &[(&six.file, own), ("cell-defense/helpers.rhai", &helper("sign(to - from)"))]);
    window.see("Step 6: Movement (passed)").choose("helpers.rhai").rewrite(&helper("0"));
    window.choose("Step 6: Movement (no longer passes)").see("This step passed before");
    window.choose("Show the history").see("History of 06_move_enemies.rhai");
}

#[test]
fn the_lesson_opens_where_it_was_left_with_its_answers() {
    let six = step("6");
    let mut window = bench("0", &[(&six.file, &six.reference.text)]);
    window.choose("Step 6: Movement").see("Step passed!");
    window.focus("Your prediction").type_text("Twenty, über {x}");
    window.focus("Your answer").type_text("Along the larger gap");
    window.click("Home").saves(&six, |done| done.reflection == "Along the larger gap");

    let again = Route::Lesson { name: MAIN_LESSON.into(), step: None };
    let mut window = Window::with(window.workspace.clone(), again, Window::LAPTOP);
    window.see("Code of 06_move_enemies.rhai").see("Twenty, über {x}").see("Along the larger gap");
}

#[test]
fn the_confetti_for_a_pass_comes_to_rest() {
    let six = step("6");
    let workspace = Workspace::in_memory();
    workspace.write(&six.file, &six.reference.text).unwrap();
    let mut window = Window::with(workspace, route("6"), Window::LAPTOP);
    assert!(window.see("Step passed!").pass(0.5).sleeps_for().is_zero());
    window.assert_rests();
}

#[test]
fn a_link_to_an_unknown_step_says_so_and_opens_the_lesson() {
    bench("99", &[]).see("has no step \"99\"").see("Code of 00_warm_up.rhai");
}

#[test]
fn every_task_and_hint_can_be_drawn() {
    let lesson = Lesson::load(&Workspace::in_memory(), MAIN_LESSON).unwrap();
    let workspace = calm(Workspace::in_memory());
    Progress::update(&workspace, MAIN_LESSON, |progress| {
        lesson.steps.iter().for_each(|step| progress.of_mut(step).hints = step.hints.len());
    })
    .unwrap();
    let mut window = Window::with(workspace, route("0"), Window::LAPTOP);
    for step in &lesson.steps {
        // No result of a job moves these two controls.
        window.click(&step.heading()).see(&step.predict.replace('`', ""));
        window.click("Hints").see(&step.hints[2].title);
    }
}

#[test]
fn on_a_phone_the_panes_are_tabs() {
    let mut window = Window::with(calm(Workspace::in_memory()), route("6"), Window::PHONE);
    window.see("Predict").assert_fits();
    window.lacks("Code of ");
    window
        .choose("Code")
        .rewrite(HALF_RIGHT)
        .choose("Checks")
        .see("Passed: One step")
        .assert_fits();
    window.choose("Open in the game").see("Board, 11").assert_fits();
    window.choose("Code").rewrite(&step("6").reference.text).choose("Step passed!").assert_fits();
    window.choose("On to Step 7").see("Step 7: Shields").see("Predict").assert_rests();
}

#[test]
fn on_a_tablet_the_task_and_the_game_share_a_column() {
    let mut window = Window::with(calm(Workspace::in_memory()), route("6"), vec2(1024.0, 768.0));
    window.see("Predict").see("Code of ").see("Failed: ").assert_fits();
    window.choose("Game").see("Board, ").see("Code of ").see_no("Predict").assert_fits();
}

#[test]
fn on_a_laptop_everything_is_in_view_at_once() {
    let mut window = bench("6", &[]);
    let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, Window::LAPTOP);
    for label in ["Your prediction", "Open in the game", "Board, ", "Next round", "helpers.rhai"] {
        window.rect(label);
        assert!(screen.contains_rect(window.frames(3).rect(label)), "{label} is out of view");
    }
}

#[test]
fn cards_of_different_heights_leave_the_editor_its_size() {
    let mut window = bench("6", &[]);
    let top = window.see("Failed:").rect("Console").top();
    for _ in 0..2 {
        window.rewrite("fn move_enemy(enemy, core) {\n    enemy.x = 70%;\n}").see("percentage");
        window.rewrite("fn move_enemy(enemy, core) {\n    )\n}").see("closes nothing");
        window.rewrite("fn move_enemy(enemy, core) {\n    2(1);\n}").see("Multiplying");
    }
    assert_eq!(window.frames(3).rect("Console").top(), top);
}
