//! Paints the part of the board that the camera sees. The cost follows the pixels, not the cells.

use egui::{
    Color32, ColorImage, Painter, Rect, Stroke, StrokeKind, TextureHandle, TextureOptions, pos2,
};

use super::board::Board;
use crate::automaton::{Edge, Grid, Place, Rect as Area, Space, State, Universe, Viewport};
use crate::pattern::Cells;
use crate::ui::board::{Camera, Canvas, Looks, Sprites};
use crate::ui::theme::DARK;

/// From this many points a cell, states have their shapes. Smaller cells are one texture.
const SHAPES_FROM: f64 = 7.0;
/// Of a larger pattern that waits to be placed, only the top and the outline are shown.
const MAX_GHOST_RUNS: usize = 20_000;

#[derive(Default)]
pub struct Scene {
    texture: Option<(TextureHandle, Shown)>,
}

/// What the texture shows.
#[derive(PartialEq)]
struct Shown {
    version: (u64, u64),
    viewport: Viewport,
    colours: Vec<Color32>,
}

impl Scene {
    pub fn paint(&mut self, painter: &Painter, board: &Board, camera: &Camera, looks: &Looks) {
        let space = board.universe().space();
        let outside = looks.background.lerp_to_gamma(looks.contrasting(), 0.07);
        painter.rect_filled(
            camera.window(),
            0,
            if space == Space::Plane { looks.background } else { outside },
        );
        let Some(seen) = camera.visible().intersection(space.area().unwrap_or(Area::EVERYTHING))
        else {
            return;
        };
        let shrink = -camera.pixels_a_cell().log2().min(0.0) as u32;
        let viewport = Viewport::covering(seen, shrink);
        painter.rect_filled(camera.rect_of(seen), 0, looks.background);
        if camera.cell() >= SHAPES_FROM {
            let canvas = Canvas {
                painter: painter.clone(),
                rect: camera.rect_of(seen),
                cell: camera.cell() as f32,
            };
            canvas.ground(looks);
            canvas.cells(&grid_of(board.universe(), viewport), looks, 0.0);
        } else {
            self.paint_texture(
                painter,
                board,
                camera,
                Shown { version: board.version(), viewport, colours: colours(looks) },
            );
        }
        if let Space::Bounded { area, edge } = space {
            paint_edge(painter, camera.rect_of(area).intersect(camera.window().expand(20.0)), edge);
        }
    }

    fn paint_texture(&mut self, painter: &Painter, board: &Board, camera: &Camera, wanted: Shown) {
        let Viewport { left, top, width, height, shrink } = wanted.viewport;
        if self.texture.as_ref().is_none_or(|(_, shown)| *shown != wanted) {
            let palette: [Color32; 256] =
                std::array::from_fn(|state| wanted.colours.get(state).copied().unwrap_or_default());
            let states = board.universe().render(wanted.viewport);
            let image = ColorImage::new(
                [width, height],
                states.iter().map(|state| palette[usize::from(*state)]).collect(),
            );
            match &mut self.texture {
                Some((texture, shown)) => {
                    texture.set(image, TextureOptions::NEAREST);
                    *shown = wanted;
                }
                None => {
                    self.texture = Some((
                        painter.ctx().load_texture("board", image, TextureOptions::NEAREST),
                        wanted,
                    ))
                }
            }
        }
        let area = Area {
            left: left << shrink,
            top: top << shrink,
            width: (width as u64) << shrink,
            height: (height as u64) << shrink,
        };
        if let Some((texture, _)) = &self.texture {
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            painter.image(texture.id(), camera.rect_of(area), whole, Color32::WHITE);
        }
    }
}

/// One colour a state. The empty state has the board's own.
pub fn colours(looks: &Looks) -> Vec<Color32> {
    let colour =
        |state: usize| looks.state(state as State).map_or(looks.background, |ink| ink.colour);
    (0..looks.states.len()).map(colour).collect()
}

fn grid_of(universe: &Universe, viewport: Viewport) -> Grid {
    let mut grid = Grid::new(viewport.width, viewport.height, Edge::Box);
    grid.cells_mut().copy_from_slice(&universe.render(viewport));
    grid
}

/// A box has a wall. A torus has a dashed line, because cells pass through it.
fn paint_edge(painter: &Painter, rect: Rect, edge: Edge) {
    let (stroke, rect) = (Stroke::new(1.5, DARK.weak), rect.expand(1.0));
    let corners = [
        rect.left_top(),
        rect.right_top(),
        rect.right_bottom(),
        rect.left_bottom(),
        rect.left_top(),
    ];
    match edge {
        Edge::Box => _ = painter.line(corners.into(), stroke),
        Edge::Torus => painter.extend(egui::Shape::dashed_line(&corners, stroke, 6.0, 5.0)),
    }
}

pub fn paint_frame(painter: &Painter, camera: &Camera, area: Area, colour: Color32) {
    let rect = camera.rect_of(area).intersect(camera.window().expand(4.0));
    painter.rect_stroke(rect, 2, Stroke::new(3.5, DARK.sunken), StrokeKind::Outside);
    painter.rect(
        rect,
        2,
        colour.gamma_multiply(0.12),
        Stroke::new(1.5, colour),
        StrokeKind::Outside,
    );
}

/// See-through cells, with their (0, 0) at `corner`.
pub fn paint_ghost(painter: &Painter, camera: &Camera, cells: &Cells, corner: Place) {
    let mut sprites = Sprites::new(painter.ctx());
    for run in cells.runs_from(corner).take(MAX_GHOST_RUNS) {
        let rect = camera.rect_of(Area { left: run.x, top: run.y, width: run.length, height: 1 });
        sprites.block(
            Rect::from_min_size(rect.min, rect.size().max(egui::Vec2::splat(1.0))),
            DARK.accent.gamma_multiply(0.7),
        );
    }
    sprites.paint(painter);
}
