//! A board as a picture inside a page, light enough to print.

use maud::{Markup, html};

use super::sketch::{Region, Sketch, StateStyle};
use crate::game::Shape;

/// A cell's side, in the picture's own units.
const CELL: i64 = 20;

pub(super) fn board(sketch: &Sketch, frame: &Region, label: &str) -> Markup {
    let (left, top) = (frame.columns.start * CELL, frame.rows.start * CELL);
    let (right, bottom) = (frame.columns.end * CELL, frame.rows.end * CELL);
    let (width, height) = (right - left, bottom - top);
    let corner = |(x, y): &(i64, i64)| {
        (frame.columns.contains(x) && frame.rows.contains(y)).then_some((x * CELL, y * CELL))
    };
    let down = frame.columns.clone().map(|x| format!("M{} {top}V{bottom}", x * CELL));
    let across = frame.rows.clone().map(|y| format!("M{left} {}H{right}", y * CELL));
    let lines: String = down.chain(across).collect();
    // With room for the numbers on the axes.
    let (outer_width, outer_height) = (width + CELL + 2, height + CELL);
    let view_box = format!("{} {} {outer_width} {outer_height}", left - CELL, top - CELL + 2);
    html! {
        svg.board role="img" aria-label=(label) width=(outer_width) height=(outer_height) viewBox=(view_box) {
            rect.ground x=(left) y=(top) width=(width) height=(height) {}
            @for x in frame.columns.clone() { text.axis x=(x * CELL + CELL / 2) y=(top - 7) { (x) } }
            @for y in frame.rows.clone() { text.axis x=(left - 9) y=(y * CELL + CELL / 2) { (y) } }
            path.lines d=(lines) {}
            @for (place, ink) in &sketch.cells {
                @if let Some(corner) = corner(place) { (cell(corner, ink)) }
            }
            @for (place, letter) in &sketch.things {
                @if let Some((x, y)) = corner(place) {
                    circle.thing cx=(x + CELL / 2) cy=(y + CELL / 2) r="7" {}
                    (letter_in((x, y), *letter))
                }
            }
            @for (x, y) in sketch.highlights.iter().filter_map(corner) {
                rect.look x=(x) y=(y) width=(CELL) height=(CELL) rx="3" {}
            }
        }
    }
}

/// A state other than the usual one carries its letter, for printers without colour.
fn cell((x, y): (i64, i64), ink: &StateStyle) -> Markup {
    let [red, green, blue, _] = ink.colour.0;
    let fill = format!("#{red:02x}{green:02x}{blue:02x}");
    let rounding = if matches!(ink.shape, Shape::Circle | Shape::Ring) { 8 } else { 3 };
    html! {
        rect.cell x=(x + 2) y=(y + 2) width="16" height="16" rx=(rounding) fill=(fill) {}
        @if ink.letter != 'O' { (letter_in((x, y), ink.letter)) }
    }
}

/// A letter in the middle of the cell that has this corner.
fn letter_in((x, y): (i64, i64), letter: char) -> Markup {
    html! { text.letter x=(x + CELL / 2) y=(y + CELL / 2) { (letter) } }
}
