//! The sentences beside a student's mark.

use super::{Marks, Origin, Sign, StepMark, Student};
use crate::lesson::Step;
use crate::tr;

impl Marks {
    /// All that a teacher should know beside the mark, with the reasons for lost points first.
    pub fn notes(&self, student: &Student) -> Vec<String> {
        let done = |step: &Step| student.progress(step);
        let steps = |test: &dyn Fn(&Step, &StepMark) -> bool| self.steps_where(student, test);
        let notes = [
            steps(&|step, _| done(step).borrowed_once && !done(step).borrowed)
                .map(|steps| tr!("Borrowed and handed back: {steps}.", steps = steps)),
            steps(&|_, mark| mark.origin == Origin::Reference)
                .map(|steps| tr!("Same code as the reference: {steps}.", steps = steps)),
            steps(&|step, _| done(step).saw_reference)
                .map(|steps| tr!("Looked at the reference: {steps}.", steps = steps)),
            steps(&|_, mark| mark.is_tried() && mark.report.ran_away())
                .map(|steps| tr!("Stopped by the watchdog: {steps}.", steps = steps)),
            steps(&|step, _| !student.questions(step).0.is_empty())
                .map(|steps| tr!("Asked the assistant: {steps}.", steps = steps)),
            student.submission.journal.as_ref().err().cloned(),
            steps(&|step, _| done(step).caught)
                .map(|steps| tr!("Caught the AI: {steps}.", steps = steps)),
            student
                .submission
                .progress
                .saw_solutions
                .then(|| tr!("Opened the scripts of the finished game.")),
        ];
        let found = student.submission.notes.iter().cloned();
        self.reasons(student).into_iter().chain(found).chain(notes.into_iter().flatten()).collect()
    }

    /// Why the steps that count and did not pass got no point.
    pub fn reasons(&self, student: &Student) -> Vec<String> {
        let other_lessons = &student.submission.other_lessons;
        if !other_lessons.is_empty() {
            let lessons = other_lessons.join(", ");
            return vec![tr!(
                "It holds work only for another lesson: {lessons}.",
                lessons = lessons
            )];
        }
        if student.steps.iter().all(|mark| mark.origin == Origin::Missing) {
            return vec![tr!("It holds no work for this lesson.")];
        }
        let mut problems = student.steps.iter().filter_map(|mark| mark.report.load_problem());
        if let Some(problem) = problems.find(|problem| problem.file == self.lesson.helpers.name) {
            return vec![tr!(
                "The helpers do not load, so no step runs. {problem}",
                problem = problem
            )];
        }
        let lost = |test: &dyn Fn(Sign, &StepMark) -> bool| {
            let counted = |step: &Step| self.scheme.counts(step);
            self.steps_where(student, &|step, mark| {
                counted(step) && test(self.sign(student, step, mark), mark)
            })
        };
        let is_missing = |mark: &StepMark| mark.origin == Origin::Missing;
        let is_borrowed =
            |step: &Step, _: &StepMark| self.scheme.counts(step) && student.progress(step).borrowed;
        let reasons = [
            lost(&|sign, _| sign == Sign::Failed)
                .map(|steps| tr!("Checks fail: {steps}.", steps = steps)),
            lost(&|sign, _| sign == Sign::Error)
                .map(|steps| tr!("Script error: {steps}.", steps = steps)),
            self.steps_where(student, &is_borrowed)
                .map(|steps| tr!("Borrowed: {steps}.", steps = steps)),
            lost(&|sign, mark| sign == Sign::NotBegun && !is_missing(mark))
                .map(|steps| tr!("Not begun: {steps}.", steps = steps)),
            lost(&|sign, mark| sign == Sign::NotBegun && is_missing(mark))
                .map(|steps| tr!("No file: {steps}.", steps = steps)),
        ];
        reasons.into_iter().flatten().collect()
    }

    /// The mark and its reasons, for the student to read.
    pub fn feedback(&self, student: &Student) -> String {
        let mark = self.mark(student);
        let total =
            tr!("Steps passed: {passed} of {all}.", passed = mark.passed, all = mark.out_of);
        std::iter::once(total).chain(self.reasons(student)).collect::<Vec<_>>().join(" ")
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
