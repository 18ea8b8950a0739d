//! The small pieces that screens are built from.

mod buttons;
pub mod icons;
mod name;
mod notices;
mod problem;
mod prompt;

use egui::{
    Color32, Context, EventFilter, Frame, Id, Margin, Rect, Response, RichText, Role, ScrollArea,
    Sense, Stroke, Ui, Vec2, WidgetInfo, vec2,
};

pub use buttons::{
    IconButton, Weight, focus_ring, framed_button, ground, icon_button, menu_item, primary,
    primary_if, quiet, tabs, tabs_or_list,
};
pub use icons::Icon;
pub use name::{name_job, name_label, name_or_none};
pub use notices::{Toasts, Tone, announce, banner, banner_with, banner_with_button};
pub use problem::{SourceLine, place_link, problem_card};
pub use prompt::{Prompt, is_submitted, wide_field};

use super::theme::{self, CARD_ROUNDING, palette};
use crate::tr;

/// Text in the bold face.
pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::bold(14.0))
}

/// A key with its modifiers, named as on the user's keyboard.
pub fn shortcut(ui: &Ui, modifiers: egui::Modifiers, key: egui::Key) -> String {
    let keys = ui.ctx().format_shortcut(&egui::KeyboardShortcut::new(modifiers, key));
    let name = |key| match key {
        "Ctrl" => tr!("Ctrl"),
        "Shift" => tr!("Shift"),
        "Space" => tr!("Space"),
        "Delete" => tr!("Del"),
        other => other.to_owned(),
    };
    keys.split('+').map(name).collect::<Vec<_>>().join("+")
}

/// The small title of a group of things.
pub fn section(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).font(theme::bold(12.5)).color(palette(ui).weak))
}

/// A word or two on a tinted pill.
pub fn badge(ui: &mut Ui, text: impl Into<String>, colour: Color32) -> Response {
    let (text, ink) = (text.into(), theme::readable(ui, colour));
    let room = (ui.max_rect().width() - 18.0).max(40.0);
    let words = ui.painter().layout(text.clone(), theme::bold(12.0), ink, room);
    let (rect, response) = ui.allocate_exact_size(words.size() + vec2(18.0, 8.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &text));
    ui.painter().rect_filled(rect, 11, colour.gamma_multiply(0.17));
    ui.painter().galley(rect.center() - words.size() / 2.0, words, ink);
    response
}

/// A bar across the available width, filled to `share`.
pub fn progress(ui: &mut Ui, share: f32, colour: Color32) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 8.0));
    paint_progress(ui, rect, share, colour);
}

pub fn paint_progress(ui: &Ui, rect: Rect, share: f32, colour: Color32) {
    ui.painter().rect_filled(rect, 4, palette(ui).line);
    if share > 0.0 {
        let width = (rect.width() * share.min(1.0)).max(rect.height());
        ui.painter().rect_filled(rect.with_max_x(rect.left() + width), 4, colour);
    }
}

/// The ground and border of a [`card`].
pub fn card_frame(ui: &Ui) -> Frame {
    let palette = palette(ui);
    let frame = Frame::new().fill(palette.surface).stroke(Stroke::new(1.0, palette.line));
    frame.corner_radius(CARD_ROUNDING).inner_margin(12)
}

/// A frame as wide as there is room.
pub fn wide_frame<R>(ui: &mut Ui, frame: Frame, content: impl FnOnce(&mut Ui) -> R) -> R {
    let widened = |ui: &mut Ui| {
        ui.take_available_width();
        content(ui)
    };
    frame.show(ui, widened).inner
}

/// A rounded surface as wide as there is room.
pub fn card<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    wide_frame(ui, card_frame(ui), content)
}

/// A [`card`] that lies on another surface.
pub fn inner_card<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    wide_frame(ui, card_frame(ui).fill(palette(ui).background).inner_margin(10), content)
}

/// A dialog over the whole window. Gives whether it stays open: [`Ui::close`] closes it.
pub fn modal(context: &Context, title: &str, content: impl FnOnce(&mut Ui)) -> bool {
    modal_up_to(420.0, context, title, content)
}

/// A [`modal`] with room for code.
pub fn wide_modal(context: &Context, title: &str, content: impl FnOnce(&mut Ui)) -> bool {
    modal_up_to(1080.0, context, title, content)
}

fn modal_up_to(width: f32, context: &Context, title: &str, content: impl FnOnce(&mut Ui)) -> bool {
    let room = context.content_rect().size();
    let frame = Frame::window(&context.global_style()).inner_margin(Margin::same(18));
    let modal = egui::Modal::new(Id::unique(("modal", title))).frame(frame);
    let shown = modal.backdrop_color(Color32::from_black_alpha(140)).show(context, |ui| {
        ui.set_width((room.x - 56.0).clamp(120.0, width));
        if closable_title(ui, RichText::new(title).heading()) {
            ui.close();
        }
        ui.add_space(4.0);
        scroll_up_to((room.y - 130.0).max(60.0)).show(ui, content);
    });
    !shown.should_close()
}

/// Gives whether the button beside the title was clicked.
pub fn closable_title(ui: &mut Ui, title: RichText) -> bool {
    let close = |ui: &mut Ui| icon_button(ui, Icon::Close, tr!("Close"));
    egui::Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(title), close).1
}

/// For a menu or a dialog, which grows to `height` before it scrolls.
pub fn scroll_up_to(height: f32) -> ScrollArea {
    ScrollArea::vertical().max_height(height).min_scrolled_height(height)
}

/// The rest of a page as one column in its middle, which scrolls.
pub fn sheet<R>(ui: &mut Ui, widest: f32, content: impl FnOnce(&mut Ui) -> R) -> R {
    let column = |ui: &mut Ui| {
        let side = ((ui.available_width() - widest) / 2.0).max(12.0);
        let room = ui.available_rect_before_wrap().shrink2(Vec2::new(side, 0.0));
        let inside = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.y = 10.0;
            Frame::NONE.inner_margin(Margin::symmetric(0, 16)).show(ui, content).inner
        };
        ui.scope_builder(egui::UiBuilder::new().max_rect(room), inside).inner
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, column).inner
}

/// Whether the user is typing, or busy with a dialog or a menu.
pub fn is_keyboard_taken(context: &Context) -> bool {
    let has_dialog = context.memory(|memory| memory.top_modal_layer().is_some());
    context.text_edit_focused() || has_dialog || context.any_popup_open()
}

/// Keeps the arrow keys from moving the focus away from a widget.
pub fn keep_arrow_keys(ui: &Ui, id: Id) {
    let keys = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(id, keys));
}

/// The start of a student's text. A longer one would slow every frame down.
pub fn abridged(text: &str) -> &str {
    &text[..text.floor_char_boundary(12_000)]
}

/// How long ago something was, in words.
pub fn ago(age: std::time::Duration) -> String {
    const HOUR: u64 = 60;
    const DAY: u64 = 24 * HOUR;
    match age.as_secs() / 60 {
        0 => tr!("Just now"),
        minutes if minutes < 2 * HOUR => {
            tr!("A minute ago" | "{count} minutes ago", count = minutes)
        }
        minutes if minutes < 2 * DAY => tr!("{count} hours ago", count = minutes / HOUR),
        minutes => tr!("{count} days ago", count = minutes / DAY),
    }
}
