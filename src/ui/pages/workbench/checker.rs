//! Keeps the steps' checks up to date in the background, the present step's first.

use std::collections::BTreeMap;

use egui::Context;

use super::student::Student;
use crate::lesson::{Step, Work};
use crate::ui::drawer::Checked;
use crate::ui::waiting::Waiting;

#[derive(Default)]
pub struct Checker {
    /// By a step's place, its latest results and what they are for.
    done: BTreeMap<usize, (Texts, Checked)>,
    running: Option<Run>,
}

struct Run {
    place: usize,
    texts: Texts,
    work: Work,
    result: Waiting<Checked>,
}

/// A step's own file and the helpers: nothing else of the student's decides its checks.
type Texts = [Option<String>; 2];

impl Checker {
    /// Gives `true` in the frame in which the present step comes to pass.
    pub fn tick(&mut self, ctx: &Context, student: &mut Student) -> bool {
        let has_come_to_pass = self.collect(ctx, student);
        let due = self
            .next_due(student)
            .map(|place| (place, texts(student, &student.lesson.steps[place])));
        if due.as_ref().map(|(place, texts)| (*place, texts))
            != self.running.as_ref().map(|run| (run.place, &run.texts))
        {
            self.running = due.map(|(place, texts)| Run::start(student, place, texts));
            ctx.request_repaint();
        }
        has_come_to_pass
    }

    /// The present step's latest results, if it has any.
    pub fn results(&self, student: &Student) -> Option<&Checked> {
        self.done.get(&student.place()).map(|(_, checked)| checked)
    }

    /// Whether a step's results are for its text as it is.
    pub fn is_fresh(&self, student: &Student, place: usize) -> bool {
        let step = &student.lesson.steps[place];
        self.done.get(&place).is_some_and(|(checked, _)| *checked == texts(student, step))
    }

    /// An untouched step fails anyway, so it waits until it is opened.
    fn next_due(&self, student: &Student) -> Option<usize> {
        let is_begun = |place: &usize| {
            let step = &student.lesson.steps[*place];
            student.progress.of(step).passes || student.work.text(&step.file) != Some(&step.starter)
        };
        let others = (0..student.lesson.steps.len()).filter(is_begun);
        std::iter::once(student.place()).chain(others).find(|place| !self.is_fresh(student, *place))
    }

    fn collect(&mut self, ctx: &Context, student: &mut Student) -> bool {
        let checked = self.running.as_mut().and_then(|run| run.result.poll(ctx));
        let Some((checked, run)) = checked.and_then(|it| Some((it, self.running.take()?))) else {
            return false;
        };
        let lesson = student.lesson.clone();
        let Some(step) = lesson.steps.get(run.place) else { return false };
        let is_news = checked.passed() && !student.progress.of(step).passes;
        student.note_checks(step, &run.work, &checked.report, checked.passed());
        self.done.insert(run.place, (run.texts, checked));
        is_news && run.place == student.place()
    }
}

impl Run {
    fn start(student: &Student, place: usize, texts: Texts) -> Self {
        let job = student.lesson.job(&student.lesson.steps[place], &student.work);
        let mut result = Waiting::default();
        result.start(move || Checked::run(job));
        Self { place, texts, work: student.work.clone(), result }
    }
}

fn texts(student: &Student, step: &Step) -> Texts {
    [&step.file, &student.lesson.helpers.name]
        .map(|path| student.work.text(path).map(str::to_owned))
}
