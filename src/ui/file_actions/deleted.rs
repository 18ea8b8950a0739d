//! The list of deleted files and modes.

use egui::{Label, Margin, RichText, Sides, Ui};

use super::FileAction;
use crate::mode::Deleted;
use crate::tr;
use crate::ui::widgets::{self, Icon};
use crate::workspace::path::split;

pub fn deleted_list(ui: &mut Ui, all: &[Deleted]) -> Option<FileAction> {
    let mut picked = None;
    for deleted in all {
        let (place, name) = match &deleted.mode {
            Some((_, title)) => (tr!("A whole mode"), title.as_str()),
            None => (split(deleted.path()).0.to_owned(), split(deleted.path()).1),
        };
        let words = |ui: &mut Ui| {
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add(Label::new(widgets::strong(name)).truncate());
                let detail = format!("{}  ·  {place}", widgets::ago(deleted.entry.age()));
                ui.add(Label::new(RichText::new(detail).weak().size(12.0)).truncate());
            });
        };
        let button = |ui: &mut Ui| widgets::framed_button(ui, Icon::Undo, tr!("Bring it back"));
        let frame = widgets::card_frame(ui).inner_margin(Margin { left: 14, ..Margin::same(6) });
        if frame.show(ui, |ui| Sides::new().shrink_left().show(ui, words, button).1).inner {
            picked = Some(FileAction::Restore(deleted.clone()));
        }
    }
    picked
}
