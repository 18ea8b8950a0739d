//! Whose work is open: asking at the start, renaming, handing in and leaving.

mod greeting;
mod hand_in;
mod rename;

use egui::{Key, TextEdit, Ui};

pub use self::greeting::Greeting;
pub use self::hand_in::HandInDialog;
pub use self::rename::RenameDialog;
use super::widgets::{Tone, banner, section};
use crate::tr;

/// A field for a person's name, with the reason if it was refused.
#[derive(Default)]
struct NameField {
    text: String,
    refusal: Option<String>,
    has_begun: bool,
}

impl NameField {
    /// Gives whether Enter was pressed in it.
    fn ui(&mut self, ui: &mut Ui) -> bool {
        section(ui, tr!("Your name"));
        let field = TextEdit::singleline(&mut self.text).desired_width(f32::INFINITY).margin(6);
        let field = field.hint_text(tr!("First name and surname")).char_limit(100);
        let field = ui.add(field).accessible_name(tr!("Your name"));
        if !std::mem::replace(&mut self.has_begun, !ui.is_sizing_pass()) {
            field.request_focus();
        }
        if field.changed() {
            self.refusal = None;
        }
        self.show_refusal(ui);
        field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    fn show_refusal(&self, ui: &mut Ui) {
        if let Some(refusal) = &self.refusal {
            banner(ui, Tone::Bad, refusal, |_| {});
        }
    }
}
