//! A student in a lesson: the step they are on, their scripts and their progress.

use std::sync::Arc;

use super::Checked;
use crate::classroom::{ClassSettings, lessons};
use crate::lesson::{Lesson, Mark, Progress, Scheme, Step, StepProgress, Work};
use crate::workspace::Workspace;

/// Seconds from the last key to the saving of an answer.
const SAVE_AFTER: f64 = 0.4;

pub struct Student {
    pub workspace: Workspace,
    pub lesson: Arc<Lesson>,
    pub class: ClassSettings,
    pub scheme: Scheme,
    /// The name and the title of the lesson to take after this one.
    pub next_lesson: Option<(String, String)>,
    /// Why the class settings or the progress cannot be used.
    pub warning: Option<String>,
    /// Changes hold here even if they cannot be saved.
    pub progress: Progress,
    pub work: Work,
    /// A place in the lesson's steps, of which there is at least one.
    place: usize,
    /// When the answers that are being typed are to be saved.
    answers_due: Option<f64>,
}

impl Student {
    pub fn new(workspace: &Workspace, lesson: Lesson) -> Self {
        let mut student = Self {
            workspace: workspace.clone(),
            scheme: Scheme::of_all_steps(&lesson),
            lesson: Arc::new(lesson),
            class: ClassSettings::default(),
            next_lesson: None,
            warning: None,
            progress: Progress::default(),
            work: Work::default(),
            place: 0,
            answers_due: None,
        };
        student.follow_class();
        student.place = student.progress.place_in(&student.lesson);
        student
    }

    /// Reads the class settings, and borrows what their route leaves out.
    pub(crate) fn follow_class(&mut self) {
        // A failure shows as the workspace's save problem.
        lessons::prepare(&self.workspace, &self.lesson).ok();
        let (class, error) = ClassSettings::checked_for_student(&self.workspace);
        self.scheme = class.scheme_for_student(&self.lesson);
        let next =
            class.lesson_after(&self.lesson).map(|name| class.load_lesson(&self.workspace, name));
        self.next_lesson = next.and_then(Result::ok).map(|next| (next.name, next.title));
        (self.class, self.warning) = (class, error.map(|error| error.to_string()));
        self.reload_progress();
    }

    pub fn mark(&self) -> Mark {
        self.progress.mark(&self.lesson, &self.scheme)
    }

    pub(crate) fn reload_progress(&mut self) {
        self.save_answers();
        match Progress::load(&self.workspace, &self.lesson.name) {
            Ok(progress) => self.progress = progress,
            Err(error) => self.warning = Some(error.to_string()),
        }
    }

    /// Takes the files as they are saved, and over them the editor's texts.
    pub fn reload_work<'a>(&mut self, texts: impl Iterator<Item = (&'a str, &'a str)>) {
        self.work = Work::load(&self.workspace, &self.lesson);
        texts.for_each(|(path, text)| self.work.set(path, text));
    }

    pub fn place(&self) -> usize {
        self.place
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.place]
    }

    pub fn done(&self) -> &StepProgress {
        self.progress.of(self.step())
    }

    /// Which steps the game runs the references of.
    pub fn borrowed(&self) -> Vec<bool> {
        self.lesson.steps.iter().map(|step| self.progress.of(step).borrowed).collect()
    }

    pub fn set_lesson(&mut self, lesson: Lesson) {
        self.place = self.place.min(lesson.steps.len() - 1);
        self.lesson = Arc::new(lesson);
        self.follow_class();
    }

    pub(crate) fn go_to(&mut self, place: usize) {
        self.save_answers();
        self.place = place.min(self.lesson.steps.len() - 1);
        let id = self.step().id.clone();
        self.update(|progress| progress.current = Some(id.clone()));
    }

    pub(crate) fn next_to_do(&self) -> Option<usize> {
        self.progress.next_to_do(&self.lesson, self.step())
    }

    /// Changes the present step's progress.
    pub fn note(&mut self, change: impl Fn(&mut StepProgress)) {
        let step = self.step().clone();
        self.update(|progress| change(progress.of_mut(&step)));
    }

    /// Takes the results of a step's checks on the present work. Gives `true` if the present step
    /// has come to pass.
    pub(super) fn note_checks(&mut self, checked: &Checked) -> bool {
        let is_it = |step: &&Step| step.checks.name == checked.job.checks.name;
        let Some(step) = self.lesson.steps.iter().find(is_it) else { return false };
        let is_news = checked.passed() && !self.progress.of(step).passes;
        // A failure shows as the workspace's save problem.
        self.lesson.record(&self.workspace, step, &self.work, &checked.report).ok();
        self.progress.of_mut(step).note_checks(checked.passed());
        is_news && step.id == self.step().id
    }

    /// Changes an answer of the present step. `now` is the app's time in seconds.
    pub fn answer(&mut self, now: f64, change: impl FnOnce(&mut StepProgress)) {
        let step = self.step().clone();
        change(self.progress.of_mut(&step));
        self.answers_due = Some(now + SAVE_AFTER);
    }

    /// Saves the answers once the typing has paused. Gives in how many seconds to call it again.
    pub(crate) fn save_if_due(&mut self, now: f64) -> Option<f64> {
        let left = self.answers_due? - now;
        if left > 0.0 {
            return Some(left);
        }
        self.save_answers();
        None
    }

    pub(crate) fn save_answers(&mut self) {
        if self.answers_due.take().is_some() {
            let typed = self.done().clone();
            self.note(|done| {
                done.prediction.clone_from(&typed.prediction);
                done.reflection.clone_from(&typed.reflection);
            });
        }
    }

    fn update(&mut self, change: impl Fn(&mut Progress)) {
        change(&mut self.progress);
        // A failure shows as the workspace's save problem.
        Progress::update(&self.workspace, &self.lesson.name, change).ok();
    }
}
