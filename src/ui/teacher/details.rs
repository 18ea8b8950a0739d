//! Beside the table: what to teach again, or the work of the student who was picked.

use egui::{CollapsingHeader, Label, ScrollArea, Ui};

use super::table::{Picked, colour_of};
use crate::lesson::marking::{Marks, Sign, StepMark, Student, Stumble};
use crate::lesson::{Failure, Step};
use crate::tr;
use crate::ui::assistant::show_entry;
use crate::ui::drawer::explain_failure;
use crate::ui::editor::show_diff;
use crate::ui::prose::Prose;
use crate::ui::theme::palette;
use crate::ui::widgets::{self, Icon, section, strong};

const MOST_STUMBLES: usize = 8;
const MOST_IGNORED: usize = 50;

/// A longer text would slow every frame down.
const LONGEST_SHOWN: usize = 12_000;

pub fn show(ui: &mut Ui, marks: &Marks, picked: &mut Option<Picked>) {
    let chosen = picked.clone().and_then(|Picked { place, step }| {
        Some((marks.students.iter().find(|student| student.submission.place == place)?, step))
    });
    let salt = chosen.map(|(student, step)| (&student.submission.place, step));
    ScrollArea::vertical().id_salt(salt).auto_shrink(false).show(ui, |ui| match chosen {
        None => overview(ui, marks),
        Some((student, step)) => {
            ui.horizontal(|ui| {
                if widgets::icon_button(ui, Icon::Back, tr!("Back to the class")).clicked() {
                    *picked = None;
                }
                ui.add(Label::new(egui::RichText::new(student.name()).heading()).truncate());
            });
            work(ui, marks, student, step);
        }
    });
}

fn overview(ui: &mut Ui, marks: &Marks) {
    ui.heading(tr!("What to teach again"));
    let stumbles = marks.stumbles();
    if marks.students.is_empty() {
        ui.weak(tr!("There are no hand-ins here yet."));
    } else if stumbles.is_empty() {
        ui.weak(tr!("Nobody fails a step that they have begun."));
    }
    for (rank, it) in stumbles.iter().take(MOST_STUMBLES).enumerate() {
        stumble(ui, marks, it, rank == 0);
    }
    if !marks.unmarked.is_empty() {
        ui.add_space(8.0);
        ui.heading(tr!("Not marked"));
    }
    for file in &marks.unmarked {
        ui.label(strong(&file.place));
        ui.label(&file.reason);
    }
    if !marks.ignored.is_empty() {
        let title = tr!("Files that are no hand-ins: {count}", count = marks.ignored.len());
        CollapsingHeader::new(title).id_salt("ignored").show(ui, |ui| {
            marks.ignored.iter().take(MOST_IGNORED).for_each(|file| drop(ui.weak(file)));
        });
    }
}

fn stumble(ui: &mut Ui, marks: &Marks, stumble: &Stumble, is_open: bool) {
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        widgets::badge(ui, stumble.count_text(), palette(ui).bad);
        ui.weak(stumble.step.heading());
    });
    ui.label(strong(stumble.example.title()));
    let header = CollapsingHeader::new(tr!("Who, and an example")).default_open(is_open);
    header.id_salt((&stumble.step.id, &stumble.example.name, is_open)).show_unindented(ui, |ui| {
        ui.weak(stumble.names());
        stumble.example.failure.iter().for_each(|failure| explain(ui, failure, marks));
    });
}

fn work(ui: &mut Ui, marks: &Marks, student: &Student, only: Option<usize>) {
    let lesson = &marks.lesson;
    if only.is_none() {
        ui.weak(student.facts(lesson));
        student.notes(lesson).into_iter().for_each(|note| drop(ui.label(note)));
    }
    for (index, (step, mark)) in lesson.steps.iter().zip(&student.steps).enumerate() {
        if only.map_or(mark.has_content(student, step), |only| only == index) {
            ui.separator();
            attempt(ui, marks, student, step, mark);
        }
    }
    if let Some((starter, text)) = student.changed(lesson, &lesson.helpers.name) {
        ui.separator();
        section(ui, &lesson.helpers.name);
        show_diff(ui, &starter, cut(text));
    }
}

fn attempt(ui: &mut Ui, marks: &Marks, student: &Student, step: &Step, mark: &StepMark) {
    let progress = student.progress.of(step);
    let sign = Sign::of(mark, progress);
    ui.horizontal_wrapped(|ui| {
        ui.label(strong(step.heading()));
        widgets::badge(ui, sign.meaning(), colour_of(ui, sign));
    });
    ui.weak(mark.facts(step, progress));
    if let Some((starter, text)) = student.changed(&marks.lesson, &step.file) {
        show_diff(ui, &starter, cut(text));
    }
    if let Some((check, failure)) = mark.report.failures().next().filter(|_| mark.is_tried()) {
        ui.label(strong(check.title()));
        explain(ui, failure, marks);
    }
    for (question, answer) in progress.answers(step) {
        ui.add(Prose::new(question).colour(palette(ui).weak));
        ui.label(cut(answer));
    }
    let (entries, note) = student.questions(step);
    if !entries.is_empty() {
        section(ui, tr!("Questions to the assistant"));
    }
    note.into_iter().for_each(|note| drop(ui.weak(note)));
    entries.into_iter().for_each(|entry| show_entry(ui, entry, |_| {}));
}

fn explain(ui: &mut Ui, failure: &Failure, marks: &Marks) {
    explain_failure(ui, failure, &marks.lesson.mode.manifest);
    if let Some(problem) = failure.problem.as_ref().filter(|problem| problem.line > 0) {
        ui.weak(format!("{}:{}", problem.file, problem.line));
    }
}

fn cut(text: &str) -> &str {
    text.split_at(text.floor_char_boundary(LONGEST_SHOWN)).0
}
