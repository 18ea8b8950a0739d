//! Marks one student. Nothing that their hand-in says about its results is believed.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::{Found, Marks, Submission};
use crate::lesson::{
    ClassSettings, Entry, Journal, Lesson, LessonError, Progress, Report, Status, Step,
    StepProgress, Work, in_parallel,
};
use crate::tr;

/// A marker that follows a class for hours starts afresh when it has this many results.
const MOST_REMEMBERED: usize = 20_000;

/// For one step, so that a huge journal cannot make a page too heavy.
const MOST_QUESTIONS: usize = 30;

pub struct Marker {
    /// With no students yet.
    blank: Marks,
    /// Many students hand in the same text for a step, most of all its starter.
    reports: Mutex<HashMap<Attempt, Arc<OnceLock<Arc<Report>>>>>,
}

/// All that decides a step's results.
#[derive(PartialEq, Eq, Hash)]
struct Attempt {
    step: String,
    solution: Option<String>,
    helpers: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Student {
    pub submission: Arc<Submission>,
    pub work: Work,
    /// What the student's own files say: answers, hints and borrowed steps.
    pub progress: Progress,
    /// Their questions to the assistant, or why those cannot be read.
    journal: Result<Journal, String>,
    /// One for each of the lesson's steps.
    pub steps: Vec<StepMark>,
}

#[derive(Clone, Debug)]
pub struct StepMark {
    pub report: Arc<Report>,
    pub origin: Origin,
}

/// Where the text of a step's file comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Missing,
    Starter,
    Own,
    /// The same as the reference, apart from comments and spacing.
    Reference,
}

impl Marker {
    /// The class's route decides which steps count. The seed is the one that students see.
    pub fn new(lesson: Arc<Lesson>, class: &ClassSettings) -> Result<Self, LessonError> {
        let route = class.route_in(&lesson)?;
        let (students, unmarked, ignored) = Default::default();
        let blank = Marks { lesson, seed: 0, route, students, unmarked, ignored };
        Ok(Self { blank, reports: Mutex::default() })
    }

    /// A marker with other boards for the generated checks.
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { blank: Marks { seed, ..self.blank.clone() }, reports: Mutex::default() }
    }

    pub fn seed(&self) -> u64 {
        self.blank.seed
    }

    pub fn lesson(&self) -> &Lesson {
        &self.blank.lesson
    }

    /// The marks of a class in which nobody is marked yet.
    pub fn begin(&self, found: &Found) -> Marks {
        Marks {
            unmarked: found.unmarked.clone(),
            ignored: found.ignored.clone(),
            ..self.blank.clone()
        }
    }

    /// Marks everybody, on all cores, and calls `one_done` after each student.
    pub fn mark_all(&self, found: &Found, one_done: impl Fn() + Sync) -> Marks {
        let mark = |submission: &Submission| {
            let student = self.mark(submission);
            one_done();
            student
        };
        Marks { students: in_parallel(&found.submissions, mark), ..self.begin(found) }
    }

    pub fn mark(&self, submission: &Submission) -> Student {
        let lesson = self.lesson();
        let work = submission.hand_in.work(lesson);
        let mark =
            |step| StepMark { report: self.report(step, &work), origin: self.origin(step, &work) };
        let steps = lesson.steps.iter().map(mark).collect();
        let progress = submission.hand_in.progress.get(&lesson.name).cloned().unwrap_or_default();
        let journal = Journal::handed_in(&submission.hand_in, &lesson.name);
        Student { submission: Arc::new(submission.clone()), work, progress, journal, steps }
    }

    fn report(&self, step: &Step, work: &Work) -> Arc<Report> {
        let text = |path: &str| work.text(path).map(str::to_owned);
        let run = || Arc::new(self.lesson().job(step, work).with_seed(self.blank.seed).run());
        if work.solution(step).is_err() || work.helpers(self.lesson()).is_err() {
            return run();
        }
        let attempt = Attempt {
            step: step.id.clone(),
            solution: text(&step.file),
            helpers: text(&self.lesson().helpers.name),
        };
        let mut reports = self.reports.lock().unwrap_or_else(PoisonError::into_inner);
        if reports.len() >= MOST_REMEMBERED {
            reports.clear();
        }
        let report = reports.entry(attempt).or_default().clone();
        drop(reports);
        report.get_or_init(run).clone()
    }

    fn origin(&self, step: &Step, work: &Work) -> Origin {
        match work.text(&step.file) {
            None if work.has(&step.file) => Origin::Own,
            None => Origin::Missing,
            Some(text) if self.lesson().is_untouched(&step.file, text) => Origin::Starter,
            Some(text) if step.is_reference(text) => Origin::Reference,
            Some(_) => Origin::Own,
        }
    }
}

