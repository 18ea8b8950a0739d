//! Drawing, selecting and moving about, by mouse, keyboard and finger.

use egui::{Event, Key, Modifiers, Pos2, TouchDeviceId, TouchId, TouchPhase, vec2};
use lifelab::ui::{PickedFile, Route};

use super::{BOARD, GLIDER, Window, cell_at, cells, copied, empty, figure, keys, opened, paste};

fn drag(window: &mut Window, from: Pos2, to: Pos2) {
    window.pointer(from, true).harness.hover_at(to);
    window.frames(1).pointer(to, false).frames(1);
}

#[test]
fn a_click_draws_and_a_second_click_erases() {
    let mut window = empty();
    let point = window.rect(BOARD).center();
    assert_eq!(cells(window.click_at(point)), "o!");
    assert_eq!(cells(window.click_at(point)), "!");
}

#[test]
fn a_quick_drag_leaves_no_gaps_and_is_undone_in_one_go() {
    let mut window = empty();
    let from = window.rect(BOARD).center();
    let to = from + vec2(200.0, 0.0);
    let line = format!("{}o!", cell_at(&mut window, to).0 - cell_at(&mut window, from).0 + 1);
    drag(&mut window, from, to);
    assert_eq!(cells(&mut window), line);
    assert_eq!(cells(window.click("Undo")), "!");
    assert_eq!(cells(window.click("Redo")), line);
    drag(window.click("Erase"), from - vec2(40.0, 0.0), to);
    assert_eq!(cells(&mut window), "!");
}

#[test]
fn the_keyboard_alone_draws_selects_and_runs() {
    use Key::{ArrowDown, ArrowRight, Enter};
    let mut window = empty();
    keys(&mut window, &[Enter, ArrowRight, Enter, ArrowRight, Enter]);
    assert_eq!(cells(&mut window), "3o!");
    window.keys(Modifiers::SHIFT, Key::ArrowLeft).keys(Modifiers::SHIFT, ArrowDown);
    assert_eq!(cells(&mut window), "2o!");
    keys(&mut window, &[Key::Escape, Key::N]);
    assert_eq!(cells(window.see("Generation 1")), "o$o$o!");
}

#[test]
fn the_pen_draws_any_state_of_the_rule() {
    let mut window = empty();
    window.click("Rule").click("Wireworld").click("wire").focus(BOARD);
    keys(&mut window, &[Key::Enter, Key::ArrowRight, Key::Num2, Key::Enter]);
    assert!(copied(&mut window).ends_with("rule = WireWorld\nCB!\n"));
}

#[test]
fn a_selection_rotates_flips_and_is_cut_and_pasted() {
    let mut window = opened(GLIDER);
    window.keys(Modifiers::COMMAND, Key::A);
    assert_eq!(cells(window.click("Rotate")), "o$obo$2o!");
    assert_eq!(cells(window.click("Flip left and right")), "2bo$obo$b2o!");
    assert_eq!(cells(window.click("Flip up and down")), "b2o$obo$2bo!");
    let text = copied(&mut window);
    assert_eq!(figure(window.click("Cut"), "Population"), 0);
    for (times, offset) in [(1, 0.0), (2, 150.0)] {
        paste(&mut window, &text);
        let point = window.rect(BOARD).center() + vec2(offset, 0.0);
        assert_eq!(figure(window.click_at(point), "Population"), 5 * times);
    }
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer_and_fit_undoes_it() {
    let mut window = opened(GLIDER);
    let board = window.rect(BOARD);
    let (point, far) = (board.center() + vec2(203.0, 97.0), board.center() - vec2(300.0, 0.0));
    let (far_cell, cell) = (cell_at(&mut window, far), cell_at(&mut window, point));
    window.harness.event(Event::Zoom(2.5));
    assert_eq!(cell_at(window.frames(1), point), cell);
    assert_ne!(cell_at(&mut window, far), far_cell);
    drag(window.click("Move"), point, far);
    assert_eq!(cell_at(&mut window, far), cell);
    assert_eq!(cell_at(window.click("Fit"), far), far_cell);
}

#[test]
fn cells_far_from_the_origin_and_from_each_other_can_be_shown() {
    let text = "#CXRLE Pos=900000000000000000,0\n2o$2o900000000000000000$2o$2o!";
    let mut window = Window::at(Route::Pattern(PickedFile::new("test.rle", text)));
    // A still life may come to rest before its first generation, with nothing to reset.
    window.click("Stop").click("Zoom out").click("Zoom in").focus(BOARD);
    keys(&mut window, &[Key::ArrowRight, Key::Enter]);
    window.see("Population 9").assert_rests();
}

#[test]
fn two_fingers_zoom_and_draw_nothing() {
    let mut window = Window::narrow(Route::Mode("life".into()));
    let middle = window.rect(BOARD).center();
    let edge = middle + vec2(150.0, 0.0);
    let (before, cell) = (cells(&mut window), cell_at(&mut window, edge));
    let touch = |window: &mut Window, phase, spread: f32| {
        for (finger, side) in [(0, -1.0), (1, 1.0)] {
            let pos = middle + vec2(side * spread, 0.0);
            window.harness.event(Event::Touch {
                device_id: TouchDeviceId(1),
                id: TouchId(finger),
                phase,
                pos,
                force: None,
            });
        }
        window.frames(2);
    };
    window.pointer(middle - vec2(20.0, 0.0), true);
    touch(&mut window, TouchPhase::Start, 20.0);
    touch(&mut window, TouchPhase::Move, 80.0);
    touch(&mut window, TouchPhase::End, 80.0);
    window.pointer(middle - vec2(80.0, 0.0), false);
    assert_eq!(cells(&mut window), before);
    assert!(cell_at(&mut window, edge).0 < cell.0);
}

#[test]
fn on_a_phone_every_panel_fits_behind_its_tab() {
    let mut window = Window::narrow(Route::Mode("life".into()));
    window.click("Select").assert_fits();
    for tab in ["Rule", "Scripts", "Patterns"] {
        window.click(tab).see_no(BOARD).assert_fits();
    }
    window
        .click("Pulsar")
        .see("Oscillator with period 3")
        .click("Stop")
        .assert_fits()
        .assert_rests();
}
