//! Marks one student. Nothing that their hand-in says about its results is believed.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use super::{FoundWork, Marks, Submission};
use crate::classroom::feedback::Gradebook;
use crate::lesson::{
    JournalEntry, Lesson, Report, Status, Step, StepKind, StepProgress, Work, in_parallel,
};
use crate::tr;
use crate::workspace::locked;

/// A marker that follows a class for hours starts afresh when it has this many results.
const MAX_REMEMBERED: usize = 20_000;

/// For one step, so that a huge journal cannot make a page too heavy.
const MAX_QUESTIONS: usize = 30;

/// Marks students, and runs equal scripts once. It remembers results by the names of lessons, so
/// take a new one when a lesson has changed.
pub struct Marker {
    seed: u64,
    /// Many students hand in the same text for a step, most of all its starter.
    reports: Mutex<HashMap<Attempt, SharedReport>>,
}

/// The report of one text for one step, which all students with that text share.
pub type SharedReport = Arc<OnceLock<Arc<Report>>>;

/// All that decides a step's results.
#[derive(PartialEq, Eq, Hash)]
struct Attempt {
    file: String,
    solution: Option<String>,
    helpers: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Student {
    pub submission: Arc<Submission>,
    /// One for each of the lesson's steps.
    pub steps: Vec<StepMark>,
}

#[derive(Clone, Debug)]
pub struct StepMark {
    pub report: Arc<Report>,
    pub origin: Provenance,
}

/// Where the text of a step's file comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    Missing,
    Starter,
    Own,
    /// The same as the reference, apart from comments and spacing.
    Reference,
}

impl Marker {
    /// The seed picks the boards of the generated checks. Students see those of seed 0.
    pub fn new(seed: u64) -> Self {
        Self { seed, reports: Mutex::default() }
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The marks of a class in which nobody is marked yet.
    pub fn begin(&self, found: &FoundWork) -> Marks {
        Marks {
            lesson: found.lesson.clone(),
            seed: self.seed,
            scheme: found.scheme.clone(),
            remark: found.remark.clone(),
            students: Vec::new(),
            unmarked: found.unmarked.clone(),
            worksheets: found.worksheets.clone(),
            gradebook: Gradebook::default(),
        }
    }

    /// Marks everybody, on all cores, and calls `one_done` after each student.
    pub fn mark_all(&self, found: &FoundWork, one_done: impl Fn() + Sync) -> Marks {
        let lesson = &found.lesson;
        let mark = |submission: &Submission| {
            let run = |step: &Step| {
                lesson.job(step, &submission.work).with_seed(self.seed).without_calls().run()
            };
            let reports = self.reports(lesson, &submission.work);
            let student =
                lesson.translations.during(|| Student::of(lesson, submission, reports, run));
            one_done();
            student
        };
        Marks { students: in_parallel(&found.submissions, mark), ..self.begin(found) }
    }

    /// For each step, the place where its report is remembered. It is empty until the step is run.
    pub fn reports(&self, lesson: &Lesson, work: &Work) -> Vec<SharedReport> {
        let mut reports = locked(&self.reports);
        if reports.len() >= MAX_REMEMBERED {
            reports.clear();
        }
        let text = |path: &str| work.text(path).map(str::to_owned);
        let report = |step: &Step| {
            if work.solution(step).is_err() || work.helpers(lesson).is_err() {
                return SharedReport::default();
            }
            let (solution, helpers) = (text(&step.file), text(&lesson.helpers.name));
            let attempt = Attempt { file: step.file.clone(), solution, helpers };
            reports.entry(attempt).or_default().clone()
        };
        lesson.steps.iter().map(report).collect()
    }
}

impl Provenance {
    pub fn of(lesson: &Lesson, step: &Step, work: &Work) -> Self {
        match work.text(&step.file) {
            None if work.has(&step.file) => Self::Own,
            None => Self::Missing,
            Some(text) if lesson.is_untouched(&step.file, text) => Self::Starter,
            Some(text) if step.kind == StepKind::Code && step.is_reference(text) => Self::Reference,
            Some(_) => Self::Own,
        }
    }

    pub fn is_begun(self) -> bool {
        matches!(self, Self::Own | Self::Reference)
    }
}

impl StepMark {
    pub fn passed(&self) -> bool {
        self.report.status() == Status::Passed
    }

    pub fn is_tried(&self) -> bool {
        self.origin.is_begun()
    }

    /// Whether there is code or an answer to read.
    pub fn has_content(&self, student: &Student, step: &Step) -> bool {
        let has_answers = student.progress(step).answers(step).next().is_some();
        self.is_tried() || has_answers || !student.questions(step).0.is_empty()
    }

    /// Sentences that say how many checks pass and how many hints were used.
    pub fn facts(&self, step: &Step, progress: &StepProgress) -> String {
        let checks = tr!(
            "{passed} of {all} check passed." | "{passed} of {all} checks passed.",
            all = self.report.checks.len(),
            passed = self.report.passed()
        );
        format!("{checks} {}", hints_used(progress.hints.min(step.hints.len())))
    }
}

impl Student {
    /// `reports` are from [`Marker::reports`], and `run` gives those that are still missing.
    pub fn of(
        lesson: &Lesson,
        submission: &Submission,
        reports: Vec<SharedReport>,
        mut run: impl FnMut(&Step) -> Report,
    ) -> Self {
        let mark = |(step, report): (&Step, SharedReport)| StepMark {
            report: report.get_or_init(|| Arc::new(run(step))).clone(),
            origin: Provenance::of(lesson, step, &submission.work),
        };
        let steps = lesson.steps.iter().zip(reports).map(mark).collect();
        Self { submission: Arc::new(submission.clone()), steps }
    }

    pub fn name(&self) -> &str {
        &self.submission.name
    }

    pub fn progress(&self, step: &Step) -> &StepProgress {
        self.submission.progress.of(step)
    }

    pub(crate) fn hints_used(&self, lesson: &Lesson) -> usize {
        lesson.steps.iter().map(|step| self.progress(step).hints.min(step.hints.len())).sum()
    }

    /// Their latest entries in the journal for a step, and a note if there are more.
    pub fn questions<'a>(&'a self, step: &'a Step) -> (Vec<&'a JournalEntry>, Option<String>) {
        let mut entries: Vec<_> =
            self.submission.journal.iter().flat_map(|it| it.of(step)).collect();
        let earlier = entries.len().saturating_sub(MAX_QUESTIONS);
        let note = tr!(
            "{count} earlier question is not shown." | "{count} earlier questions are not shown.",
            count = earlier
        );
        (entries.split_off(earlier), (earlier > 0).then_some(note))
    }

    /// Where the work comes from, and how many hints it took.
    pub fn facts(&self, lesson: &Lesson) -> String {
        let (file, hints) = (&self.submission.place, self.hints_used(lesson));
        let facts = format!("{} {}", tr!("File: {file}.", file), hints_used(hints));
        match self.submission.date.as_str() {
            "" => facts,
            date => format!("{facts} {}", tr!("Date: {date}.", date)),
        }
    }

    /// A file's starter, in the language that the student began in, and their own text.
    pub fn changed(&self, lesson: &Lesson, file: &str) -> Option<(String, &str)> {
        let text =
            self.submission.work.text(file).filter(|text| !lesson.is_untouched(file, text))?;
        let lines_kept =
            |starter: &String| starter.lines().filter(|line| text.contains(line)).count();
        Some((lesson.starters_of(file).into_iter().max_by_key(lines_kept)?, text))
    }
}

fn hints_used(count: usize) -> String {
    tr!("{count} hint used." | "{count} hints used.", count)
}
