//! Paints beams, sparks, ripples and floating texts.

use std::f32::consts::TAU;

use egui::emath::easing;
use egui::{Color32, Pos2, Rect, Stroke, Vec2, vec2};

use crate::base::language;
use crate::game::{Effect, EffectKind, Shape};
use crate::ui::board::{Canvas, Sprites};
use crate::ui::theme::{self, DARK};

/// How long an effect lasts.
pub fn seconds(effect: &Effect) -> f64 {
    match effect.kind {
        EffectKind::Beam { .. } => 0.36,
        EffectKind::Burst => 0.55,
        EffectKind::Ripple { .. } => 0.5,
        EffectKind::Popup(_) => 1.1,
    }
}

/// `share` is how much of its time has passed. Without it, the effect stands still.
pub fn paint(canvas: &Canvas, effect: &Effect, share: Option<f32>) {
    let centre = canvas.cell_rect(effect.x, effect.y).center();
    let share = share.unwrap_or(0.45).clamp(0.0, 1.0);
    let opacity = 1.0 - share * share;
    let colour = theme::colour(effect.colour).gamma_multiply(opacity);
    match &effect.kind {
        EffectKind::Beam { to_x, to_y } => {
            let end = canvas.cell_rect(*to_x, *to_y).center();
            beam(canvas, [centre, end], colour, opacity);
        }
        EffectKind::Burst => sparks(canvas, centre, colour, share),
        EffectKind::Ripple { radius } => {
            let radius = canvas.length(*radius) * easing::cubic_out(share);
            let stroke = Stroke::new(1.0 + canvas.cell / 8.0 * (1.0 - share), colour);
            canvas.painter.circle_stroke(centre, radius, stroke);
        }
        EffectKind::Popup(_) if canvas.is_out_of_view(centre) => {}
        EffectKind::Popup(text) => {
            let rise = canvas.cell.max(16.0) * (0.5 + 1.2 * easing::cubic_out(share));
            popup(canvas, centre - vec2(0.0, rise), language::translate(text), colour, opacity);
        }
    }
}

/// A white core in a coloured glow, with a flash at each end.
fn beam(canvas: &Canvas, ends: [Pos2; 2], colour: Color32, opacity: f32) {
    let width = (canvas.cell / 7.0).clamp(1.5, 5.0);
    let core = colour.lerp_to_gamma(Color32::from_white_alpha(colour.a()), 0.75);
    let layers = [(3.4, colour.gamma_multiply(0.18)), (1.4, colour), (0.5, core)];
    for (times, colour) in layers {
        canvas.painter.line_segment(ends, (width * times * (0.5 + opacity / 2.0), colour));
    }
    let mut sprites = Sprites::new(canvas.painter.ctx());
    for (end, cells) in ends.into_iter().zip([1.2, 2.0]) {
        sprites.halo(Rect::from_center_size(end, Vec2::splat(canvas.cell * cells)), colour);
    }
    sprites.paint(&canvas.painter);
}

fn sparks(canvas: &Canvas, centre: Pos2, colour: Color32, share: f32) {
    const SPARKS: usize = 12;
    let cell = canvas.cell.max(10.0);
    let mut sprites = Sprites::new(canvas.painter.ctx());
    let flash = colour.gamma_multiply(1.0 - share);
    sprites.halo(Rect::from_center_size(centre, Vec2::splat(cell * 3.5)), flash);
    for spark in 0..SPARKS {
        let reach = [1.7, 1.0, 1.35][spark % 3] * cell * easing::cubic_out(share);
        let place = centre + Vec2::angled(spark as f32 / SPARKS as f32 * TAU + 0.3) * reach;
        let size = Vec2::splat(cell * (0.42 - 0.3 * share));
        sprites.shape(Shape::Diamond, Rect::from_center_size(place, size), colour);
    }
    sprites.paint(&canvas.painter);
}

fn popup(canvas: &Canvas, centre: Pos2, text: String, colour: Color32, opacity: f32) {
    let font = theme::bold((canvas.cell * 0.62).clamp(12.0, 20.0).round());
    let room = canvas.visible();
    let words = canvas.painter.layout(text, font, Color32::PLACEHOLDER, room.width().max(20.0));
    let corner = (centre - words.size() / 2.0).min(room.max - words.size()).max(room.min);
    for shift in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
        canvas.painter.galley(corner + shift, words.clone(), DARK.sunken.gamma_multiply(opacity));
    }
    canvas.painter.galley(corner, words, colour);
}
