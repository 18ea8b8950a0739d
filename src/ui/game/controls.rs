//! A script's buttons and tools, with their keys, notes and previews.

use std::sync::Arc;

use egui::{Color32, FontId, Galley, Pos2, Rect, Role, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};

use super::keys;
use crate::base::language::translate;
use crate::game::{Button, Tool};
use crate::ui::board::{Looks, Picture};
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{self, Weight};

pub const GAP: f32 = 6.0;
const PADDING: Vec2 = vec2(9.0, 5.0);

/// A button or tool, ready to be laid out.
pub struct Control<'a> {
    button: &'a Button,
    preview: Option<(Picture<'a>, Color32)>,
    /// For a tool, whether it is in hand.
    picked: Option<bool>,
}

/// The texts of a control, wrapped for one width.
struct Words {
    label: Arc<Galley>,
    note: Option<Arc<Galley>>,
    key: Option<Arc<Galley>>,
    /// The side of the preview, or 0.
    preview: f32,
}

impl<'a> Control<'a> {
    pub fn button(button: &'a Button) -> Self {
        Self { button, preview: None, picked: None }
    }

    pub fn tool(tool: &'a Tool, looks: &'a Looks, in_hand: &str) -> Self {
        let preview = (!tool.picture.is_empty())
            .then(|| (Picture::of_states(&tool.picture, looks), looks.background));
        Self { button: &tool.button, preview, picked: Some(tool.button.action == in_hand) }
    }

    fn words(&self, ui: &Ui, width: f32) -> Words {
        let text = |text, font, width| ui.painter().layout(text, font, Color32::PLACEHOLDER, width);
        // Keys are no use to fingers, and a small panel has no room for them.
        let is_small = ui.max_rect().width() < 200.0;
        let shows_key = ui.spacing().interact_size.y < theme::FINGER && !is_small;
        let key = self.button.key.as_deref().filter(|_| shows_key);
        let key = key.map(|key| text(keys::label(key), theme::bold(10.5), f32::INFINITY));
        let (side, font_size) = if is_small { (22.0, 12.5) } else { (30.0, 13.5) };
        let preview = if self.preview.is_some() { side } else { 0.0 };
        let room = (width - Words::beside(preview, key.as_deref())).max(24.0);
        let note = self.button.note.as_deref().map(translate);
        let note = note.map(|note| text(note, FontId::proportional(11.5), room));
        let label = text(translate(&self.button.label), theme::bold(font_size), room);
        Words { label, note, key, preview }
    }

    /// Gives whether it was pressed.
    fn ui(&self, ui: &mut Ui, size: Vec2, words: Words) -> bool {
        let button = self.button;
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        let label =
            if button.label.trim().is_empty() { &button.action } else { words.label.text() };
        let label = label.to_owned();
        response.widget_info(|| WidgetInfo {
            selected: self.picked,
            ..WidgetInfo::labeled(Role::Button, button.enabled, &label)
        });
        ui.ctx().accesskit_node_builder(response.id, |node| {
            words.note.iter().for_each(|note| node.set_description(note.text()));
            button.key.iter().for_each(|key| node.set_keyboard_shortcut(keys::label(key)));
        });
        let weight = if button.primary { Weight::Primary } else { Weight::Plain };
        let ink = widgets::ground(ui, &response, weight, self.picked == Some(true));
        let mut inner = rect.shrink2(PADDING);
        if let Some((picture, ground)) = &self.preview {
            let centre = pos2(rect.left() + 5.0 + words.preview / 2.0, rect.center().y);
            let square = Rect::from_center_size(centre, Vec2::splat(words.preview));
            ui.painter().rect_filled(square, 5, *ground);
            picture.paint(ui.painter(), square.shrink(words.preview / 8.0));
            inner.min.x = square.right() + GAP;
        }
        let beside = (inner.width() - words.text_size().x) / 2.0;
        let clears_key = words.key.as_ref().is_none_or(|key| beside > key.size().x + 11.0);
        let is_centred = self.picked.is_none() && clears_key;
        let key_hint = button.key.as_deref().filter(|_| words.key.is_none()).map(keys::label);
        words.paint(ui, inner, ink, is_centred);
        match key_hint {
            Some(key) => response.on_hover_text(crate::tr!("Key: {key}", key)).clicked(),
            None => response.clicked(),
        }
    }
}

