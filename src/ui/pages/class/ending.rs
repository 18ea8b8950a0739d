//! Ending a class that this computer serves, and saving its hand-ins.

use egui::ViewportCommand;

use crate::ui::widgets::{self, Icon, Tone};
use crate::ui::{Route, Shell};
use crate::{tr, tr_later};

/// Holds the window open while students depend on it.
pub fn guard_closing(shell: &mut Shell) {
    if students_online(shell) > 0 {
        shell.context().send_viewport_cmd(ViewportCommand::CancelClose);
        ask(shell, true);
    }
}

/// Leads to the list of classes, after a question if that cuts anybody off.
pub(super) fn leave_for_another_class(shell: &mut Shell) {
    if students_online(shell) > 0 { ask(shell, false) } else { end(shell) }
}

pub(super) fn ask(shell: &mut Shell, closes_window: bool) {
    shell.open_dialog(tr_later!("End the class?"), move |ui, shell| {
        let count = students_online(shell);
        if count > 0 {
            let text = tr!(
                "{count} student is still online. What they write from now on stays on their device."
                    | "{count} students are still online. What they write from now on stays on their devices.",
                count
            );
            widgets::banner(ui, Tone::Warning, text);
        }
        ui.label(tr!("The work that has reached this computer is kept for the next time. The hand-ins are a copy of it, for marking or as a backup."));
        ui.horizontal_wrapped(|ui| {
            if widgets::primary(ui, tr!("End the class")) {
                end(shell);
                if closes_window {
                    ui.ctx().send_viewport_cmd(ViewportCommand::Close);
                }
            }
            if widgets::framed_button(ui, Icon::Save, tr!("Save the hand-ins")) {
                save_hand_ins(shell);
            }
            if widgets::quiet(ui, tr!("Cancel")) {
                ui.close();
            }
        });
    });
}

pub(super) fn save_hand_ins(shell: &mut Shell) {
    let Some(host) = &shell.host else { return };
    let Some(hand_ins) = shell.report(host.hand_ins()) else { return };
    for (name, reason) in hand_ins.failed {
        shell.toast(Tone::Bad, tr!("The hand-in of {name} is left out. {reason}", name, reason));
    }
    shell.save_file(&hand_ins.file_name, hand_ins.zip);
}

fn end(shell: &mut Shell) {
    shell.host = None;
    shell.go(Route::Teach(None));
}

fn students_online(shell: &Shell) -> usize {
    shell.host.as_ref().map_or(0, |host| host.server.students_online())
}
