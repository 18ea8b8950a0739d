//! The menu in the corner of the card of a mode that the student has made or changed.

use egui::{Align2, Popup, Rect, Ui, UiBuilder, Vec2};

use super::cards::{Card, WIDE};
use crate::ui::Route;
use crate::ui::file_actions::FileAction;
use crate::ui::widgets::{Icon, IconButton, menu_item};
use crate::{mode, tr};

pub fn ui(ui: &mut Ui, card: &Card, place: Rect) -> Option<FileAction> {
    let (Route::Mode(name), Some(_)) = (&card.route, &card.tag) else { return None };
    let size = Vec2::splat(ui.spacing().interact_size.y);
    // On the cover, where it hides no words.
    let is_wide = place.width() > WIDE * place.height();
    let side = if is_wide { Align2::LEFT_BOTTOM } else { Align2::RIGHT_TOP };
    let corner = side.align_size_within_rect(size, place.shrink(6.0));
    let button = IconButton::new(Icon::More, tr!("More for {name}", name = card.title)).framed();
    let more = ui.new_child(UiBuilder::new().id_salt(name).max_rect(corner)).add(button);
    let items = |ui: &mut Ui| {
        if mode::is_shipped(name) {
            let restores = menu_item(ui, tr!("Restore the original"));
            return restores.then(|| FileAction::RestoreOriginal(name.clone()));
        }
        let rename =
            menu_item(ui, tr!("Rename this mode")).then(|| FileAction::RenameMode(name.clone()));
        menu_item(ui, tr!("Delete this mode"))
            .then(|| FileAction::DeleteMode(name.clone()))
            .or(rename)
    };
    Popup::menu(&more).show(items)?.inner
}
