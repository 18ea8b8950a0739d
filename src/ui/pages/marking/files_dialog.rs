//! The dialog that lists what is loaded for marking, and removes it.

use egui::{Label, Sides, Ui};

use super::live_marks::LiveMarks;
use crate::classroom::feedback::Gradebook;
use crate::live::LiveGradebook;
use crate::tr;
use crate::ui::Shell;
use crate::ui::widgets::{self, Icon};
use crate::workspace::stored;

/// Gives whether it stays open.
pub fn dialog(
    ui: &Ui,
    live: &mut LiveMarks,
    gradebook: &mut LiveGradebook,
    shell: &mut Shell,
) -> bool {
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
        if !gradebook.book().students.is_empty() {
            ui.separator();
            gradebook_entry(ui, gradebook, shell);
        }
    });
    stays_open && !live.is_empty()
}

/// Unlike the files, the gradebook has no other copy, so deleting it takes two steps.
pub fn gradebook_entry(ui: &mut Ui, gradebook: &mut LiveGradebook, shell: &mut Shell) {
    ui.label(tr!(
        "Your gradebook holds feedback for {count} student. It stays when the files are removed."
            | "Your gradebook holds feedback for {count} students. It stays when the files are removed.",
        count = gradebook.book().students.len()
    ));
    ui.horizontal_wrapped(|ui| {
        if ui.button(tr!("Save the gradebook")).clicked() {
            shell.save_file(Gradebook::FILE, stored::to_json(gradebook.book()));
        }
        egui::Popup::menu(&ui.button(tr!("Delete the gradebook"))).show(|ui| {
            if widgets::menu_item(ui, tr!("Yes, delete all comments and points for good")) {
                shell.report(gradebook.remove());
            }
        });
    });
}

fn is_removed(ui: &mut Ui, name: &str) -> bool {
    let label = |ui: &mut Ui| ui.add(Label::new(name).truncate());
    let button =
        |ui: &mut Ui| widgets::icon_button(ui, Icon::Close, tr!("Remove {file}", file = name));
    Sides::new().shrink_left().truncate().show(ui, label, button).1
}
