//! The dialogs that hand out a game's code and take one in.

use egui::{Frame, Label, RichText, TextStyle};

use super::theme::palette;
use super::widgets::{self, Prompt, Tone};
use super::{Route, Shell};
use crate::{mode, tr, tr_later};

/// Shows the code, or on the web a link with it.
pub fn open_share_dialog(code: String, shell: &mut Shell) {
    let (text, advice) = match &shell.start.link_base {
        Some(base) => {
            (base.clone() + Route::Code(code).link().as_str(), tr!("Send this link to a friend."))
        }
        None => (
            code,
            tr!("Send this code to a friend. They choose \"Open a code\" on their home screen."),
        ),
    };
    shell.open_dialog(tr_later!("Share"), move |ui, shell| {
        ui.label(&advice);
        if widgets::primary(ui, tr!("Copy")) {
            ui.ctx().copy_text(text.clone());
            shell.toast(Tone::Good, tr!("Copied. Paste it into a message."));
            ui.close();
        }
        let frame = Frame::new().fill(palette(ui).sunken).corner_radius(8).inner_margin(8);
        let code = Label::new(RichText::new(&text).monospace()).selectable(true);
        widgets::wide_frame(ui, frame, |ui| ui.add(code));
    });
}

/// Asks for a code, and opens its game.
pub fn open_code_dialog(shell: &mut Shell) {
    let mut code = Prompt::default();
    shell.open_dialog(tr_later!("Open a code"), move |ui, shell| {
        let label = ui.label(tr!("Paste the code or link that you were sent.")).id;
        let entered =
            code.ui(ui, |ui, it| ui.add(it.font(TextStyle::Monospace)).labelled_by(label));
        if widgets::primary(ui, tr!("Open")) || entered {
            code.accept(route_of(&code.text).map(|route| shell.go(route)));
        }
    });
}

/// Where a code or a link leads.
pub fn route_of(text: &str) -> Result<Route, String> {
    match Route::from_link(text).unwrap_or_else(|| Route::Code(text.to_owned())) {
        Route::Code(code) => mode::code::decode(&code).map(|_| Route::Code(code)),
        route => Ok(route),
    }
}
