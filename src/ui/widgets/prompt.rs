//! Fields for one line of text.

use egui::{Align2, Key, Response, TextEdit, Ui, vec2};

use super::{Tone, banner};

/// The field that a dialog asks its question with. It takes the keyboard when it appears.
#[derive(Default)]
pub struct Prompt {
    pub text: String,
    /// Why the text was refused. It shows until the text changes.
    pub refusal: Option<String>,
    has_begun: bool,
}

impl Prompt {
    pub fn new(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    /// `add` styles the field and adds it. Gives whether Enter was pressed in it.
    pub fn ui(&mut self, ui: &mut Ui, add: impl FnOnce(&mut Ui, TextEdit) -> Response) -> bool {
        let field = add(ui, TextEdit::singleline(&mut self.text).desired_width(f32::INFINITY));
        if !std::mem::replace(&mut self.has_begun, !ui.is_sizing_pass()) {
            field.request_focus();
        }
        if field.changed() {
            self.refusal = None;
        }
        self.show_refusal(ui);
        is_submitted(&field)
    }

    pub fn show_refusal(&self, ui: &mut Ui) {
        if let Some(refusal) = &self.refusal {
            banner(ui, Tone::Bad, refusal);
        }
    }

    /// Shows the error of a failed attempt to use the text. Gives whether the attempt succeeded.
    pub fn accept(&mut self, attempt: Result<(), impl ToString>) -> bool {
        self.refusal = attempt.err().map(|error| error.to_string());
        // Enter has taken the keyboard away, which is needed again to mend the text.
        self.has_begun &= self.refusal.is_none();
        self.refusal.is_none()
    }
}

/// A roomy field across the available width.
pub fn wide_field(text: &mut String) -> TextEdit<'_> {
    let field = TextEdit::singleline(text).desired_width(f32::INFINITY);
    field.margin(vec2(8.0, 6.0)).align(Align2::LEFT_CENTER)
}

/// Whether a field was left with Enter.
pub fn is_submitted(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}
