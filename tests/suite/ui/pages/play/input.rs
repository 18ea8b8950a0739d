//! Playing with mouse, keyboard and fingers.

use std::time::Duration;

use egui::{Event, Key, Modifiers, Pos2, TouchDeviceId, TouchId, TouchPhase, pos2, vec2};
use lifelab::ui::Route;
use lifelab::workspace::Settings;

use crate::ui::Window;
use crate::ui::playground::{self, SCRIPT, open, open_with};

#[test]
fn a_click_hits_its_cell_and_a_quick_stroke_leaves_no_gaps() {
    let mut window = open();
    window.click_cell(17, 2).see("Heard: click 17 2").see("Over 17 2").see("Energy: 49 of 50");
    let (from, to) = (window.cell(1, 5), window.cell(10, 5));
    window.pointer(from, true).pointer(to, false).see("population 11");
}

#[test]
fn keys_press_buttons_and_tools_and_the_rest_reach_the_script() {
    let mut window = open();
    window.key(Key::Space).see("Turn: 1");
    window.key(Key::Num1).click_cell(0, 0).see("Heard: click 0 0 brush");
    window.key(Key::L).see("Heard: key l").key(Key::ArrowLeft).see("Heard: key left");
    window.keys(Modifiers::COMMAND, Key::X).keys(Modifiers::ALT, Key::X);
    assert!(window.shows("Heard: key left"));
}

#[test]
fn space_on_a_focused_button_presses_only_that_button() {
    let mut window = open();
    window.focus("keep").key(Key::Space).see("Best: 7");
    assert!(window.shows("Turn: 0"));
}

#[test]
fn the_board_works_from_the_keyboard() {
    let mut window = open();
    window.focus("Board, ").see("Cell 10, 5: dead");
    window.key(Key::ArrowRight).key(Key::ArrowUp).key(Key::Enter).see("Heard: click 11 4");
    window.see("Cell 11, 4: alive").see("Over 11 4");
    window.keys(Modifiers::SHIFT, Key::ArrowDown).see("population 2");
    window.key(Key::End).key(Key::ArrowRight).see("Cell 19, 5");
    window.key(Key::Space).see("Turn: 1");
}

#[test]
fn game_keys_do_nothing_while_the_user_types() {
    let mut window = open();
    window.click("More").click("Open a code").see("Paste the code");
    window.key(Key::Space).key(Key::X).key(Key::Escape).see_no("Paste the code").frames(3);
    assert!(window.shows("Heard: nothing"));
    assert_eq!(*window.route(), playground::route());
}

#[test]
fn a_dialog_keeps_clicks_from_the_board() {
    let mut window = open();
    let corner = window.cell(0, 0);
    window.click("ask").see("Shall we?").click_at(corner);
    assert!(window.shows("population 0"));
    window.key(Key::Enter).see_no("Shall we?").click_cell(0, 0).see("population 1");
}

#[test]
fn a_message_shows_for_a_while_and_again_when_it_is_repeated() {
    let mut window = open();
    window.click("say").see("Good morning").see_no("Good morning").click("say").see("Good morning");
}

#[test]
fn escape_and_the_script_can_leave_the_mode() {
    open().key(Key::Escape).until("home", |window| *window.route() == Route::Home);
    open().click("quit").until("home", |window| *window.route() == Route::Home);
    let mut window = open_with(&SCRIPT.replace("key != \"escape\"", "true"), Window::LAPTOP);
    window.key(Key::Escape).see("Heard: key escape");
    assert_eq!(*window.route(), Route::Saved("saves/yard/last.json".into()));
}

#[test]
fn escape_closes_a_window_that_was_opened_for_the_mode() {
    let start =
        lifelab::ui::Start { route: playground::route(), only_this: true, ..Window::start() };
    let mut window = Window::started(playground::workspace(SCRIPT, 20, 10), start, Window::LAPTOP);
    window.see("Heard").harness.key_down(Key::Escape);
    window.until("the window to close", |window| {
        window.commands().contains(&egui::ViewportCommand::Close)
    });
}

#[test]
fn the_window_rests_when_effects_glides_and_pulses_are_over() {
    let mut window = open();
    window.click_cell(3, 3).click_cell(4, 3).click_cell(5, 3).click("Next");
    assert_eq!(window.sleeps_for(), Duration::ZERO);
    window.assert_rests();
}

#[test]
fn a_timer_keeps_its_rhythm_and_the_window_sleeps_between_its_rings() {
    let mut window =
        open_with(&SCRIPT.replace("fn on_turn", "fn on_turn(game) {}\nfn unused"), Window::LAPTOP);
    window.click("run").see("Turn: 1").pass(0.2);
    assert!(window.sleeps_for() > Duration::from_millis(100), "{:?}", window.sleeps_for());
    assert!(window.pass(2.0).shows("Turn: 5"), "{:?}", window.texts());
}

