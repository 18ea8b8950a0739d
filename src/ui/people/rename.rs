//! The dialog that gives the open work another name.

use super::name_field;
use crate::classroom::people;
use crate::ui::Shell;
use crate::ui::shell::AppRequest;
use crate::ui::widgets::{Prompt, primary};
use crate::{tr, tr_later};

pub fn open_rename_dialog(shell: &mut Shell) {
    let mut name = Prompt::new(shell.settings().name.clone());
    shell.open_dialog(tr_later!("Change my name"), move |ui, shell| {
        ui.label(tr!(
            "The work that is open gets the new name. Use the same name on all your computers."
        ));
        let entered = name_field(ui, &mut name);
        ui.horizontal_wrapped(|ui| {
            if primary(ui, tr!("Change it")) || entered {
                if name.accept(people::rename(&shell.workspace, &name.text)) {
                    ui.close();
                }
                shell.reload_settings();
            }
            if ui.button(tr!("This is not my work")).clicked() {
                shell.request(AppRequest::SomeoneElse);
            }
        });
    });
}
