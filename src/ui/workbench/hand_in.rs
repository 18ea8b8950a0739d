//! The dialog that packs a student's work into one file.

use egui::{Key, TextEdit, Ui};

use crate::lesson::HandIn;
use crate::tr;
use crate::ui::Shell;
use crate::ui::widgets::{Tone, banner, modal, primary, section};

pub struct HandInDialog {
    name: String,
    refusal: Option<String>,
    has_begun: bool,
}

impl HandInDialog {
    pub fn new(shell: &Shell) -> Self {
        Self { name: shell.settings().name.clone(), refusal: None, has_begun: false }
    }

    pub fn stays_open(&mut self, shell: &mut Shell) -> bool {
        let context = shell.context().clone();
        let (is_done, closed) = modal(&context, &tr!("Hand in your work"), |ui| self.ui(ui, shell));
        !is_done && !closed
    }

    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        ui.label(tr!(
            "This makes one file with your scripts, your answers and the help you took. Give it to your teacher, or take it to another computer."
        ));
        let label = section(ui, tr!("Your name"));
        let field = TextEdit::singleline(&mut self.name).desired_width(f32::INFINITY).margin(6);
        let field = ui.add(field.char_limit(100)).labelled_by(label.id);
        if !std::mem::replace(&mut self.has_begun, !ui.is_sizing_pass()) {
            field.request_focus();
        }
        self.refusal.take_if(|_| field.changed());
        if let Some(refusal) = &self.refusal {
            banner(ui, Tone::Bad, refusal, |_| {});
        }
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let is_saved = (primary(ui, tr!("Save the file")).clicked() || entered) && self.save(shell);
        ui.separator();
        let opens = ui.button(tr!("Bring in work from such a file")).clicked();
        if opens {
            shell.ask_for_file(&tr!("Hand-ins"), &[HandIn::EXTENSION]);
        }
        is_saved || opens
    }

    /// Gives whether there was something to save.
    fn save(&mut self, shell: &mut Shell) -> bool {
        match HandIn::collect(&shell.workspace, &self.name) {
            Ok((hand_in, left_out)) => {
                shell.change_settings(|settings| settings.name.clone_from(&hand_in.name));
                shell.save_file(&hand_in.file_name(), hand_in.to_json());
                left_out.into_iter().for_each(|reason| shell.toast(Tone::Bad, reason));
            }
            Err(error) => self.refusal = Some(error.to_string()),
        }
        self.refusal.is_none()
    }
}