impl StepMark {
    pub fn passed(&self) -> bool {
        self.report.status() == Status::Passed
    }

    pub fn is_tried(&self) -> bool {
        matches!(self.origin, Origin::Own | Origin::Reference)
    }

    /// Whether there is code or an answer to read.
    pub fn has_content(&self, student: &Student, step: &Step) -> bool {
        let has_answers = student.progress.of(step).answers(step).next().is_some();
        self.is_tried() || has_answers || !student.questions(step).0.is_empty()
    }

    /// The step in figures.
    pub fn facts(&self, step: &Step, progress: &StepProgress) -> String {
        tr!(
            "Checks passed: {passed} of {all}. Hints used: {hints}.",
            passed = self.report.passed(),
            all = self.report.checks.len(),
            hints = progress.hints.min(step.hints.len())
        )
    }
}

impl Student {
    pub fn name(&self) -> &str {
        &self.submission.hand_in.name
    }

    pub fn hints_used(&self, lesson: &Lesson) -> usize {
        lesson.steps.iter().map(|step| self.progress.of(step).hints.min(step.hints.len())).sum()
    }

    /// Their latest entries in the journal for a step, and a note if there are more.
    pub fn questions<'a>(&'a self, step: &'a Step) -> (Vec<&'a Entry>, Option<String>) {
        let mut entries: Vec<_> = self.journal.iter().flat_map(|it| it.of(step)).collect();
        let earlier = entries.len().saturating_sub(MOST_QUESTIONS);
        let note = tr!("Earlier questions that are not shown: {count}.", count = earlier);
        (entries.split_off(earlier), (earlier > 0).then_some(note))
    }

    /// Where the work comes from, and how many hints it took.
    pub fn facts(&self, lesson: &Lesson) -> String {
        let (file, hints) = (&self.submission.place, self.hints_used(lesson));
        tr!("File: {file}. Hints used: {hints}.", file = file, hints = hints)
    }

    /// A file's starter, in the language that the student began in, and their own text.
    pub fn changed(&self, lesson: &Lesson, file: &str) -> Option<(String, &str)> {
        let text = self.work.text(file).filter(|text| !lesson.is_untouched(file, text))?;
        let lines_kept =
            |starter: &String| starter.lines().filter(|line| text.contains(line)).count();
        Some((lesson.starters_of(file).into_iter().max_by_key(lines_kept)?, text))
    }

    /// What a teacher should know beside the marks.
    pub fn notes(&self, lesson: &Lesson) -> Vec<String> {
        let steps_where = |test: &dyn Fn(&Step, &StepMark) -> bool| {
            let steps =
                lesson.steps.iter().zip(&self.steps).filter(|(step, mark)| test(step, mark));
            let keys: Vec<String> = steps.map(|(step, _)| step.key()).collect();
            match &keys[..] {
                [] => None,
                [only] => Some(tr!("step {key}", key = only)),
                _ => Some(tr!("steps {keys}", keys = keys.join(", "))),
            }
        };
        let done = |step: &Step| self.progress.of(step);
        let is_empty = self.steps.iter().all(|mark| mark.origin == Origin::Missing);
        let notes = [
            is_empty.then(|| tr!("It holds no work for this lesson.")),
            self.submission.has_namesake.then(|| tr!("Other work was handed in under this name.")),
            steps_where(&|step, _| done(step).borrowed && !done(step).off_route)
                .map(|steps| tr!("Borrowed: {steps}.", steps = steps)),
            steps_where(&|step, _| done(step).borrowed_once && !done(step).borrowed)
                .map(|steps| tr!("Borrowed and handed back: {steps}.", steps = steps)),
            steps_where(&|_, mark| mark.origin == Origin::Reference)
                .map(|steps| tr!("Same code as the reference: {steps}.", steps = steps)),
            steps_where(&|_, mark| mark.is_tried() && mark.report.ran_away())
                .map(|steps| tr!("Stopped by the watchdog: {steps}.", steps = steps)),
            steps_where(&|step, _| !self.questions(step).0.is_empty())
                .map(|steps| tr!("Asked the assistant: {steps}.", steps = steps)),
            self.journal.as_ref().err().cloned(),
            steps_where(&|step, _| done(step).caught)
                .map(|steps| tr!("Caught the AI: {steps}.", steps = steps)),
            self.progress.saw_solutions.then(|| tr!("Opened the scripts of the finished game.")),
        ];
        notes.into_iter().flatten().collect()
    }
}
