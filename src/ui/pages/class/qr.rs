//! A QR code, which the server works out.

use egui::{Color32, Mesh, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use crate::remote::api::roster::{EncodeQr, QrCode};
use crate::remote::{Client, Response};
use crate::tr;

/// The white modules that a scanner needs on each side.
const QUIET_ZONE: usize = 4;

/// Seconds from a call that has failed to the next.
const RETRY_AFTER: f64 = 2.0;

#[derive(Default)]
pub(super) struct QrView {
    text: String,
    response: Response<QrCode>,
    code: Option<QrCode>,
    next_call: f64,
}

impl QrView {
    pub fn ui(&mut self, ui: &mut Ui, client: &Client, text: &str, side: f32) {
        if self.text != text {
            *self = Self { text: text.to_owned(), ..Self::default() };
        }
        let now = ui.ctx().time();
        if let Some(reply) = self.response.poll() {
            (self.code, self.next_call) = (reply.ok(), now + RETRY_AFTER);
        }
        if self.code.is_none() && !self.response.is_busy() && self.next_call <= now {
            self.response = client.call(&EncodeQr { text: text.to_owned() });
        }
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        if let Some(code) = &self.code {
            response.widget_info(|| WidgetInfo::labeled(Role::Image, true, tr!("QR code")));
            paint(ui, rect, code);
        }
    }
}

/// Black on white in either theme, with modules of whole pixels.
fn paint(ui: &Ui, rect: Rect, code: &QrCode) {
    let (count, scale) = (code.rows.len(), ui.pixels_per_point());
    let module = (rect.width() * scale / (count + 2 * QUIET_ZONE) as f32).floor().max(1.0) / scale;
    let corner = rect.center() - Vec2::splat(module * count as f32 / 2.0);
    let corner = (corner * scale).round() / scale;
    let mut mesh = Mesh::default();
    for (y, row) in code.rows.iter().enumerate() {
        for (x, _) in row.iter().enumerate().filter(|(_, is_dark)| **is_dark) {
            let place = corner + vec2(x as f32, y as f32) * module;
            mesh.add_colored_rect(Rect::from_min_size(place, Vec2::splat(module)), Color32::BLACK);
        }
    }
    ui.painter().rect_filled(rect, 14, Color32::WHITE);
    ui.painter().add(mesh);
}
