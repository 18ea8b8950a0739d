//! The dialog that packs a student's work into one file, also for leaving the computer with it.

use egui::Ui;

use super::name_field;
use crate::classroom::{HandIn, people};
use crate::lesson::LessonError;
use crate::remote::SyncState;
use crate::tr;
use crate::ui::Shell;
use crate::ui::shell::AppRequest;
use crate::ui::theme::{bold, palette};
use crate::ui::widgets::{
    Prompt, Tone, banner, name_label, name_or_none, primary, primary_if, section,
};

#[derive(Default)]
pub struct HandInDialog {
    pub name: Prompt,
    pub is_leaving: bool,
}

impl HandInDialog {
    pub fn for_leaving() -> Self {
        Self { is_leaving: true, ..Self::default() }
    }

    pub fn title(&self) -> String {
        if self.is_leaving { tr!("Leave this computer") } else { tr!("Hand in your work") }
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let state = shell.syncer.as_ref().map(|it| (it.state(), it.is_all_stored()));
        match state.filter(|_| self.is_leaving && self.name.refusal.is_none()) {
            Some((state, is_safe)) if is_safe || state == SyncState::Syncing => {
                return leave_without_file(ui, &state, is_safe, shell);
            }
            Some((state, _)) => banner(ui, Tone::Warning, state.explanation()),
            None => {}
        }
        ui.label(match self.is_leaving {
            true => tr!("First save your work as a file, where you will find it again: on a stick, your own drive or the learning platform."),
            false => tr!("This makes one file with your scripts, your answers and the help you took. Give it to your teacher, or take it to another computer."),
        });
        let entered = self.whose(ui, shell);
        let is_saved =
            (primary(ui, tr!("Save the file")) || entered) && self.name.accept(self.pack(shell));
        ui.separator();
        if self.is_leaving {
            ui.label(tr!("Then choose that file here. If it holds all your work, your work is removed from this computer. Earlier versions, earlier games and what you have set aside are removed too, and are not in the file."));
        }
        let text = match self.is_leaving {
            true => tr!("Choose the file, and remove my work"),
            false => tr!("Bring in work from such a file"),
        };
        let opens = ui.button(text).clicked();
        if opens {
            shell.ask_for_file(&tr!("Hand-ins"), &[HandIn::EXTENSION]);
        }
        if !self.is_leaving && (is_saved || opens) {
            ui.close();
        }
    }

    /// Work that has a name is not handed in under another. Gives whether Enter was pressed.
    fn whose(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let name = shell.settings().name.clone();
        if name.is_empty() {
            return name_field(ui, &mut self.name);
        }
        section(ui, tr!("This is the work of"));
        ui.horizontal_wrapped(|ui| {
            name_label(ui, &name_or_none(&name), bold(14.0), palette(ui).text);
            if ui.button(tr!("That is not me")).clicked() {
                shell.request(AppRequest::SomeoneElse);
            }
        });
        self.name.show_refusal(ui);
        false
    }

    fn pack(&self, shell: &mut Shell) -> Result<(), LessonError> {
        if shell.settings().name.is_empty() && !self.name.text.trim().is_empty() {
            people::rename(&shell.workspace, &self.name.text)?;
            shell.reload_settings();
        }
        let (hand_in, left_out) = HandIn::collect(&shell.workspace, &shell.settings().name)?;
        shell.save_file(&hand_in.file_name(), hand_in.to_json());
        left_out.into_iter().for_each(|reason| shell.toast(Tone::Bad, reason));
        Ok(())
    }
}

fn leave_without_file(ui: &mut Ui, state: &SyncState, is_safe: bool, shell: &mut Shell) {
    let text = match state {
        SyncState::Offline(_) => {
            tr!("The class's server is away now, but it has confirmed all your work.")
        }
        state => state.explanation(),
    };
    banner(ui, if is_safe { Tone::Good } else { Tone::Info }, text);
    ui.label(tr!("Your work and your card are removed from this computer, and so are earlier games and what you have set aside. Next time, join with your card or ask your teacher to let you in."));
    if primary_if(ui, is_safe, tr!("Remove my work from this computer")) {
        shell.request(AppRequest::LeaveWithoutFile);
    }
}
