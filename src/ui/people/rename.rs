//! The dialog that gives the open work another name.

use egui::Ui;

use super::NameField;
use crate::classroom::people;
use crate::tr;
use crate::ui::Shell;
use crate::ui::shell::Wish;
use crate::ui::widgets::{modal, primary};

pub struct RenameDialog(NameField);

impl RenameDialog {
    pub fn new(shell: &Shell) -> Self {
        Self(NameField { text: shell.settings().name.clone(), ..NameField::default() })
    }

    pub fn stays_open(&mut self, shell: &mut Shell) -> bool {
        let ((renames, is_other), closed) = modal(shell.context(), &tr!("Change my name"), |ui| {
            ui.label(tr!(
                "The work that is open gets the new name. Use the same name on all your computers."
            ));
            let entered = self.0.ui(ui);
            let buttons = |ui: &mut Ui| {
                let renames = primary(ui, tr!("Change it")).clicked() || entered;
                (renames, ui.button(tr!("This is not my work")).clicked())
            };
            ui.horizontal_wrapped(buttons).inner
        });
        if is_other {
            shell.wish(Wish::SomeoneElse);
        }
        if renames {
            self.0.refusal =
                people::rename(&shell.workspace, &self.0.text).err().map(|it| it.to_string());
            shell.reload_settings();
        }
        !(closed || is_other || renames && self.0.refusal.is_none())
    }
}
