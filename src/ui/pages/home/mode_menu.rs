//! The menu in the corner of the card of a mode that the student has made or changed.

use egui::{Popup, Rect, Ui, UiBuilder, Vec2, vec2};

use super::cards::Card;
use crate::ui::Route;
use crate::ui::file_actions::FileAction;
use crate::ui::widgets::{Icon, IconButton, menu_item};
use crate::{mode, tr};

pub fn ui(ui: &mut Ui, card: &Card, place: Rect) -> Option<FileAction> {
    let (Route::Mode(name), Some(_)) = (&card.route, &card.tag) else { return None };
    let size = Vec2::splat(ui.spacing().interact_size.y);
    let corner = Rect::from_min_size(place.right_top() + vec2(-size.x - 6.0, 6.0), size);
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
