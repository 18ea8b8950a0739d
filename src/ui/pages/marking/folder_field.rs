//! A folder by its typed path. File dialogs do not always show a school's shares.

use std::path::Path;

use egui::Ui;

use super::live_marks::LiveMarks;
use crate::tr;
use crate::ui::Shell;
use crate::ui::widgets::{self, Tone};
use crate::workspace::Workspace;

#[derive(Default)]
pub struct PathForm {
    typed: String,
    is_no_folder: bool,
}

impl PathForm {
    pub fn ui(&mut self, ui: &mut Ui, live: &mut LiveMarks, shell: &mut Shell) {
        ui.heading(tr!("Follow the class live"));
        ui.label(tr!("If the class saves to a shared folder, the marks follow it while they work. Choose it above, or type its path."));
        ui.horizontal_wrapped(|ui| {
            let label = ui.label(tr!("Path of the folder"));
            let field = ui.text_edit_singleline(&mut self.typed).labelled_by(label.id);
            // Windows copies a path in quotes.
            let path = self.typed.trim().trim_matches('"');
            if (ui.button(tr!("Follow")).clicked() || widgets::is_submitted(&field))
                && !path.is_empty()
            {
                self.is_no_folder = !Path::new(path).is_dir();
                if !self.is_no_folder {
                    live.follow(Some(Workspace::on_disk(path.into())), shell);
                }
            }
        });
        if self.is_no_folder {
            widgets::banner(ui, Tone::Bad, tr!("There is no folder at that path."));
        }
    }
}

/// A remembered folder may be on a stick or a share that is not there today.
pub fn warn_if_gone(ui: &mut Ui, live: &LiveMarks) {
    let is_empty = live.marks().is_some_and(|marks| marks.students.is_empty());
    if let Some(path) = live.folder().and_then(Workspace::folder)
        && (is_empty || !live.files().is_empty())
        && !path.is_dir()
    {
        let text = tr!("The folder {folder} is not there at the moment.", folder = path.display());
        widgets::banner(ui, Tone::Warning, text);
    }
}