#[test]
fn with_reduced_motion_nothing_pulses() {
    let mut window = open();
    Settings::update(&window.workspace, |settings| settings.reduced_motion = true).unwrap();
    window.click_cell(3, 3).see("population 1").pass(1.0);
    assert!(window.sleeps_for() > Duration::from_secs(3600));
}

/// A finger comes with the pointer events that a browser or the system makes of the first one.
fn touch(window: &mut Window, finger: u64, phase: TouchPhase, pos: Pos2) {
    let (device_id, id) = (TouchDeviceId(0), TouchId(finger));
    let events = &mut window.harness.input_mut().events;
    events.push(Event::Touch { device_id, id, phase, pos, force: None });
    let (button, modifiers) = (egui::PointerButton::Primary, Modifiers::NONE);
    if finger == 0 {
        events.push(Event::PointerMoved(pos));
    }
    if finger == 0 && phase != TouchPhase::Move {
        events.push(Event::PointerButton {
            pos,
            button,
            pressed: phase == TouchPhase::Start,
            modifiers,
        });
    }
    window.frames(1);
}

fn stroke(window: &mut Window, from: Pos2, to: Pos2) {
    touch(window, 0, TouchPhase::Start, from);
    (1..=4).for_each(|part| touch(window, 0, TouchPhase::Move, from.lerp(to, part as f32 / 4.0)));
    touch(window, 0, TouchPhase::End, to);
    window.frames(2);
}

fn tapped_column(window: &mut Window, point: Pos2) -> i64 {
    stroke(window, point, point);
    let heard = window.texts().into_iter().find(|text| text.starts_with("Heard: click")).unwrap();
    heard.split(' ').nth(2).unwrap().parse().unwrap()
}

#[test]
fn on_a_phone_a_pinch_zooms_and_a_finger_then_moves_the_board_without_drawing() {
    let mut window =
        Window::with(playground::workspace(SCRIPT, 80, 60), playground::route(), Window::PHONE);
    let middle = window.cell(40, 30);
    touch(&mut window, 0, TouchPhase::Start, middle - vec2(20.0, 0.0));
    touch(&mut window, 1, TouchPhase::Start, middle + vec2(20.0, 0.0));
    for reach in [20.0, 60.0, 120.0] {
        touch(&mut window, 0, TouchPhase::Move, middle - vec2(reach, 0.0));
        touch(&mut window, 1, TouchPhase::Move, middle + vec2(reach, 0.0));
    }
    touch(&mut window, 1, TouchPhase::End, middle + vec2(120.0, 0.0));
    touch(&mut window, 0, TouchPhase::End, middle - vec2(120.0, 0.0));
    assert!(window.frames(2).shows("population 0"));
    // Six times as large, a cell is about 26 points wide.
    assert_eq!(tapped_column(&mut window, middle), 40);
    assert_eq!(tapped_column(&mut window, middle + vec2(104.0, 0.0)), 44);
    stroke(&mut window, pos2(320.0, middle.y), pos2(60.0, middle.y));
    assert!(window.shows("population 2"));
    assert_eq!(tapped_column(&mut window, middle), 50);
}

#[test]
fn a_finger_draws_while_the_whole_board_is_shown() {
    let mut window = open_with(SCRIPT, Window::PHONE);
    let (from, to) = (window.cell(2, 5), window.cell(13, 5));
    stroke(&mut window, from, to);
    window.see("population 12");
}

#[test]
fn on_a_phone_everything_fits_and_is_large_enough_for_a_finger() {
    let mut window = open_with(SCRIPT, Window::PHONE);
    for label in ["Next", "Brush", "Home", "Zoom in", "Rewind", "Why?"] {
        assert!(window.frames(2).rect(label).size().min_elem() >= 44.0, "{label}");
    }
    window.assert_fits().click("Next").click("Rewind").assert_fits().click("Rewind");
    window.click("fail").assert_fits().click("ask").assert_fits();
}

#[test]
fn absurd_drawings_and_tiny_windows_do_no_harm() {
    let script = r#"fn draw(game, view) {
        for n in [1 << 40, -(1 << 40), 0] {
            view.area(n, n, n, n, "red"); view.circle(n, n, n, "red"); view.label(n, n, "", "red");
            view.outline([[n, 0], [0, n], [n, n]], "red"); view.ghost([[1]], n, n, "red");
            view.thing(#{ x: n, y: 0 }, #{ symbol: "", size: n, bar: [n, 0] });
            view.bar("", n, -n, "red");
        }
        view.outline([], "red"); view.button("", "act"); view.stat("", ""); view.text("Still here");
    }"#;
    for size in [Window::LAPTOP, vec2(120.0, 90.0)] {
        let mut window = open_with(script, size);
        window.see("Still here").click("Rewind").click("Why?").frames(2);
    }
}
