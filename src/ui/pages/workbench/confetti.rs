//! A short shower of cells for a step that passes.

use egui::{Context, Id, LayerId, Order, Rect, Ui, Vec2, pos2, vec2};

use crate::game::Colour;
use crate::ui::theme::{colour, reduced_motion};

const SECONDS: f32 = 1.6;
const PIECES: u16 = 90;
/// How wide the pieces spread, in radians.
const FAN: f32 = 1.5;
/// In window heights and seconds.
const GRAVITY: f32 = 1.3;

#[derive(Default)]
pub struct Confetti {
    thrown: Option<f64>,
}

impl Confetti {
    pub fn throw(&mut self, ctx: &Context) {
        self.thrown = (!reduced_motion(ctx)).then(|| ctx.time());
    }

    pub fn paint(&mut self, ui: &Ui) {
        let Some(age) = self.thrown.map(|thrown| (ui.ctx().time() - thrown) as f32) else { return };
        if age > SECONDS {
            self.thrown = None;
        }
        ui.ctx().request_repaint();
        let window = ui.ctx().content_rect();
        let start = pos2(window.center().x, window.top() + window.height() * 0.68);
        let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::unique("confetti")));
        let opacity = ((SECONDS - age) * 2.5).clamp(0.0, 1.0);
        for piece in 0..PIECES {
            // Multiples of irrational numbers spread evenly, and need no chance.
            let share = |step: f32| (f32::from(piece) * step).fract();
            let angle = (share(0.618_034) - 0.5) * FAN - std::f32::consts::FRAC_PI_2;
            let speed = Vec2::angled(angle) * (0.35 + 0.9 * share(0.414_214));
            let way = speed * age + vec2(0.0, GRAVITY * age * age / 2.0);
            let size = Vec2::splat(6.0 + 6.0 * share(0.732_051));
            let ink = colour(Colour::NAMED[usize::from(piece) % 8].1).gamma_multiply(opacity);
            let centre = start + way * window.height();
            painter.rect_filled(Rect::from_center_size(centre, size), 2, ink);
        }
    }
}
