//! The marks table and the tournament, for hand-in files and for a live class.

mod details;
mod files_dialog;
#[cfg(not(target_arch = "wasm32"))]
mod folder_field;
mod live_marks;
mod marks;
mod returning;
mod stored_files;
mod table;
mod tournament;

use egui::Ui;

pub use live_marks::LiveMarks;
pub use marks::MarksView;
pub use tournament::TournamentView;

use crate::tr;
use crate::ui::Shell;
use crate::ui::widgets::{self, Icon};

const MIN_PANE_WIDTH: f32 = 340.0;

fn has_room_for_two_panes(ui: &Ui) -> bool {
    ui.available_width() >= 2.5 * MIN_PANE_WIDTH
}

/// Two columns that fill the page, or one above the other where there is no room.
fn two_panes(ui: &mut Ui, first_width: f32, mut pane: impl FnMut(&mut Ui, bool)) {
    const GAP: f32 = 12.0;
    let room = ui.available_rect_before_wrap();
    let (first, second) = if has_room_for_two_panes(ui) {
        let split = room.left() + first_width.min(room.width() - MIN_PANE_WIDTH - GAP);
        (room.with_max_x(split), room.with_min_x(split + GAP))
    } else {
        (room.with_max_y(room.center().y), room.with_min_y(room.center().y + GAP))
    };
    for (rect, is_first) in [(first, true), (second, false)] {
        let builder = egui::UiBuilder::new().max_rect(rect).id_salt(is_first);
        ui.scope_builder(builder, |ui| widgets::card(ui, |ui| pane(ui, is_first)));
    }
}

/// The buttons that bring hand-ins onto the page.
fn open_buttons(ui: &mut Ui, shell: &Shell) {
    if widgets::framed_button(ui, Icon::Open, tr!("Choose a folder")) {
        shell.ask_for_folder();
    }
    if widgets::framed_button(ui, Icon::Plus, tr!("Add files")) {
        let extensions = ["lifelab", "zip", "rhai", "csv", "json"];
        shell.ask_for_files(&tr!("Hand-ins, zip files and bots"), &extensions);
    }
}
