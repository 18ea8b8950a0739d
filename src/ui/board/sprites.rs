//! The shapes of cells, as pictures in one texture. A cell then costs four corners whatever its
//! shape, and a whole board is one mesh.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use egui::{
    Color32, ColorImage, Context, Id, Mesh, Painter, Rect, TextureFilter, TextureHandle,
    TextureOptions, Vec2, pos2, vec2,
};

use crate::game::Shape;

/// Shapes that wait to be painted, back to front.
pub struct Sprites(Mesh);

/// The texture has this many sprites across and down, each of `SIDE` pixels.
const ACROSS: usize = 4;
const SIDE: usize = 128;
/// A sprite reaches this far beyond its shape's square, so that neighbours do not bleed in.
const MARGIN: f32 = 1.25;
const HALO: usize = Shape::NAMED.len();

static SHEET: LazyLock<ColorImage> = LazyLock::new(|| {
    let mut sheet = ColorImage::filled([ACROSS * SIDE; 2], Color32::TRANSPARENT);
    let pixel = 2.0 * MARGIN / SIDE as f32;
    for slot in 0..=HALO {
        let shape = Shape::NAMED.get(slot).map(|(_, shape)| (*shape, corners(*shape)));
        for (x, y) in (0..SIDE * SIDE).map(|index| (index % SIDE, index / SIDE)) {
            let point = vec2(x as f32 + 0.5, y as f32 + 0.5) * pixel - Vec2::splat(MARGIN);
            let cover = match &shape {
                Some((shape, corners)) => 0.5 - distance(*shape, corners, point) / pixel,
                None => (1.0 - point.length_sq() / (MARGIN * MARGIN)).max(0.0).powi(3),
            };
            let place = (slot % ACROSS * SIDE + x, slot / ACROSS * SIDE + y);
            sheet[place] = Color32::from_white_alpha((cover.clamp(0.0, 1.0) * 255.0) as u8);
        }
    }
    sheet
});

impl Sprites {
    pub fn new(context: &Context) -> Self {
        let id = Id::unique("sprites");
        let texture =
            context.data(|data| data.get_temp::<TextureHandle>(id)).unwrap_or_else(|| {
                let options = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
                let texture = context.load_texture("sprites", SHEET.clone(), options);
                context.data_mut(|data| data.insert_temp(id, texture.clone()));
                texture
            });
        Self(Mesh::with_texture(texture.id()))
    }

    /// Adds a shape that fits into `rect`.
    pub fn shape(&mut self, shape: Shape, rect: Rect, colour: Color32) {
        let slot = Shape::NAMED.iter().position(|(_, known)| *known == shape).unwrap_or_default();
        self.add(slot, rect.scale_from_center(MARGIN), colour);
    }

    /// Adds a soft light that fades out towards the border of `rect`.
    pub fn halo(&mut self, rect: Rect, colour: Color32) {
        self.add(HALO, rect, colour);
    }

    /// Fills `rect`, with sharp edges.
    pub fn block(&mut self, rect: Rect, colour: Color32) {
        let solid = pos2(0.5, 0.5) / ACROSS as f32;
        self.0.add_rect_with_uv(rect, Rect::from_pos(solid), colour);
    }

    fn add(&mut self, slot: usize, rect: Rect, colour: Color32) {
        let corner = pos2((slot % ACROSS) as f32, (slot / ACROSS) as f32);
        let part = Rect::from_min_size(corner, Vec2::ONE) / ACROSS as f32;
        self.0.add_rect_with_uv(rect, part, colour);
    }

    pub fn paint(self, painter: &Painter) {
        painter.add(self.0);
    }
}

/// How far a point is outside a shape that spans -1 to 1. It is negative inside.
fn distance(shape: Shape, corners: &[Vec2], point: Vec2) -> f32 {
    let square = |half: f32, rounding: f32| {
        let beyond = point.abs() - Vec2::splat(half - rounding);
        beyond.max(Vec2::ZERO).length() + beyond.max_elem().min(0.0) - rounding
    };
    match shape {
        Shape::Rounded => square(0.88, 0.36),
        Shape::Square => square(0.96, 0.06),
        Shape::Frame => (square(0.86, 0.26)).abs() - 0.12,
        Shape::Circle => point.length() - 0.88,
        Shape::Ring => (point.length() - 0.72).abs() - 0.2,
        _ => distance_to_polygon(corners, point) - 0.08,
    }
}

/// The outline of a shape that is a polygon.
fn corners(shape: Shape) -> Vec<Vec2> {
    let around = |count: usize, radius: &dyn Fn(usize) -> f32| -> Vec<Vec2> {
        let angle = |corner: usize| (corner as f32 / count as f32 - 0.25) * TAU;
        (0..count).map(|corner| Vec2::angled(angle(corner)) * radius(corner)).collect()
    };
    match shape {
        Shape::Diamond => around(4, &|_| 0.94),
        Shape::Hexagon => around(6, &|_| 0.92),
        Shape::Triangle => vec![vec2(0.0, -0.84), vec2(0.88, 0.74), vec2(-0.88, 0.74)],
        Shape::Star => {
            let points = around(10, &|corner| if corner % 2 == 0 { 0.97 } else { 0.45 });
            points.into_iter().map(|point| point + vec2(0.0, 0.07)).collect()
        }
        Shape::Cross => {
            let arm = [vec2(-0.24, -0.86), vec2(0.24, -0.86), vec2(0.24, -0.24)];
            let arms =
                std::iter::successors(Some(arm), |arm| Some(arm.map(|point| -point.rot90())));
            arms.take(4).flatten().collect()
        }
        Shape::Heart => (0..28).map(|part| heart(part as f32 / 28.0 * TAU)).collect(),
        _ => Vec::new(),
    }
}

fn heart(angle: f32) -> Vec2 {
    let wave = |times: f32| (angle * times).cos();
    let height = 13.0 * wave(1.0) - 5.0 * wave(2.0) - 2.0 * wave(3.0) - wave(4.0);
    vec2(16.0 * angle.sin().powi(3), -height - 2.0) / 18.0
}

fn distance_to_polygon(corners: &[Vec2], point: Vec2) -> f32 {
    let (mut nearest, mut inside) = (f32::MAX, false);
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (x, y, edge_x, edge_y) =
            (point.x - from.x, point.y - from.y, to.x - from.x, to.y - from.y);
        let along =
            ((x * edge_x + y * edge_y) / (edge_x * edge_x + edge_y * edge_y)).clamp(0.0, 1.0);
        nearest = nearest.min((x - edge_x * along).hypot(y - edge_y * along));
        inside ^= (from.y > point.y) != (to.y > point.y) && x < edge_x * y / edge_y;
    }
    if inside { -nearest } else { nearest }
}
