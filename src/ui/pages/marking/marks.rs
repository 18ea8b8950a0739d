//! The marking view: the class by steps, beside what to teach again or one student's work.

use egui::{DragValue, Popup, ScrollArea, Ui};

use super::details::Details;
use super::live_marks::LiveMarks;
use super::{files_dialog, has_room_for_two_panes, open_buttons, returning, table, two_panes};
use crate::classroom::feedback::Gradebook;
use crate::classroom::marking::{Dialect, Marks};
use crate::live::LiveGradebook;
use crate::tr;
use crate::ui::class_form::form;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{self, Icon, IconButton, Tone};
use crate::ui::{PickedFile, Shell};
use crate::workspace::stored;

#[derive(Default)]
pub struct MarksView {
    details: Details,
    lists_files: bool,
    /// A gradebook that was dropped, until the teacher has said whether to take it in.
    offered: Option<Gradebook>,
    /// The lesson that the teacher wants marked in place of this one.
    pub wanted_lesson: Option<String>,
    #[cfg(not(target_arch = "wasm32"))]
    path: super::folder_field::PathForm,
}

impl MarksView {
    /// A student's own mode that is being played fills the page.
    pub fn shows_game(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let is_playing = self.details.played.is_some();
        self.details.played.take_if(|view| !view.ui(ui, shell));
        is_playing
    }

    /// Gives whether the file is a gradebook.
    pub fn open_gradebook(&mut self, file: &PickedFile, shell: &mut Shell) -> bool {
        let is_one = Gradebook::recognises(&file.bytes);
        if is_one {
            self.offered = shell.report(Gradebook::from_bytes(&file.bytes));
        }
        is_one
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        live: &mut LiveMarks,
        gradebook: &mut LiveGradebook,
        shell: &mut Shell,
    ) {
        self.offered.take_if(|file| !returning::offer(ui, file, gradebook, shell));
        if self.lists_files {
            self.lists_files = files_dialog::dialog(ui, live, gradebook, shell);
        }
        if live.is_empty() {
            return form(ui, |ui| {
                invitation(ui, shell);
                #[cfg(not(target_arch = "wasm32"))]
                widgets::card(ui, |ui| self.path.ui(ui, live, shell));
                if !gradebook.book().students.is_empty() {
                    widgets::card(ui, |ui| files_dialog::gradebook_entry(ui, gradebook, shell));
                }
            });
        }
        if let Some(marks) = live.marks() {
            marks.lesson.translations.activate();
        }
        let area = ScrollArea::vertical()
            .id_salt((&self.details.picked, self.details.tab))
            .auto_shrink(false);
        if !has_room_for_two_panes(ui) {
            area.show(ui, |ui| self.one_column(ui, live, gradebook, shell));
            return;
        }
        self.head(ui, live, gradebook, shell);
        let Some(marks) = live.marks() else { return };
        two_panes(ui, table::width(ui, marks), |ui, is_table| {
            if is_table {
                table::show(ui, marks, &mut self.details.picked, true);
            } else {
                area.clone().show(ui, |ui| self.details.ui(ui, marks, gradebook, shell));
            }
        });
    }

    /// On a phone the whole page scrolls, and a student's work takes the place of the table.
    fn one_column(
        &mut self,
        ui: &mut Ui,
        live: &mut LiveMarks,
        gradebook: &mut LiveGradebook,
        shell: &mut Shell,
    ) {
        let student = live.marks().and_then(|it| self.details.picked.as_ref()?.student(it));
        let shows_class = student.is_none();
        if shows_class {
            self.head(ui, live, gradebook, shell);
        }
        let Some(marks) = live.marks() else { return };
        if shows_class {
            widgets::card(ui, |ui| table::show(ui, marks, &mut self.details.picked, false));
        }
        widgets::card(ui, |ui| self.details.ui(ui, marks, gradebook, shell));
    }

    /// The tools, and what the teacher must know before reading the table.
    fn head(
        &mut self,
        ui: &mut Ui,
        live: &mut LiveMarks,
        gradebook: &mut LiveGradebook,
        shell: &mut Shell,
    ) {
        ui.horizontal_wrapped(|ui| self.tools(ui, live, gradebook, shell));
        #[cfg(not(target_arch = "wasm32"))]
        super::folder_field::warn_if_gone(ui, live);
        let Some(found) = live.found() else { return };
        if let Some(remark) = &found.remark {
            widgets::banner(ui, Tone::Info, remark);
        }
        if let Some((problem, other)) = found.wrong_lesson().zip(found.other_lesson.clone()) {
            let button = tr!("Mark {lesson}", lesson = other);
            if widgets::banner_with_button(ui, Tone::Warning, problem, button) {
                self.wanted_lesson = Some(other);
            }
        }
    }