impl Words {
    /// The width that is not for label and note.
    fn beside(preview: f32, key: Option<&Galley>) -> f32 {
        let preview = if preview > 0.0 { preview + 2.0 } else { 0.0 };
        2.0 * PADDING.x + preview + key.map_or(0.0, |key| key.size().x + 11.0)
    }

    fn text_size(&self) -> Vec2 {
        let note = self.note.as_ref().map_or(Vec2::ZERO, |note| note.size());
        vec2(self.label.size().x.max(note.x), self.label.size().y + note.y)
    }

    fn size(&self) -> Vec2 {
        let text = self.text_size();
        let width = text.x.ceil() + 1.0 + Self::beside(self.preview, self.key.as_deref());
        vec2(width, text.y.max(self.preview) + 2.0 * PADDING.y)
    }

    fn paint(self, ui: &Ui, inner: Rect, ink: Color32, is_centred: bool) {
        let weak =
            if ink == palette(ui).text { palette(ui).weak } else { ink.gamma_multiply(0.85) };
        let mut top = inner.center().y - self.text_size().y / 2.0;
        for (words, colour) in [(Some(self.label), ink), (self.note, weak)] {
            let Some(words) = words else { continue };
            let left =
                if is_centred { inner.center().x - words.size().x / 2.0 } else { inner.left() };
            let corner = Pos2::new(left, top);
            top += words.size().y;
            ui.painter().galley(corner, words, colour);
        }
        if let Some(key) = self.key {
            let size = key.size() + vec2(9.0, 4.0);
            let cap =
                egui::Align2::RIGHT_CENTER.anchor_size(inner.right_center() + vec2(2.0, 0.0), size);
            ui.painter().rect_filled(cap, 4, ink.gamma_multiply(0.11));
            ui.painter().galley(cap.center() - key.size() / 2.0, key, weak);
        }
    }
}

/// Lays controls out in full rows: tools in even columns, buttons as they fit. Gives the action
/// of the one that was pressed.
pub fn rows(ui: &mut Ui, controls: &[Control]) -> Option<String> {
    let room = ui.available_width();
    let mut widths: Vec<f32> =
        controls.iter().map(|c| c.words(ui, room).size().x.min(room)).collect();
    let are_tools = controls.iter().all(|control| control.picked.is_some());
    if are_tools {
        let widest = widths.iter().copied().fold(0.0, f32::max);
        widths.fill(column_width(room, widest, GAP, controls.len()).0);
    }
    let mut items = controls.iter().zip(widths).peekable();
    let mut pressed = None;
    while let Some(first) = items.next() {
        let mut spare = room - first.1;
        let mut row = vec![first];
        while let Some(next) = items.next_if(|(_, width)| width + GAP <= spare + 0.01) {
            spare -= next.1 + GAP;
            row.push(next);
        }
        let stretch = if are_tools { 0.0 } else { spare.max(0.0) / row.len() as f32 };
        pressed = one_row(ui, &row, stretch).or(pressed);
    }
    pressed
}

fn one_row(ui: &mut Ui, row: &[(&Control, f32)], stretch: f32) -> Option<String> {
    let words: Vec<Words> = row.iter().map(|(c, width)| c.words(ui, width + stretch)).collect();
    let least =
        ui.spacing().interact_size.y.max(if ui.max_rect().width() < 200.0 { 0.0 } else { 34.0 });
    let height = words.iter().map(|words| words.size().y).fold(least, f32::max);
    let mut pressed = None;
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        for ((control, width), words) in row.iter().zip(words) {
            let size = vec2(width + stretch, height);
            if ui.add_enabled_ui(control.button.enabled, |ui| control.ui(ui, size, words)).inner {
                pressed = Some(control.button.action.clone());
            }
        }
    });
    pressed
}

/// The width and number of even columns, each at least `least` wide, for `count` items.
pub fn column_width(room: f32, least: f32, gap: f32, count: usize) -> (f32, usize) {
    let most = (((room + gap) / (least + gap)) as usize).clamp(1, count.max(1));
    let columns = count.max(1).div_ceil(count.max(1).div_ceil(most));
    (((room + gap) / columns as f32 - gap).max(1.0), columns)
}
