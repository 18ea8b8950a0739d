//! The marking view: the class by steps, beside what to teach again or one student's work.

use egui::{DragValue, Popup, ScrollArea, Ui};

use super::live_marks::Following;
use super::table::{self, Picked};
use super::{details, files_dialog, has_room_for_two_panes, open_buttons, two_panes};
use crate::classroom::marking::{Dialect, Marks};
use crate::tr;
use crate::ui::Shell;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{self, Icon, IconButton, Tone};

#[derive(Default)]
pub struct MarksView {
    picked: Option<Picked>,
    lists_files: bool,
    #[cfg(not(target_arch = "wasm32"))]
    path: super::folder_field::PathForm,
}

impl MarksView {
    /// Gives the lesson that the teacher wants to mark instead.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        following: &mut Following,
        shell: &mut Shell,
    ) -> Option<String> {
        if self.lists_files {
            self.lists_files = files_dialog::dialog(ui, following, shell);
        }
        if following.is_empty() {
            super::form(ui, |ui| {
                invitation(ui, shell);
                #[cfg(not(target_arch = "wasm32"))]
                widgets::card(ui, |ui| self.path.ui(ui, following, shell));
            });
            return None;
        }
        if let Some(marks) = following.marks() {
            marks.lesson.translations.activate();
        }
        if !has_room_for_two_panes(ui) {
            return self.one_column(ui, following, shell);
        }
        let lesson = self.head(ui, following, shell);
        let marks = following.marks()?;
        two_panes(ui, table::width(ui, marks), |ui, is_table| {
            if is_table {
                table::show(ui, marks, &mut self.picked, true);
            } else {
                let area = ScrollArea::vertical().id_salt(&self.picked).auto_shrink(false);
                area.show(ui, |ui| details::show(ui, marks, &mut self.picked));
            }
        });
        lesson
    }

    /// On a phone the whole page scrolls, and a student's work takes the place of the table.
    fn one_column(
        &mut self,
        ui: &mut Ui,
        following: &mut Following,
        shell: &mut Shell,
    ) -> Option<String> {
        let area = ScrollArea::vertical().id_salt(&self.picked).auto_shrink(false);
        let page = |ui: &mut Ui| {
            let picked = following.marks().and_then(|marks| self.picked.as_ref()?.student(marks));
            let shows_class = picked.is_none();
            let lesson = if shows_class { self.head(ui, following, shell) } else { None };
            let marks = following.marks()?;
            if shows_class {
                widgets::card(ui, |ui| table::show(ui, marks, &mut self.picked, false));
            }
            widgets::card(ui, |ui| details::show(ui, marks, &mut self.picked));
            lesson
        };
        area.show(ui, page).inner
    }

    /// The tools, and what the teacher must know before reading the table.
    fn head(
        &mut self,
        ui: &mut Ui,
        following: &mut Following,
        shell: &mut Shell,
    ) -> Option<String> {
        ui.horizontal_wrapped(|ui| self.tools(ui, following, shell));
        #[cfg(not(target_arch = "wasm32"))]
        super::folder_field::warn_if_gone(ui, following);
        let found = following.found()?;
        if let Some(remark) = &found.remark {
            widgets::banner(ui, Tone::Info, remark, |_| {});
        }
        let (problem, other) = found.wrong_lesson().zip(found.other_lesson.clone())?;
        let button = |ui: &mut Ui| ui.button(tr!("Mark {lesson}", lesson = other)).clicked();
        widgets::banner(ui, Tone::Warning, problem, button).then_some(other)
    }

    fn tools(&mut self, ui: &mut Ui, following: &mut Following, shell: &mut Shell) {
        open_buttons(ui, shell);
        let count = following.files().len() + usize::from(following.folder().is_some());
        let button = IconButton::new(Icon::Bin, tr!("Loaded: {count}", count = count));
        self.lists_files |= ui.add(button.with_text().framed()).clicked();
        let complete = following.marks().filter(|_| following.is_complete());
        let button = IconButton::new(Icon::Save, tr!("Save the marks")).with_text().primary();
        let button = ui.add_enabled(complete.is_some(), button);
        if let Some(marks) = complete {
            Popup::menu(&button).show(|ui| exports(ui, marks, shell));
        }
        if theme::is_narrow(ui.ctx()) {
            ui.end_row();
        }
        let (mut seed, label) = (following.seed(), ui.weak(tr!("Seed")));
        let field =
            DragValue::new(&mut seed).range(0..=999_999).speed(0.0).update_while_editing(false);
        ui.add(field).labelled_by(label.id).on_hover_text(tr!(
            "Picks the boards of the generated checks. Students see those of seed 0."
        ));
        if seed != following.seed() {
            following.set_seed(seed, shell);
        }
        status(ui, following);
    }
}

fn invitation(ui: &mut Ui, shell: &Shell) {
    widgets::card(ui, |ui| {
        ui.heading(tr!("Mark a class"));
        ui.label(tr!(
            "Choose the folder with your students' hand-ins or workspaces, or drop files onto this window. A zip file from a learning platform works as it is."
        ));
        ui.label(tr!("Add Moodle's grading worksheet too, and you can save it filled in."));
        ui.weak(tr!("The checks run afresh on this computer. Nothing is changed in the folder or sent anywhere."));
        ui.horizontal_wrapped(|ui| open_buttons(ui, shell));
    });
}

fn exports(ui: &mut Ui, marks: &Marks, shell: &Shell) {
    if ui.button(tr!("Report (HTML)")).clicked() {
        shell.save_file(Marks::REPORT_FILE, marks.report());
        ui.close();
    }
    let other = match Dialect::usual() {
        Dialect::Comma => (tr!("Table with semicolons (CSV)"), Dialect::Semicolon),
        Dialect::Semicolon => (tr!("Table with commas (CSV)"), Dialect::Comma),
    };
    for (label, dialect) in [(tr!("Table (CSV)"), Dialect::usual()), other] {
        if ui.button(label).clicked() {
            shell.save_file(Marks::SHEET_FILE, marks.sheet(dialect));
            ui.close();
        }
    }
    if !marks.worksheets.is_empty() && ui.button(tr!("Filled-in worksheet for Moodle")).clicked() {
        for worksheet in marks.filled_worksheets() {
            shell.save_file(&worksheet.file_name, worksheet.csv);
        }
        ui.close();
    }
}

fn status(ui: &mut Ui, following: &Following) {
    ui.add_space(8.0);
    let Some((found, marks)) = following.found().zip(following.marks()) else {
        if following.refusal().is_none() {
            ui.weak(tr!("Reading the hand-ins."));
        }
        return;
    };
    let (done, all) = (marks.students.len(), found.submissions.len());
    if !following.is_complete() {
        ui.allocate_ui(egui::vec2(140.0, 8.0), |ui| {
            widgets::progress(ui, done as f32 / all as f32, palette(ui).accent)
        });
        ui.weak(tr!("Marked {done} of {all}.", done = done, all = all));
        return;
    }
    ui.weak(tr!(
        "{count} hand-in. Median score: {median} of {most}."
            | "{count} hand-ins. Median score: {median} of {most}.",
        count = all,
        median = marks.median(),
        most = marks.scheme.route.len()
    ));
    if !marks.unmarked.is_empty() {
        let count = tr!("Not marked: {count}", count = marks.unmarked.len());
        widgets::badge(ui, count, palette(ui).warning);
    }
    if let Some(folder) = following.folder().and_then(|folder| folder.folder()) {
        let badge = widgets::badge(ui, tr!("Live"), palette(ui).good);
        badge.on_hover_text(tr!("The marks follow {folder}.", folder = folder.display()));
    }
}
