//! Beside the table: what to teach again, or the work of the student who was picked.

use egui::{CollapsingHeader, FontId, Label, Role, Ui, WidgetInfo};

use super::table::{Picked, colour_of};
use crate::classroom::marking::{CommonFailure, Marks, StepMark, Student, Unmarked};
use crate::classroom::{Creation, ScriptAccess};
use crate::lesson::{Failure, Step};
use crate::live::LiveGradebook;
use crate::tr;
use crate::ui::Shell;
use crate::ui::assistant::show_entry;
use crate::ui::creation::CreationView;
use crate::ui::drawer::explain_failure;
use crate::ui::feedback::Review;
use crate::ui::prose::Prose;
use crate::ui::theme::{bold, palette};
use crate::ui::widgets::{self, Icon, name_label, section, strong};

const MAX_COMMON_FAILURES: usize = 8;
const MAX_FILES: usize = 200;

/// When a class has just begun, everybody is at zero, and the list would hide all else.
const MAX_OPEN_ZEROS: usize = 5;

/// What the teacher is looking at.
#[derive(Default)]
pub struct Details {
    pub picked: Option<Picked>,
    /// It stays while the teacher goes from student to student.
    pub tab: Tab,
    /// A student's own mode or bot, which fills the page.
    pub played: Option<CreationView>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tab {
    #[default]
    Work,
    Points,
    Own,
    Comments,
}

impl Details {
    pub fn ui(&mut self, ui: &mut Ui, marks: &Marks, gradebook: &mut LiveGradebook, shell: &Shell) {
        let Some((student, step)) =
            self.picked.as_ref().and_then(|it| Some((it.student(marks)?, it.step)))
        else {
            gaps(ui, marks);
            return what_to_teach(ui, marks);
        };
        ui.horizontal(|ui| {
            if widgets::icon_button(ui, Icon::Back, tr!("Back to the class")) {
                self.picked = None;
            }
            name_label(ui, student.name(), bold(20.0), palette(ui).text);
        });
        let review = &mut Review::new(gradebook, &student.submission.key, student.name());
        if step.is_some() {
            return work(ui, marks, student, step, review);
        }
        let (lesson, creations) = (&marks.lesson, &student.submission.creations);
        let tabs = [
            (Tab::Work, tr!("Work")),
            (Tab::Points, tr!("Points")),
            (Tab::Own, format!("{} ({})", tr!("Own modes"), creations.len())),
            (Tab::Comments, tr!("Comments")),
        ];
        widgets::tabs(ui, &mut self.tab, &tabs);
        match self.tab {
            Tab::Work => return work(ui, marks, student, None, review),
            Tab::Points => {
                review.rubric(ui, &lesson.name, &lesson.title, Some(marks.mark(student)))
            }
            Tab::Own => {
                let view = |it: &Creation| CreationView::new(it.clone(), ScriptAccess::Open, shell);
                self.played = review.creations(ui, creations).map(view);
            }
            Tab::Comments => review.all_comments(ui),
        }
        if !review.gradebook.has_server()
            && !review.feedback().for_student().is_empty()
            && widgets::framed_button(ui, Icon::Save, tr!("Save the return file"))
            && let Some(file) = student.return_file(review.gradebook.book())
        {
            shell.save_file(&file.name, file.json);
        }
    }
}

/// What is missing from the marks, and why.
fn gaps(ui: &mut Ui, marks: &Marks) {
    if !marks.unmarked.is_empty() {
        let title = tr!("Not marked: {count}", count = marks.unmarked.len());
        fold(ui, "not marked", title, true, |ui| not_marked(ui, marks));
    }
    let zeros: Vec<&Student> = marks.students.iter().filter(|it| marks.score(it) == 0).collect();
    if !zeros.is_empty() {
        let title = tr!("No step passed: {count}", count = zeros.len());
        fold(ui, "zeros", title, zeros.len() <= MAX_OPEN_ZEROS, |ui| {
            for student in zeros {
                name_label(ui, student.name(), bold(14.0), palette(ui).text);
                ui.add(Prose::new(&marks.reasons(student).join(" ")).colour(palette(ui).weak));
            }
        });
    }
    if !marks.worksheets.is_empty() {
        fold(ui, "worksheet", tr!("Moodle's grading worksheet"), true, |ui| {
            ui.label(tr!("It is filled in when you save the marks."));
            let remarks = marks.filled_worksheets().into_iter().flat_map(|it| it.remarks);
            remarks.for_each(|remark| drop(ui.weak(remark)));
        });
    }
}

fn not_marked(ui: &mut Ui, marks: &Marks) {
    let (notable, others): (Vec<&Unmarked>, Vec<_>) =
        marks.unmarked.iter().partition(|it| it.is_notable());
    files(ui, &notable);
    if !others.is_empty() {
        let title = tr!(
            "{count} file that is no hand-in" | "{count} files that are no hand-ins",
            count = others.len()
        );
        fold(ui, "no hand-ins", title, false, |ui| files(ui, &others));
    }
}

fn files(ui: &mut Ui, files: &[&Unmarked]) {
    for file in files.iter().take(MAX_FILES) {
        if let Some(owner) = &file.owner {
            name_label(ui, &owner.name, bold(14.0), palette(ui).text);
        }
        ui.label(&file.place);
        ui.weak(&file.reason);
    }
    if files.len() > MAX_FILES {
        ui.weak(tr!("The report names the others."));
    }
}

fn fold(ui: &mut Ui, id: &str, title: String, is_open: bool, content: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(strong(title)).id_salt(id).default_open(is_open).show(ui, content);
    ui.add_space(4.0);
}

fn what_to_teach(ui: &mut Ui, marks: &Marks) {
    ui.heading(tr!("What to teach again"));
    let common_failures = marks.common_failures();
    if marks.students.is_empty() {
        ui.weak(tr!("There are no hand-ins here yet."));
    } else if common_failures.is_empty() {
        ui.weak(tr!("Nobody fails a step that they have begun."));
    }
    for (rank, it) in common_failures.iter().take(MAX_COMMON_FAILURES).enumerate() {
        common_failure(ui, marks, it, rank == 0);
    }
}

fn common_failure(ui: &mut Ui, marks: &Marks, common_failure: &CommonFailure, is_open: bool) {
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        widgets::badge(ui, common_failure.count_text(), palette(ui).bad);
        ui.weak(common_failure.step.heading());
    });
    ui.label(strong(common_failure.example.title()));
    let header = CollapsingHeader::new(tr!("Who, and an example")).default_open(is_open);
    header
        .id_salt((&common_failure.step.id, &common_failure.example.name, is_open))
        .show_unindented(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 16.0;
                for name in common_failure.students.iter().map(|student| student.name()) {
                    let job = widgets::name_job(name, FontId::proportional(14.0), palette(ui).weak);
                    let label = ui.add(Label::new(job).extend());
                    label.widget_info(|| WidgetInfo::labeled(Role::Label, true, name));
                }
            });
            common_failure.example.failure.iter().for_each(|failure| explain(ui, failure, marks));
        });
}