    fn tools(
        &mut self,
        ui: &mut Ui,
        live: &mut LiveMarks,
        gradebook: &mut LiveGradebook,
        shell: &mut Shell,
    ) {
        if !live.is_served() {
            open_buttons(ui, shell);
            let count = live.files().len() + usize::from(live.folder().is_some());
            self.lists_files |=
                widgets::framed_button(ui, Icon::Bin, tr!("Loaded: {count}", count));
        }
        let complete = live.marks().filter(|_| live.is_complete());
        let button = IconButton::new(Icon::Save, tr!("Save the marks")).with_text().primary();
        let button = ui.add_enabled(complete.is_some(), button);
        if let Some(marks) = complete {
            Popup::menu(&button).show(|ui| exports(ui, marks, gradebook, shell));
        }
        returning::button(ui, complete, gradebook, shell);
        if theme::is_narrow(ui.ctx()) {
            ui.end_row();
        }
        let (mut seed, label) = (live.seed(), ui.weak(tr!("Seed")));
        let field =
            DragValue::new(&mut seed).range(0..=999_999).speed(0.0).update_while_editing(false);
        ui.add(field).labelled_by(label.id).on_hover_text(tr!(
            "Picks the boards of the generated checks. Students see those of seed 0."
        ));
        if seed != live.seed() {
            live.set_seed(seed, shell);
        }
        status(ui, live);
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

fn exports(ui: &mut Ui, marks: &Marks, gradebook: &LiveGradebook, shell: &Shell) {
    let with_points = || Marks { gradebook: gradebook.book().clone(), ..marks.clone() };
    if widgets::menu_item(ui, tr!("Report (HTML)")) {
        shell.save_file(Marks::REPORT_FILE, with_points().report());
    }
    let other = match Dialect::usual() {
        Dialect::Comma => (tr!("Table with semicolons (CSV)"), Dialect::Semicolon),
        Dialect::Semicolon => (tr!("Table with commas (CSV)"), Dialect::Comma),
    };
    for (label, dialect) in [(tr!("Table (CSV)"), Dialect::usual()), other] {
        if widgets::menu_item(ui, label) {
            shell.save_file(Marks::SHEET_FILE, with_points().sheet(dialect));
        }
    }
    if !marks.worksheets.is_empty() && widgets::menu_item(ui, tr!("Filled-in worksheet for Moodle"))
    {
        for worksheet in marks.filled_worksheets() {
            shell.save_file(&worksheet.file_name, worksheet.csv);
        }
    }
    if marks.worksheets.is_empty()
        && gradebook.has_server()
        && widgets::menu_item(ui, tr!("Add Moodle's grading worksheet"))
    {
        shell.ask_for_file(&tr!("Moodle's grading worksheet"), &["csv"]);
    }
    if !gradebook.has_server()
        && !gradebook.book().students.is_empty()
        && widgets::menu_item(ui, tr!("My gradebook, as a backup"))
    {
        shell.save_file(Gradebook::FILE, stored::to_json(gradebook.book()));
    }
}

fn status(ui: &mut Ui, live: &LiveMarks) {
    ui.add_space(8.0);
    let Some((found, marks)) = live.found().zip(live.marks()) else {
        if live.refusal().is_none() {
            ui.weak(tr!("Reading the hand-ins."));
        }
        return;
    };
    let (done, all) = (marks.students.len(), found.submissions.len());
    if !live.is_complete() {
        ui.allocate_ui(egui::vec2(140.0, 8.0), |ui| {
            widgets::progress(ui, done as f32 / all as f32, palette(ui).accent)
        });
        ui.weak(tr!("Marked {done} of {all}.", done, all));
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
    if let Some(folder) = live.folder().and_then(|folder| folder.folder()) {
        let badge = widgets::badge(ui, tr!("Live"), palette(ui).good);
        badge.on_hover_text(tr!("The marks follow {folder}.", folder = folder.display()));
    }
}
