//! The menu in the corner of the card of a mode that the student has made or changed.

use egui::{Popup, Rect, Ui};

use crate::ui::Route;
use crate::ui::file_actions::FileAction;
use crate::ui::pages::cards::Card;
use crate::ui::widgets::menu_item;
use crate::{mode, tr};

pub fn ui(ui: &mut Ui, card: &Card, place: Rect) -> Option<FileAction> {
    let (Route::Mode(name), Some(_)) = (&card.route, &card.tag) else { return None };
    let more = card.more_button(ui, place, name);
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
