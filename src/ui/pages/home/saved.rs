//! The list of saved games.

use egui::{Label, Margin, Sides, Ui};

use crate::mode::autosave::MAX_EARLIER;
use crate::mode::saves::{self, Save};
use crate::ui::widgets::{self, Icon, IconButton};
use crate::ui::{PickedFile, Route, Shell, theme};
use crate::{tr, tr_later};

/// `saves` come with the title of each one's mode.
pub fn ui(ui: &mut Ui, saves: &[(Save, String)], shell: &mut Shell) {
    let (earlier, others): (Vec<_>, Vec<_>) = saves.iter().partition(|(save, _)| save.is_earlier());
    list(ui, &others, shell);
    if !earlier.is_empty() {
        ui.collapsing(tr!("Earlier games"), |ui| {
            ui.weak(tr!(
                "The last {count} games that you left in each mode are kept here. \"Save\" keeps a game for good.",
                count = MAX_EARLIER
            ));
            list(ui, &earlier, shell);
        });
    }
}

fn list(ui: &mut Ui, saves: &[&(Save, String)], shell: &mut Shell) {
    for (save, title) in saves {
        let name = |ui: &mut Ui| {
            ui.add(Label::new(widgets::strong(title)).truncate());
            ui.add(Label::new(egui::RichText::new(save.label()).weak()).truncate());
        };
        let frame = widgets::card_frame(ui).inner_margin(Margin { left: 14, ..Margin::same(6) });
        frame.show(ui, |ui| {
            Sides::new().shrink_left().show(ui, name, |ui| buttons(ui, save, shell))
        });
    }
}

fn buttons(ui: &mut Ui, save: &Save, shell: &mut Shell) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let is_wide = !theme::is_narrow(ui.ctx());
    if widgets::icon_button(ui, Icon::Close, tr!("Delete")) {
        open_delete_dialog(save.clone(), shell);
    }
    if IconButton::new(Icon::Rewind, tr!("Watch")).with_text_if(is_wide).clicked(ui)
        && let Some(bytes) = shell.report(saves::read(&shell.workspace, &save.path()))
    {
        shell.go(Route::Watch(PickedFile::new(save.file_name(), bytes)));
    }
    if IconButton::new(Icon::Play, tr!("Play on")).with_text_if(is_wide).framed().clicked(ui) {
        shell.go(Route::Saved(save.path()));
    }
}

fn open_delete_dialog(save: Save, shell: &mut Shell) {
    shell.open_dialog(tr_later!("Delete this game?"), move |ui, shell| {
        ui.label(tr!("\"{name}\" will be gone for good.", name = save.label()));
        if widgets::primary(ui, tr!("Delete it")) {
            shell.report(shell.workspace.remove(&save.path()));
            ui.close();
        }
    });
}
