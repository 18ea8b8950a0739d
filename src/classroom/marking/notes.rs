//! The sentences beside a student's mark.

use maud::Render;

use super::{Marks, Provenance, Sign, StepMark, Student};
use crate::base::language;
use crate::lesson::Step;
use crate::tr;

/// In the pattern of a sentence, it stands for any text without a full stop.
const GAP: char = '\u{E000}';

impl Marks {
    /// All that a teacher should know beside the mark, with the reasons for lost points first.
    pub fn notes(&self, student: &Student) -> Vec<String> {
        let progress = &student.submission.progress;
        let done = |step: &Step| progress.of(step);
        let steps = |test: &dyn Fn(&Step, &StepMark) -> bool| self.steps_where(student, test);
        let notes = [
            steps(&|step, _| done(step).borrowed_once && !done(step).borrowed)
                .map(|steps| tr!("Borrowed and handed back: {steps}.", steps)),
            steps(&|_, mark| mark.origin == Provenance::Reference)
                .map(|steps| tr!("Same code as the reference: {steps}.", steps)),
            steps(&|step, _| done(step).saw_reference)
                .map(|steps| tr!("Looked at the reference: {steps}.", steps)),
            steps(&|_, mark| mark.is_tried() && mark.report.ran_away())
                .map(|steps| tr!("Stopped by the watchdog: {steps}.", steps)),
            steps(&|step, _| !student.questions(step).0.is_empty())
                .map(|steps| tr!("Asked the assistant: {steps}.", steps)),
            student.submission.journal.as_ref().err().map(ToString::to_string),
            steps(&|step, _| done(step).caught).map(|steps| tr!("Caught the AI: {steps}.", steps)),
            progress.saw_solutions.then(|| tr!("Opened the scripts of the finished game.")),
        ];
        let found = student.submission.notes.iter().cloned();
        self.reasons(student).into_iter().chain(found).chain(notes.into_iter().flatten()).collect()
    }

    /// Why the steps that count and did not pass got no point.
    pub fn reasons(&self, student: &Student) -> Vec<String> {
        let other_lessons = &student.submission.other_lessons;
        if !other_lessons.is_empty() {
            let lessons = other_lessons.join(", ");
            return vec![tr!("It holds work only for another lesson: {lessons}.", lessons)];
        }
        if student.steps.iter().all(|mark| mark.origin == Provenance::Missing) {
            return vec![tr!("It holds no work for this lesson.")];
        }
        let mut problems = student.steps.iter().filter_map(|mark| mark.report.load_problem());
        if let Some(problem) = problems.find(|problem| problem.file == self.lesson.helpers.name) {
            return vec![tr!("The helpers do not load, so no step runs. {problem}", problem)];
        }
        let lost = |test: &dyn Fn(Sign, &StepMark) -> bool| {
            let counted = |step: &Step| self.scheme.counts(step);
            self.steps_where(student, &|step, mark| {
                counted(step) && test(self.sign(student, step, mark), mark)
            })
        };
        let is_missing = |mark: &StepMark| mark.origin == Provenance::Missing;
        let is_borrowed =
            |step: &Step, _: &StepMark| self.scheme.counts(step) && student.progress(step).borrowed;
        let reasons = [
            lost(&|sign, _| sign == Sign::Failed).map(|steps| tr!("Checks fail: {steps}.", steps)),
            lost(&|sign, _| sign == Sign::Error).map(|steps| tr!("Script error: {steps}.", steps)),
            self.steps_where(student, &is_borrowed).map(|steps| tr!("Borrowed: {steps}.", steps)),
            lost(&|sign, mark| sign == Sign::NotBegun && !is_missing(mark))
                .map(|steps| tr!("Not begun: {steps}.", steps)),
            lost(&|sign, mark| sign == Sign::NotBegun && is_missing(mark))
                .map(|steps| tr!("No file: {steps}.", steps)),
        ];
        reasons.into_iter().flatten().collect()
    }

    /// The mark and its reasons, for the student to read.
    pub(crate) fn feedback(&self, student: &Student) -> String {
        let mark = self.mark(student);
        let total =
            tr!("Steps passed: {passed} of {all}.", passed = mark.passed, all = mark.out_of);
        std::iter::once(total).chain(self.reasons(student)).collect::<Vec<_>>().join(" ")
    }

    /// A comment in HTML, without the feedback that an earlier run has put into it.
    pub(super) fn without_feedback(&self, student: &Student, comment: &str) -> String {
        let (mut totals, mut reasons) = (Vec::new(), self.reasons(student));
        let languages = [language::ENGLISH.to_owned(), language::current()];
        for code in languages.into_iter().chain(language::built_in()) {
            language::speaking(&code, || {
                totals.push(tr!("Steps passed: {passed} of {all}.", passed = GAP, all = GAP));
                reasons.extend(reason_patterns());
            });
        }
        for pattern in totals.iter_mut().chain(&mut reasons) {
            *pattern = pattern.render().into_string();
        }
        let (mut kept, mut rest) = (String::new(), comment);
        while let Some(letter) = rest.chars().next() {
            if let Some(after) = after_any(&totals, rest) {
                let further = std::iter::successors(Some(after), |it| after_any(&reasons, it));
                rest = further.last().unwrap_or(after);
            } else {
                kept.push(letter);
                rest = &rest[letter.len_utf8()..];
            }
        }
        kept.trim().to_owned()
    }

    /// "step 2" or "steps 2, 3", if there are any.
    fn steps_where(
        &self,
        student: &Student,
        test: &dyn Fn(&Step, &StepMark) -> bool,
    ) -> Option<String> {
        let steps = self.lesson.steps.iter().zip(&student.steps);
        let keys: Vec<String> =
            steps.filter(|(step, mark)| test(step, mark)).map(|(step, _)| step.key()).collect();
        match &keys[..] {
            [] => None,
            [only] => Some(tr!("step {key}", key = only)),
            _ => Some(tr!("steps {keys}", keys = keys.join(", "))),
        }
    }
}

/// Every sentence of [`Marks::reasons`]. A new one there belongs here too.
fn reason_patterns() -> [String; 8] {
    [
        tr!("It holds work only for another lesson: {lessons}.", lessons = GAP),
        tr!("It holds no work for this lesson."),
        tr!("The helpers do not load, so no step runs. {problem}", problem = GAP),
        tr!("Checks fail: {steps}.", steps = GAP),
        tr!("Script error: {steps}.", steps = GAP),
        tr!("Borrowed: {steps}.", steps = GAP),
        tr!("Not begun: {steps}.", steps = GAP),
        tr!("No file: {steps}.", steps = GAP),
    ]
}

/// What follows the first sentence of a text, if that fits one of the patterns.
fn after_any<'a>(patterns: &[String], text: &'a str) -> Option<&'a str> {
    patterns.iter().find_map(|pattern| {
        let mut parts = pattern.split(GAP);
        let rest = text.strip_prefix(parts.next()?)?;
        let rest = parts.try_fold(rest, |rest, part| {
            rest.split_once(part).filter(|(gap, _)| !gap.contains('.')).map(|(_, after)| after)
        })?;
        (rest.len() < text.len()).then(|| rest.trim_start())
    })
}
