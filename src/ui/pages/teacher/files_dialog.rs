//! The dialog that lists what is loaded for marking, and removes it.

use egui::{Label, Sides, Ui};

use super::live_marks::LiveMarks;
use crate::tr;
use crate::ui::Shell;
use crate::ui::widgets::{self, Icon};

/// Gives whether it stays open.
pub fn dialog(ui: &Ui, live: &mut LiveMarks, shell: &mut Shell) -> bool {
    let stays_open = widgets::modal(ui.ctx(), &tr!("Loaded for marking"), |ui| {
        ui.weak(tr!("These stay here until you remove them. Removing them leaves your own files as they are."));
        let removes_all = widgets::framed_button(ui, Icon::Bin, tr!("Remove all"));
        if let Some(folder) = live.folder() {
            let path = folder.folder().map(|path| path.display().to_string());
            if is_removed(ui, &path.unwrap_or_else(|| tr!("The chosen folder"))) || removes_all {
                live.follow(None, shell);
            }
        }
        for name in live.files() {
            if is_removed(ui, &name) || removes_all {
                live.remove_file(&name, shell);
            }
        }
    });
    stays_open && !live.is_empty()
}

fn is_removed(ui: &mut Ui, name: &str) -> bool {
    let label = |ui: &mut Ui| ui.add(Label::new(name).truncate());
    let button =
        |ui: &mut Ui| widgets::icon_button(ui, Icon::Close, tr!("Remove {file}", file = name));
    Sides::new().shrink_left().truncate().show(ui, label, button).1
}
