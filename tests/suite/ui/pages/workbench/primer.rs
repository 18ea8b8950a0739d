//! Each kind of step in the primer, and the ways into it and out of it.

use egui::{Event, Key, TouchDeviceId, TouchId, TouchPhase, Vec2, vec2};
use lifelab::lesson::{PRIMER, Progress};
use lifelab::ui::Route;
use lifelab::workspace::Workspace;

use super::calm;
use crate::lesson::Garden;
use crate::lesson::primer::primer;
use crate::ui::Window;

fn route(key: &str) -> Route {
    Route::Lesson { name: PRIMER.into(), step: Some(key.into()) }
}

fn at(key: &str, size: Vec2) -> Window {
    Window::with(calm(Workspace::in_memory()), route(key), size)
}

fn solve(workspace: &Workspace, steps: std::ops::Range<usize>) {
    for step in &primer().steps[steps] {
        workspace.write(&step.file, &step.reference.text).unwrap();
        Progress::update(workspace, PRIMER, |all| all.of_mut(step).note_checks(true)).unwrap();
    }
}

#[test]
fn a_prediction_comes_before_the_game_and_every_answer_is_kept() {
    let mut window = at("2", Window::LAPTOP);
    window.see("Choose your prediction first").assert_rests();
    assert!(!window.shows("Board, "));
    let wrong = window.rect("At x 6, y 7").center();
    window.click_at(wrong).see("It does not follow").see("The red cell is at x 6, y 3.");
    window.lacks("Step passed!").focus("At x 6, y 3").key(Key::Enter).see("Step passed!");
    window.file_says(
        "first-steps-in-rhai/02_variables.rhai",
        "fn answers_to_02_variables() {\n    [4, 3]\n}\n",
    );
    window.lacks("Compare with ours");

    let mut again = Window::with(window.workspace.clone(), route("2"), Window::LAPTOP);
    again.see("Not this one: At x 6, y 7").see("Right: At x 6, y 3").see("On to Step 3");
}

#[test]
fn a_step_to_try_shows_its_scene_at_once_also_on_a_phone() {
    let mut window = at("5", Window::PHONE);
    window.choose("Question").assert_fits().choose("See it in the game").see("population 1");
    window.choose("Flip right").see("population 2");
    window.choose("Question").choose("When only right is true").see("Step passed!").assert_fits();
    window.choose("On to Step 6").choose("Game").see("length: 7");
}

#[test]
fn lines_are_put_in_order_with_the_keyboard() {
    let mut window = at("7", Window::LAPTOP);
    window.see("Failed: ").focus("Place 2: count += 1;").key(Key::ArrowDown).key(Key::ArrowDown);
    window.see("Place 4: count += 1;").choose("Move line 7 down").see("Step passed!");
    let step = primer().steps.remove(6);
    window.file_says(&step.file, &step.reference.text);
}

#[test]
fn lines_are_dragged_by_mouse_and_by_finger() {
    for size in [Window::LAPTOP, Window::PHONE] {
        let mut window = at("7", size);
        if size == Window::PHONE {
            window.choose("Code");
        }
        for (line, past) in [("Place 2: ", "Place 4: "), ("Place 6: ", "Place 7: ")] {
            let from = window.assert_fits().assert_rests().rect(line).center();
            let to = window.rect(past).center() + vec2(0.0, 8.0);
            let touch = |window: &mut Window, phase, pos| {
                let (device_id, id) = (TouchDeviceId(0), TouchId(0));
                if size == Window::PHONE {
                    window.harness.event(Event::Touch { device_id, id, phase, pos, force: None });
                }
            };
            touch(&mut window, TouchPhase::Start, from);
            window.pointer(from, true);
            for pos in [from.lerp(to, 0.5), to] {
                touch(&mut window, TouchPhase::Move, pos);
                window.harness.hover_at(pos);
                window.frames(1);
            }
            touch(&mut window, TouchPhase::End, to);
            window.pointer(to, false);
        }
        window.see("Step passed!");
    }
}

#[test]
fn a_line_in_an_impossible_place_is_named_and_can_be_moved_back() {
    let mut window = at("7", Window::LAPTOP);
    window.choose("Move line 2 down").see("The red line cannot stand there");
    window.choose("Move line 3 up").see_no("The red line").focus("Place 5: }");
    window.key(Key::ArrowUp).key(Key::ArrowUp).see("closes a bracket that is not open yet");
    window.key(Key::ArrowDown).key(Key::ArrowDown).see_no("The red line").see("Failed: ");
}

#[test]
fn a_puzzle_whose_lines_were_changed_elsewhere_opens_in_the_editor() {
    let mut window = at("7", Window::LAPTOP);
    window.see("Place 1: ");
    window
        .workspace
        .write("first-steps-in-rhai/07_counting.rhai", "fn count_cells(game, y) { 0 }")
        .unwrap();
    window.see("Code of 07_counting").rewrite(&primer().steps[6].starter).see("Place 1: ");
}

#[test]
fn a_mistake_in_another_step_can_be_reached_from_a_question() {
    let workspace = calm(Workspace::in_memory());
    workspace.write("first-steps-in-rhai/04_if.rhai", "fn colour_of_row(y) {").unwrap();
    let mut window = Window::with(workspace, route("5"), Window::LAPTOP);
    window.choose("Show the problem").see("Code of 04_if");
}

#[test]
fn the_primer_comes_first_and_leads_on_to_cell_defense() {
    let mut window = Window::with(calm(Workspace::in_memory()), Route::Home, Window::LAPTOP);
    let first = window.see("Start here").rect("Lesson: First steps in Rhai");
    assert!(first.left() < window.rect("Lesson: Build Cell Defense").left());
    solve(&window.workspace, 0..10);
    window.choose("Lesson: First steps in Rhai").see("Code of 11_lists_of_objects");
    window.rewrite(&primer().steps[10].reference.text).see("You have finished this lesson.");
    window.choose("Next lesson: Build Cell Defense").see("Code of 00_warm_up");
    window.choose("Home").see("Go on here").lacks("Start here");
}

#[test]
fn a_stuck_student_is_led_to_the_step_that_they_lack_and_back() {
    let garden = Garden::within(calm(Workspace::in_memory()));
    let needs = r#"{"version": 1, "needs": ["first-steps-in-rhai/01-calls", "first-steps-in-rhai/06-loops"]}"#;
    garden.author("01-plant-a-row/step.json", needs);
    solve(&garden.workspace, 0..1);
    let own = Route::Lesson { name: "garden".into(), step: Some("1".into()) };
    let mut window = Window::with(garden.workspace.clone(), own.clone(), Window::LAPTOP);
    window.rewrite("fn plant_row(game, x, y) { }").assert_rests().lacks("Practise it");
    // The app's clock leaps over two minutes of trying.
    window.harness.input_mut().time = Some(window.harness.ctx.time() + 130.0);
    window.frames(1).harness.input_mut().time = None;
    window.rewrite("fn plant_row(game, x, y) { x }").see("This builds on \"Loops\"");
    window.choose("Practise it").see("Code of 06_loops").see("Back to Step 1: Plant a row");
    window.rewrite(&primer().steps[5].reference.text).see("Step passed!").lacks("On to ");
    window.choose("Back to Step 1").see("fn plant_row(game, x, y) { x }");
    assert_eq!(*window.route(), own);
    window.choose("Hints").choose("Show hint 1").lacks("Practise it");
    window.choose("Calls").see("Code of 01_calls");
}
