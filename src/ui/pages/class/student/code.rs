//! A script to read, whose lines can be clicked.

use egui::{Align2, Color32, Frame, Margin, Role, Sense, TextStyle, Ui, WidgetInfo, vec2};

use crate::tr;
use crate::ui::editor::colour_rhai;
use crate::ui::theme::palette;
use crate::ui::widgets::{abridged, focus_ring, wide_frame};

/// More would slow every frame down.
const MAX_LINES: usize = 600;

/// The room for the lines' numbers.
const GUTTER: f32 = 44.0;

/// Gives the line that was clicked. Lines count from 1, and `below` may add widgets under each.
pub(super) fn code_view(
    ui: &mut Ui,
    text: &str,
    error: Option<usize>,
    mut below: impl FnMut(&mut Ui, usize),
) -> Option<usize> {
    let (colours, shown, mut clicked) = (palette(ui), start_of(text), None);
    let frame = Frame::NONE.fill(colours.sunken).stroke((1.0, colours.line)).corner_radius(8);
    wide_frame(ui, frame.inner_margin(Margin::symmetric(0, 8)), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (number, code) in (1..).zip(shown.lines()) {
            let is_wrong = Some(number) == error;
            let tint =
                if is_wrong { colours.bad.gamma_multiply(0.16) } else { Color32::TRANSPARENT };
            if line_ui(ui, number, code, tint) {
                clicked = Some(number);
            }
            below(ui, number);
        }
    });
    if shown.len() < text.len() {
        ui.weak(tr!("The script goes on. Only its start is shown."));
    }
    clicked
}

/// As much of a script as can be drawn in each frame.
pub(super) fn start_of(text: &str) -> &str {
    let text = abridged(text);
    &text[..text.split_inclusive('\n').take(MAX_LINES).map(str::len).sum()]
}

fn line_ui(ui: &mut Ui, number: usize, code: &str, tint: Color32) -> bool {
    let (colours, width) = (palette(ui), ui.available_width());
    let mut job = colour_rhai(ui, code);
    job.wrap.max_width = width - GUTTER - 8.0;
    let words = ui.painter().layout_job(job);
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, words.size().y + 2.0), Sense::click());
    let label = || tr!("Line {number}: {code}", number, code = code.trim());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label()));
    let painter = ui.painter();
    painter.rect_filled(rect, 0, tint);
    if response.hovered() {
        painter.rect_filled(rect, 0, colours.text.gamma_multiply(0.05));
    }
    let (font, corner) = (TextStyle::Monospace.resolve(ui.style()), rect.min + vec2(GUTTER, 1.0));
    painter.text(corner - vec2(12.0, 0.0), Align2::RIGHT_TOP, number, font, colours.weak);
    painter.galley(corner, words, colours.text);
    focus_ring(painter, &response, 0, colours.text);
    response.clicked()
}
