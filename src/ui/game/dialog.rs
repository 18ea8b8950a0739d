//! A script's dialog, on a card over the board.

use egui::{Rect, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};

use super::controls::{self, Control};
use crate::base::language::translate;
use crate::game::{Dialog, Input};
use crate::ui::{theme, widgets};

/// The card begins at `top` if it fits under that, and without one it is in the middle of `room`.
/// Gives what the player pressed.
pub fn ui(ui: &mut Ui, room: Rect, top: Option<f32>, dialog: &Dialog) -> Option<Input> {
    let is_small = room.height() < 420.0 || room.width() < 420.0;
    ui.interact(room, ui.make_persistent_id("dialog shade"), Sense::CLICK | Sense::DRAG);
    card_over(ui, room, top, &dialog.title, |ui| {
        let title = RichText::new(translate(&dialog.title));
        let font = theme::bold(if is_small { 20.0 } else { 26.0 });
        widgets::announce(&ui.label(title.font(font)));
        if !dialog.text.is_empty() {
            let (size, line) = if is_small { (13.5, 18.0) } else { (15.0, 22.0) };
            let text = RichText::new(translate(&dialog.text)).size(size).line_height(Some(line));
            ui.label(text);
        }
        ui.add_space(8.0);
        let buttons: Vec<Control> = dialog.buttons.iter().map(Control::button).collect();
        controls::rows(ui, &buttons).map(Input::Action)
    })
}

/// A card in `room`. It scrolls if it must.
fn card_over<R>(
    ui: &mut Ui,
    room: Rect,
    top: Option<f32>,
    name: &str,
    content: impl FnOnce(&mut Ui) -> R,
) -> R {
    let room = room.shrink(8.0);
    let id = ui.make_persistent_id(("card over", name));
    // A card is placed by its height in the pass before.
    let height = ui.data(|data| data.get_temp::<f32>(id)).unwrap_or(room.height());
    let width = room.width().clamp(60.0, 480.0);
    let spare = (room.height() - height).max(0.0);
    let above = top.map_or(spare / 2.0, |top| (top - room.top()).min(spare));
    let corner = room.center_top() + vec2(-width / 2.0, above);
    let place = Rect::from_min_size(corner, vec2(width, room.height().max(60.0)));
    let builder = UiBuilder::new().id_salt(id).max_rect(place).sense(Sense::CLICK | Sense::DRAG);
    let mut ui = ui.new_child(builder);
    let margin = if room.height() < 420.0 || width < 400.0 { 14 } else { 24 };
    let frame = widgets::card_frame(&ui).inner_margin(margin).shadow(ui.visuals().window_shadow);
    let shown = frame.show(&mut ui, |ui| {
        ScrollArea::vertical().auto_shrink([false, true]).show(ui, content).inner
    });
    if (shown.response.rect.height() - height).abs() > 1.0 {
        ui.data_mut(|data| data.insert_temp(id, shown.response.rect.height()));
        ui.ctx().request_discard("a card changed its height");
        ui.ctx().request_repaint();
    }
    shown.inner
}
