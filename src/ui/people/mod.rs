//! Whose work is open: asking at the start, renaming, handing in and leaving.

mod greeting;
mod hand_in;
mod rename;

use egui::Ui;

pub use self::greeting::Greeting;
pub use self::hand_in::HandInDialog;
pub use self::rename::open_rename_dialog;
use super::widgets::{Prompt, section};
use crate::tr;

/// Asks for a person's name. Gives whether Enter was pressed.
pub(super) fn name_field(ui: &mut Ui, name: &mut Prompt) -> bool {
    section(ui, tr!("Your name"));
    name.ui(ui, |ui, field| {
        let field = field.margin(6).hint_text(tr!("First name and surname")).char_limit(100);
        ui.add(field).accessible_name(tr!("Your name"))
    })
}
