//! The dialogs that hand out a game's code and take one in.

use egui::{Frame, Key, Label, RichText, TextEdit, Ui};

use super::theme::palette;
use super::widgets::{self, Tone};
use super::{Route, Shell};
use crate::{mode, tr};

pub struct ShareDialog {
    /// The code, or on the web a link with it.
    text: String,
    is_link: bool,
}

/// Asks for a code, and opens its game.
#[derive(Default)]
pub struct CodeDialog {
    text: String,
    refusal: Option<String>,
    has_begun: bool,
}

impl ShareDialog {
    pub fn new(code: String, shell: &Shell) -> Self {
        let link = shell.link_to(&Route::Code(code.clone()));
        Self { is_link: link.is_some(), text: link.unwrap_or(code) }
    }

    pub fn stays_open(&self, shell: &mut Shell) -> bool {
        let (copied, closed) = widgets::modal(shell.context(), &tr!("Share"), |ui| self.ui(ui));
        if copied {
            shell.context().copy_text(self.text.clone());
            shell.toast(Tone::Good, tr!("Copied. Paste it into a message."));
        }
        !(copied || closed)
    }

    fn ui(&self, ui: &mut Ui) -> bool {
        ui.label(match self.is_link {
            true => tr!("Send this link to a friend."),
            false => {
                tr!("Send this code to a friend. They choose \"Open a code\" on their home screen.")
            }
        });
        let copy = widgets::primary(ui, tr!("Copy"));
        Frame::new().fill(palette(ui).sunken).corner_radius(8).inner_margin(8).show(ui, |ui| {
            ui.take_available_width();
            ui.add(Label::new(RichText::new(&self.text).monospace()).wrap().selectable(true));
        });
        copy.clicked()
    }
}

impl CodeDialog {
    pub fn stays_open(&mut self, shell: &mut Shell) -> bool {
        let (opens, closed) =
            widgets::modal(shell.context(), &tr!("Open a code"), |ui| self.ui(ui));
        if opens {
            match route_of(&self.text) {
                Ok(route) => shell.go(route),
                Err(refusal) => self.refusal = Some(refusal),
            }
        }
        !closed
    }

    fn ui(&mut self, ui: &mut Ui) -> bool {
        let label = ui.label(tr!("Paste the code or link that you were sent."));
        let field = TextEdit::singleline(&mut self.text).desired_width(f32::INFINITY);
        let field = ui.add(field.font(egui::TextStyle::Monospace)).labelled_by(label.id);
        if !std::mem::replace(&mut self.has_begun, !ui.is_sizing_pass()) {
            field.request_focus();
        }
        if field.changed() {
            self.refusal = None;
        }
        if let Some(refusal) = &self.refusal {
            widgets::banner(ui, Tone::Bad, refusal, |_| {});
        }
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        widgets::primary(ui, tr!("Open")).clicked() || entered
    }
}

/// Where a code or a link leads.
pub fn route_of(text: &str) -> Result<Route, String> {
    match Route::from_link(text).unwrap_or_else(|| Route::Code(text.to_owned())) {
        Route::Code(code) => mode::code::decode(&code).map(|_| Route::Code(code)),
        route => Ok(route),
    }
}
