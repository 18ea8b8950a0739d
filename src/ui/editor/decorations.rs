//! What is painted around the text: line numbers, underlines and highlights.

use std::ops::Range;

use egui::{Align2, Color32, FontId, Rect, Shape, Stroke, StrokeKind, Ui, pos2};

use super::input::DrawnText;
use super::text::line_around;
use crate::analysis::tokens::{Kind, partners, tokenise};

/// Numbers the lines. A line in `flagged` gets a dot, and its number that colour.
pub fn line_numbers(ui: &Ui, drawn: &DrawnText, flagged: &[(usize, Color32)]) {
    let (mut number, mut starts_line) = (0, true);
    for row in &drawn.galley.rows {
        let rect = row.rect().translate(drawn.origin.to_vec2());
        number += usize::from(starts_line);
        if starts_line && ui.clip_rect().y_range().intersects(rect.y_range()) {
            let flag = flagged.iter().find(|(line, _)| *line == number).map(|(_, colour)| *colour);
            let colour = flag.unwrap_or(ui.visuals().weak_text_color());
            let place = pos2(drawn.origin.x - 9.0, rect.top() + 2.0);
            ui.painter().text(place, Align2::RIGHT_TOP, number, FontId::monospace(11.0), colour);
            if flag.is_some() {
                let centre = pos2(drawn.response.rect.left() + 6.0, rect.center().y - 1.0);
                ui.painter().circle_filled(centre, 3.0, colour);
            }
        }
        starts_line = row.ends_with_newline;
    }
}

pub fn underline(ui: &Ui, drawn: &DrawnText, range: Range<usize>, colour: Color32) {
    for rect in drawn.cover(range) {
        let corner = |step: u16| {
            pos2(rect.left() + f32::from(step) * 2.5, rect.bottom() - f32::from(1 + step % 2 * 2))
        };
        let corners = (0..=(rect.width() / 2.5).ceil() as u16).map(corner).collect();
        ui.painter().line(corners, Stroke::new(1.2, colour));
    }
}

/// A band across the line that holds a byte.
pub fn band(drawn: &DrawnText, byte: usize, colour: Color32) -> Shape {
    let line = line_around(drawn.galley.text(), byte);
    let rows = drawn.place_of(line.start).top() - 1.0..=drawn.place_of(line.end).bottom() - 1.0;
    Shape::rect_filled(Rect::from_x_y_ranges(drawn.response.rect.x_range(), rows), 0.0, colour)
}

pub fn highlight(drawn: &DrawnText, range: Range<usize>, colour: Color32) -> Shape {
    Shape::Vec(
        drawn.cover(range).into_iter().map(|at| Shape::rect_filled(at, 2.0, colour)).collect(),
    )
}

/// Frames the bracket beside the cursor and its partner, or in red one that has none.
pub fn brackets(ui: &Ui, drawn: &DrawnText, cursor: usize) {
    let tokens = tokenise(drawn.galley.text());
    let beside = tokens.iter().position(|token| {
        matches!(token.kind, Kind::Open | Kind::Close)
            && (token.start..=token.end()).contains(&cursor)
    });
    let Some(index) = beside else { return };
    let partner = partners(&tokens).get(index).copied().flatten();
    let visuals = ui.visuals();
    let colour = if partner.is_some() { visuals.hyperlink_color } else { visuals.error_fg_color };
    for token in [Some(index), partner].into_iter().flatten().filter_map(|index| tokens.get(index))
    {
        for rect in drawn.cover(token.range()) {
            ui.painter().rect_stroke(rect, 2.0, Stroke::new(1.0, colour), StrokeKind::Inside);
        }
    }
}
