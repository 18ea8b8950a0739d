//! The list of saved games.

use egui::{Label, Margin, Sides, Ui};

use crate::mode::autosave::MAX_EARLIER;
use crate::mode::saves::{self, Save};
use crate::tr;
use crate::ui::widgets::{self, Icon, IconButton, Tone};
use crate::ui::{PickedFile, Route, Shell, theme};

#[derive(Default)]
pub struct SavedGames {
    /// The one that the user is asked about.
    deleting: Option<Save>,
}

impl SavedGames {
    pub fn ui(&mut self, ui: &mut Ui, saves: &[(Save, String)], shell: &mut Shell) {
        let (earlier, others): (Vec<_>, Vec<_>) =
            saves.iter().partition(|(save, _)| save.is_earlier());
        self.list(ui, &others, shell);
        if !earlier.is_empty() {
            ui.collapsing(tr!("Earlier games"), |ui| {
                ui.weak(tr!(
                    "The last {count} games that you left in each mode are kept here. \"Save\" keeps a game for good.",
                    count = MAX_EARLIER
                ));
                self.list(ui, &earlier, shell);
            });
        }
        self.confirm(shell);
    }

    fn list(&mut self, ui: &mut Ui, saves: &[&(Save, String)], shell: &mut Shell) {
        for (save, title) in saves {
            let name = |ui: &mut Ui| {
                ui.add(Label::new(widgets::strong(title)).truncate());
                ui.add(Label::new(egui::RichText::new(save.label()).weak()).truncate());
            };
            let frame =
                widgets::card_frame(ui).inner_margin(Margin { left: 14, ..Margin::same(6) });
            frame.show(ui, |ui| {
                Sides::new().shrink_left().show(ui, name, |ui| self.buttons(ui, save, shell));
            });
        }
    }

    fn buttons(&mut self, ui: &mut Ui, save: &Save, shell: &mut Shell) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let is_wide = !theme::is_narrow(ui.ctx());
        if widgets::icon_button(ui, Icon::Close, tr!("Delete")).clicked() {
            self.deleting = Some(save.clone());
        }
        if ui.add(IconButton::new(Icon::Rewind, tr!("Watch")).with_text_if(is_wide)).clicked() {
            match saves::read(&shell.workspace, &save.path()) {
                Ok(bytes) => shell.go(Route::Watch(PickedFile::new(save.file_name(), bytes))),
                Err(reason) => shell.toast(Tone::Bad, reason),
            }
        }
        if ui
            .add(IconButton::new(Icon::Play, tr!("Play on")).with_text_if(is_wide).framed())
            .clicked()
        {
            shell.go(Route::Saved(save.path()));
        }
    }

    fn confirm(&mut self, shell: &mut Shell) {
        let Some(save) = &self.deleting else { return };
        let (deletes, closed) = widgets::modal(shell.context(), &tr!("Delete this game?"), |ui| {
            ui.label(tr!("\"{name}\" will be gone for good.", name = save.label()));
            widgets::primary(ui, tr!("Delete it")).clicked()
        });
        if deletes && let Err(error) = shell.workspace.remove(&save.path()) {
            shell.toast(Tone::Bad, error.to_string());
        }
        if deletes || closed {
            self.deleting = None;
        }
    }
}
