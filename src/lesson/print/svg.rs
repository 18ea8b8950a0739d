//! A board as a picture inside a page, light enough to print.

use super::html::escaped;
use super::sketch::{Frame, Ink, Sketch};
use crate::game::Shape;

/// A cell's side, in the picture's own units.
const CELL: i64 = 20;

pub(super) fn board(sketch: &Sketch, frame: &Frame, label: &str) -> String {
    let (left, top) = (frame.columns.start * CELL, frame.rows.start * CELL);
    let (right, bottom) = (frame.columns.end * CELL, frame.rows.end * CELL);
    let (width, height) = (right - left, bottom - top);
    let corner = |(x, y): &(i64, i64)| {
        (frame.columns.contains(x) && frame.rows.contains(y)).then_some((x * CELL, y * CELL))
    };
    let mut parts = vec![format!(
        r#"<rect class="ground" x="{left}" y="{top}" width="{width}" height="{height}"/>"#
    )];
    let mut lines = String::new();
    for x in frame.columns.clone() {
        lines += &format!("M{} {top}V{bottom}", x * CELL);
        parts.push(text("axis", x * CELL + CELL / 2, top - 7, &x.to_string()));
    }
    for y in frame.rows.clone() {
        lines += &format!("M{left} {}H{right}", y * CELL);
        parts.push(text("axis", left - 9, y * CELL + CELL / 2, &y.to_string()));
    }
    parts.push(format!(r#"<path class="lines" d="{lines}"/>"#));
    parts.extend(sketch.cells.iter().filter_map(|(place, ink)| Some(cell(corner(place)?, ink))));
    parts.extend(sketch.things.iter().filter_map(|(at, letter)| Some(thing(corner(at)?, *letter))));
    parts.extend(sketch.highlights.iter().filter_map(corner).map(|(x, y)| {
        format!(r#"<rect class="look" x="{x}" y="{y}" width="{CELL}" height="{CELL}" rx="3"/>"#)
    }));
    let (width, height) = (width + CELL + 2, height + CELL);
    format!(
        r#"<svg class="board" role="img" aria-label="{}" width="{width}" height="{height}" viewBox="{} {} {width} {height}">{}</svg>"#,
        escaped(label),
        left - CELL,
        top - CELL + 2,
        parts.concat()
    )
}

/// A state other than the usual one carries its letter, for printers without colour.
fn cell((x, y): (i64, i64), ink: &Ink) -> String {
    let [red, green, blue, _] = ink.colour.0;
    let rounding = if matches!(ink.shape, Shape::Circle | Shape::Ring) { 8 } else { 3 };
    let letter = match ink.letter {
        'O' => String::new(),
        letter => text("letter", x + CELL / 2, y + CELL / 2, &letter.to_string()),
    };
    format!(
        r##"<rect class="cell" x="{}" y="{}" width="16" height="16" rx="{rounding}" fill="#{red:02x}{green:02x}{blue:02x}"/>{letter}"##,
        x + 2,
        y + 2
    )
}

fn thing((x, y): (i64, i64), letter: char) -> String {
    let (x, y) = (x + CELL / 2, y + CELL / 2);
    let letter = text("letter", x, y, &letter.to_string());
    format!(r#"<circle class="thing" cx="{x}" cy="{y}" r="7"/>{letter}"#)
}

fn text(class: &str, x: i64, y: i64, text: &str) -> String {
    format!(r#"<text class="{class}" x="{x}" y="{y}">{}</text>"#, escaped(text))
}
