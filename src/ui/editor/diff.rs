//! Code to read: a sample, or the difference between two texts.

use egui::{Align, Color32, Frame, Label, Layout, Margin, RichText, Ui};
use similar::{Change, ChangeTag};

use super::colour_rhai;
use crate::ui::theme::palette;
use crate::ui::widgets::wide_frame;
use crate::workspace::diff;

/// Unchanged lines that are shown on each side of a change.
const CONTEXT: usize = 3;

/// Coloured Rhai in a box.
pub fn code_block(ui: &mut Ui, code: &str) {
    code_box(ui, |ui| {
        ui.add(Label::new(colour_rhai(ui, code.trim_end())).wrap().selectable(true));
    });
}

/// What it takes to get from `old` to `new`.
pub fn show_diff(ui: &mut Ui, old: &str, new: &str) {
    let lines = diff(old, new);
    code_box(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut skipping = false;
        for (index, line) in lines.iter().enumerate() {
            if is_near_change(&lines, index) {
                diff_line(ui, line, |_| ());
            } else if !skipping {
                ui.weak("…");
            }
            skipping = !is_near_change(&lines, index);
        }
    });
}

pub fn is_near_change(lines: &[Change<&str>], index: usize) -> bool {
    let mut near = lines.iter().take(index + CONTEXT + 1).skip(index.saturating_sub(CONTEXT));
    near.any(|line| line.tag() != ChangeTag::Equal)
}

/// `gutter` adds what stands before the line.
pub fn diff_line<R>(ui: &mut Ui, line: &Change<&str>, gutter: impl FnOnce(&mut Ui) -> R) -> R {
    let colours = palette(ui);
    let (sign, colour) = match line.tag() {
        ChangeTag::Equal => (' ', Color32::TRANSPARENT),
        ChangeTag::Delete => ('-', colours.bad),
        ChangeTag::Insert => ('+', colours.good),
    };
    wide_frame(ui, Frame::NONE.fill(colour.gamma_multiply(0.16)), |ui| {
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            let before = gutter(ui);
            ui.label(RichText::new(sign).monospace().color(colour));
            ui.add(Label::new(colour_rhai(ui, line.value())).wrap());
            before
        })
        .inner
    })
}

pub fn code_box(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let frame = Frame::NONE.fill(palette(ui).sunken).stroke((1.0, palette(ui).line));
    wide_frame(ui, frame.corner_radius(6).inner_margin(Margin::symmetric(8, 6)), content);
}