fn work(ui: &mut Ui, marks: &Marks, student: &Student, only: Option<usize>, review: &mut Review) {
    let lesson = &marks.lesson;
    if only.is_none() {
        ui.weak(student.facts(lesson));
        marks.notes(student).into_iter().for_each(|note| drop(ui.add(Prose::new(&note))));
    }
    for (index, (step, mark)) in lesson.steps.iter().zip(&student.steps).enumerate() {
        let has_content = mark.has_content(student, step) || review.has_comments_on(&step.file);
        if only.map_or(has_content, |only| only == index) {
            ui.separator();
            attempt(ui, marks, student, (step, mark), review);
            let label = tr!("Comment on step {key}", key = step.key());
            review.file_comments(ui, &step.file, label);
        }
    }
    if let Some((starter, text)) = student.changed(lesson, &lesson.helpers.name) {
        ui.separator();
        section(ui, &lesson.helpers.name);
        review.script(ui, &lesson.helpers.name, &starter, text);
    }
}

fn attempt(
    ui: &mut Ui,
    marks: &Marks,
    student: &Student,
    (step, mark): (&Step, &StepMark),
    review: &mut Review,
) {
    let progress = student.progress(step);
    let sign = marks.sign(student, step, mark);
    ui.horizontal_wrapped(|ui| {
        ui.label(strong(step.heading()));
        widgets::badge(ui, sign.meaning(), colour_of(ui, sign));
    });
    ui.weak(mark.facts(step, progress));
    if let Some((starter, text)) = student.changed(&marks.lesson, &step.file) {
        review.script(ui, &step.file, &starter, text);
    } else {
        let text = student.submission.work.text(&step.file).unwrap_or_default();
        review.below_script(ui, &review.line_comments(&step.file, text), 0);
    }
    if let Some((check, failure)) = mark.report.failures().next().filter(|_| mark.is_tried()) {
        ui.label(strong(check.title()));
        explain(ui, failure, marks);
    }
    for (question, answer) in progress.answers(step) {
        ui.add(Prose::new(question).colour(palette(ui).weak));
        ui.label(widgets::abridged(answer));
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
