//! Which part of a board is shown.

use egui::{Painter, Pos2, Rect, Vec2, vec2};

use crate::automaton::Grid;
use crate::ui::board::Canvas;

pub struct Camera {
    /// 1 shows the whole board.
    zoom: f32,
    /// From the middle of the board to the middle of the view, in cells.
    offset: Vec2,
    /// The side of a cell at zoom 1, as last seen.
    fitting_cell: f32,
}

/// Nobody needs a larger cell, in points.
const MAX_CELL_SIZE: f32 = 72.0;

impl Default for Camera {
    fn default() -> Self {
        Self { zoom: 1.0, offset: Vec2::ZERO, fitting_cell: 1.0 }
    }
}

impl Camera {
    /// Places the board in `room`, and never lets it slide out.
    pub fn canvas(&mut self, painter: &Painter, room: Rect, grid: &Grid) -> Canvas {
        self.fitting_cell = Canvas::fitting_cell(grid, room.size(), painter.pixels_per_point());
        self.zoom = self.zoom.min(self.most_zoom());
        let slack = (Canvas::extent(grid) - room.size() / self.cell()).max(Vec2::ZERO) / 2.0;
        self.offset = self.offset.clamp(-slack, slack);
        let centre = room.center() - self.offset * self.cell();
        Canvas::new(painter.with_clip_rect(room), grid, centre, self.cell())
    }

    pub fn is_zoomed(&self) -> bool {
        self.zoom > 1.0
    }

    pub fn can_zoom_in(&self) -> bool {
        self.zoom < self.most_zoom()
    }

    /// `anchor`, measured from the middle of the view, stays over the same cell.
    pub fn zoom_by(&mut self, factor: f32, anchor: Vec2) {
        let before = anchor / self.cell();
        let zoom = (self.zoom * factor).min(self.most_zoom());
        self.zoom = if zoom > 1.001 { zoom } else { 1.0 };
        self.offset += before - anchor / self.cell();
    }

    /// Moves the board by this many points.
    pub fn drag(&mut self, by: Vec2) {
        self.offset -= by / self.cell();
    }

    /// Moves the board just enough to show a point, with a cell to spare.
    pub fn reveal(&mut self, point: Pos2, room: Rect) {
        let spare = (vec2(1.5, 1.5) * self.cell()).min(room.size() / 2.5);
        self.drag(room.shrink2(spare).clamp(point) - point);
    }

    fn cell(&self) -> f32 {
        self.fitting_cell * self.zoom
    }

    fn most_zoom(&self) -> f32 {
        (MAX_CELL_SIZE / self.fitting_cell).max(1.0)
    }
}
