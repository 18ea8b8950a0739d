//! Shows a new student their card. The server cannot tell it again.

use egui::{Frame, Label, RichText, Ui};

use super::claim::Arrival;
use crate::remote::api::roster::card_link;
use crate::tr;
use crate::ui::Shell;
use crate::ui::theme::{bold, palette};
use crate::ui::widgets::{Icon, framed_button, primary, wide_frame};
use crate::workspace::people::file_stem;

/// Gives whether they are done with it.
pub(super) fn ui(ui: &mut Ui, arrival: &Arrival, shell: &Shell) -> bool {
    let Arrival { name, membership, .. } = arrival;
    ui.heading(tr!("You are in. This is your card."));
    let frame = Frame::new().fill(palette(ui).sunken).corner_radius(8).inner_margin(14);
    let words = Label::new(RichText::new(&membership.card).font(bold(28.0))).selectable(true);
    wide_frame(ui, frame, |ui| ui.add(words));
    let warning = tr!("These words open your work. Keep them to yourself.");
    ui.label(&warning);
    ui.label(tr!("Write them down or take a photo: you see them only now. With them you find your work on any other computer."));
    let buttons = |ui: &mut Ui| {
        let is_done = primary(ui, tr!("I have written it down"));
        if framed_button(ui, Icon::Save, tr!("Save my card")) {
            let link = card_link(&membership.url, &membership.card);
            let text = format!(
                "{name}, {}\n\n{}\n{link}\n\n{warning}\n",
                membership.class, membership.card
            );
            shell.save_file(&format!("lifelab-{}.txt", file_stem(name)), text);
        }
        is_done
    };
    ui.horizontal_wrapped(buttons).inner
}
