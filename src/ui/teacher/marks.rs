//! The marking view: the class by steps, beside what to teach again or one student's work.

use egui::{DragValue, Popup, Ui};

use super::following::Following;
use super::table::{self, Picked};
use super::{details, open_buttons, two_panes};
use crate::lesson::marking::{Dialect, Marks};
use crate::tr;
use crate::ui::Shell;
use crate::ui::theme::palette;
use crate::ui::widgets::{self, Icon, IconButton};

#[derive(Default)]
pub struct MarksView {
    picked: Option<Picked>,
    #[cfg(not(target_arch = "wasm32"))]
    path: super::path::PathForm,
}

impl MarksView {
    pub fn ui(&mut self, ui: &mut Ui, following: &mut Following, shell: &Shell) {
        if following.marks().is_none() && !following.is_reading() {
            return super::form(ui, |ui| {
                invitation(ui, shell);
                #[cfg(not(target_arch = "wasm32"))]
                widgets::card(ui, |ui| self.path.ui(ui, following));
            });
        }
        ui.horizontal_wrapped(|ui| tools(ui, following, shell));
        let Some(marks) = following.marks() else { return };
        two_panes(ui, table::width(ui, marks), |ui, is_table| {
            if is_table {
                table::show(ui, marks, &mut self.picked);
            } else {
                details::show(ui, marks, &mut self.picked);
            }
        });
    }
}

fn invitation(ui: &mut Ui, shell: &Shell) {
    widgets::card(ui, |ui| {
        ui.heading(tr!("Mark a class"));
        ui.label(tr!(
            "Choose the folder with your students' hand-ins or workspaces, or drop files onto this window. A zip file from a learning platform works as it is."
        ));
        ui.weak(tr!("The checks run afresh on this computer. Nothing is changed in the folder or sent anywhere."));
        ui.horizontal_wrapped(|ui| open_buttons(ui, shell));
    });
}

fn tools(ui: &mut Ui, following: &mut Following, shell: &Shell) {
    open_buttons(ui, shell);
    let complete = following.marks().filter(|_| following.is_complete());
    let button = IconButton::new(Icon::Save, tr!("Save the marks")).with_text().primary();
    let button = ui.add_enabled(complete.is_some(), button);
    if let Some(marks) = complete {
        Popup::menu(&button).show(|ui| exports(ui, marks, shell));
    }
    let (mut seed, label) = (following.seed(), ui.weak(tr!("Seed")));
    let field =
        ui.add(DragValue::new(&mut seed).range(0..=999_999).speed(0.0).update_while_editing(false));
    field.labelled_by(label.id).on_hover_text(tr!(
        "Picks the boards of the generated checks. Students see those of seed 0."
    ));
    if seed != following.seed() {
        following.set_seed(seed);
    }
    status(ui, following);
}

fn exports(ui: &mut Ui, marks: &Marks, shell: &Shell) {
    if ui.button(tr!("Report (HTML)")).clicked() {
        shell.save_file(Marks::REPORT_FILE, marks.report());
        ui.close();
    }
    let sheets = [
        (tr!("Table (CSV)"), Dialect::Comma),
        (tr!("Table for German spreadsheets (CSV)"), Dialect::German),
    ];
    for (label, dialect) in sheets {
        if ui.button(label).clicked() {
            shell.save_file(Marks::SHEET_FILE, marks.sheet(dialect));
            ui.close();
        }
    }
}

fn status(ui: &mut Ui, following: &Following) {
    ui.add_space(8.0);
    let Some(marks) = following.marks() else {
        ui.weak(tr!("Reading the hand-ins."));
        return;
    };
    let (done, all) = (marks.students.len(), following.found().submissions.len());
    if !following.is_complete() {
        ui.allocate_ui(egui::vec2(140.0, 8.0), |ui| {
            widgets::progress(ui, done as f32 / all as f32, palette(ui).accent)
        });
        ui.weak(tr!("Marked {done} of {all}.", done = done, all = all));
        return;
    }
    ui.weak(tr!(
        "Hand-ins: {count}. Median: {median} of {most} steps.",
        count = all,
        median = marks.median(),
        most = marks.route.len()
    ));
    if let Some(folder) = following.live_folder() {
        let badge = widgets::badge(ui, tr!("Live"), palette(ui).good);
        badge.on_hover_text(tr!("The marks follow {folder}.", folder = folder));
    }
}
