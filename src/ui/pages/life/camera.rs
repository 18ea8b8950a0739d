//! Which part of the board is on the screen, and how large.

use egui::{Pos2, Rect, Vec2, vec2};

use crate::automaton::{Rect as Area, Space, Universe};

/// A cell's x and y.
pub type Place = (i64, i64);

const MAX_CELL_SIZE: f64 = 80.0;
const MAX_FITTED_CELL_SIZE: f64 = 22.0;
const SMALLEST_WIDENED_CELL: f64 = 4.0;
/// With smaller cells, places at the edge of the window would not fit an `i64`.
const SMALLEST_CELL: f64 = 1.0 / (1_u64 << 48) as f64;
/// Points are kept this close to the window, so that they stay exact as `f32`.
const FARTHEST_POINT: f64 = 1e6;

pub struct Camera {
    /// The cell in the middle of the window. Far from (0, 0), a float could not name it.
    middle: Place,
    /// Where in that cell the middle is, from 0 to 1.
    fraction: (f64, f64),
    /// The side of a cell in points, before it is rounded to whole pixels.
    wanted_cell: f64,
    window: Rect,
    pixels_per_point: f64,
    /// It stays fitted to this area, whatever the window's size, until the user moves it.
    fitted: Option<Area>,
}

impl Default for Camera {
    fn default() -> Self {
        let window = Rect::from_min_size(Pos2::ZERO, vec2(800.0, 500.0));
        Self {
            middle: (0, 0),
            fraction: (0.0, 0.0),
            wanted_cell: 16.0,
            window,
            pixels_per_point: 1.0,
            fitted: None,
        }
    }
}

impl Camera {
    pub fn window(&self) -> Rect {
        self.window
    }

    pub fn set_window(&mut self, window: Rect, pixels_per_point: f32) {
        (self.window, self.pixels_per_point) = (window, pixels_per_point.into());
        if let Some(area) = self.fitted {
            self.fit(area);
        }
    }

    pub fn middle(&self) -> Place {
        self.middle
    }

    /// The side of a cell in pixels: a whole number, or one over a power of two, so that every
    /// cell is drawn the same size.
    pub fn pixels_a_cell(&self) -> f64 {
        let pixels = self.wanted_cell * self.pixels_per_point;
        if pixels >= 1.0 { pixels.floor() } else { pixels.log2().floor().exp2() }
    }

    /// The side of a cell in points.
    pub fn cell(&self) -> f64 {
        self.pixels_a_cell() / self.pixels_per_point
    }

    /// The top-left corner of a cell.
    pub fn point_of(&self, (x, y): Place) -> Pos2 {
        let along = |at: i64, middle: i64, fraction: f64, centre: f32| {
            let distance = (at.saturating_sub(middle) as f64 - fraction) * self.cell();
            let point = f64::from(centre) + distance.clamp(-FARTHEST_POINT, FARTHEST_POINT);
            ((point * self.pixels_per_point).round() / self.pixels_per_point) as f32
        };
        let centre = self.window.center();
        Pos2::new(
            along(x, self.middle.0, self.fraction.0, centre.x),
            along(y, self.middle.1, self.fraction.1, centre.y),
        )
    }

    pub fn rect_of(&self, area: Area) -> Rect {
        Rect::from_min_max(
            self.point_of((area.left, area.top)),
            self.point_of((area.right(), area.bottom())),
        )
    }

    pub fn place_at(&self, point: Pos2) -> Place {
        self.locate(point - self.window.center()).0
    }

    /// The cells that are in the window, wholly or in part.
    pub fn visible(&self) -> Area {
        Area::spanning(self.place_at(self.window.min), self.place_at(self.window.max))
    }

    /// Moves the board with the pointer.
    pub fn drag(&mut self, by: Vec2) {
        if by != Vec2::ZERO {
            (self.middle, self.fraction) = self.locate(-by);
            self.fitted = None;
        }
    }

    /// The cell under `point` stays under it.
    pub fn zoom(&mut self, factor: f32, point: Pos2) {
        if factor == 1.0 {
            return;
        }
        let offset = point - self.window.center();
        self.drag(-offset);
        self.wanted_cell =
            (self.wanted_cell * f64::from(factor)).clamp(SMALLEST_CELL, MAX_CELL_SIZE);
        self.drag(offset);
        self.fitted = None;
    }

    pub fn fit(&mut self, area: Area) {
        let room = self.window.size() * 0.94;
        let cell =
            (f64::from(room.x) / area.width as f64).min(f64::from(room.y) / area.height as f64);
        self.wanted_cell = cell.clamp(SMALLEST_CELL, MAX_FITTED_CELL_SIZE);
        self.middle = middle_of(area);
        self.fraction = ((area.width % 2) as f64 / 2.0, (area.height % 2) as f64 / 2.0);
        self.fitted = Some(area);
    }

    /// While the user leaves the view alone, it travels with a spaceship, and widens when most of
    /// a growing pattern is out of sight.
    pub fn follow(&mut self, universe: &Universe, travels: bool) {
        let Some(fitted) = self.fitted.filter(|_| universe.space() == Space::Plane) else { return };
        let seen = self.visible();
        if self.cell() < SMALLEST_WIDENED_CELL {
            return;
        }
        let population_seen: u64 = universe.runs_in(seen).map(|run| run.length).sum();
        if travels && population_seen < universe.population() {
            self.fit(centred_on(universe.bounding_box().map_or(self.middle, middle_of), fitted));
        } else if !travels && population_seen * 4 < universe.population() * 3 {
            self.fit(widened(fitted, fitted.width.max(fitted.height) / 4));
        }
    }

    /// Stays where it is from now on.
    pub fn hold_still(&mut self) {
        self.fitted = None;
    }

    /// Moves just far enough for a cell to be in the window.
    pub fn reveal(&mut self, place: Place) {
        let corner = self.point_of(place);
        let room = self.window.shrink(2.0 * self.cell() as f32);
        if room.is_positive() {
            self.drag(room.clamp(corner) - corner);
        }
    }

    /// The cell at `offset` from the middle of the window, and where in the cell that is.
    fn locate(&self, offset: Vec2) -> (Place, (f64, f64)) {
        let along = |offset: f32, middle: i64, fraction: f64| {
            let cells = fraction + f64::from(offset) / self.cell();
            let at = middle.saturating_add(cells.floor() as i64).clamp(-Space::REACH, Space::REACH);
            (at, cells - cells.floor())
        };
        let (x, y) = (
            along(offset.x, self.middle.0, self.fraction.0),
            along(offset.y, self.middle.1, self.fraction.1),
        );
        ((x.0, y.0), (x.1, y.1))
    }
}

/// An area with `margin` more cells on each side.
pub fn widened(area: Area, margin: u64) -> Area {
    let by = margin as i64;
    Area::spanning((area.left - by, area.top - by), (area.right() - 1 + by, area.bottom() - 1 + by))
}

pub fn middle_of(area: Area) -> Place {
    (area.left + (area.width / 2) as i64, area.top + (area.height / 2) as i64)
}

/// An area of this size with its middle at a place.
pub fn centred_on((x, y): Place, size: Area) -> Area {
    Area { left: x - (size.width / 2) as i64, top: y - (size.height / 2) as i64, ..size }
}
