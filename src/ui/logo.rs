//! The product's sign: a glider.

use egui::{Color32, Painter, Rect, Vec2, vec2};

use super::theme::rgb;

const CELLS: [(u8, u8, Color32); 5] = [
    (1, 0, rgb(0x3de69a)),
    (2, 1, rgb(0x38c8f0)),
    (0, 2, rgb(0xff6ec7)),
    (1, 2, rgb(0xb084ff)),
    (2, 2, rgb(0x6f8dff)),
];

pub fn paint(painter: &Painter, rect: Rect) {
    let side = rect.width() / 3.0;
    for (x, y, colour) in CELLS {
        let corner = rect.min + vec2(x.into(), y.into()) * side;
        let cell = Rect::from_min_size(corner, Vec2::splat(side)).shrink(side * 0.07);
        painter.rect_filled(cell, side * 0.25, colour);
    }
}

#[cfg(not(target_arch = "wasm32"))]
pub fn window_icon() -> egui::IconData {
    const CELL: u8 = 20;
    let pixel = |x: u8, y: u8| {
        let is_gap = [x, y].iter().any(|at| !(1..CELL - 1).contains(&(at % CELL)));
        let cell = CELLS.iter().find(|cell| !is_gap && (cell.0, cell.1) == (x / CELL, y / CELL));
        cell.map_or([0; 4], |(_, _, colour)| colour.to_array())
    };
    let side = 3 * CELL;
    let rgba = (0..side).flat_map(|y| (0..side).flat_map(move |x| pixel(x, y))).collect();
    egui::IconData { rgba, width: side.into(), height: side.into() }
}
