//! Makes the status that the teacher's tile shows.

use crate::classroom::{ClassSettings, lessons};
use crate::lesson::{Lesson, Progress, Report, Scheme, Step};
use crate::remote::api::work::{Obstacle, Status};
use crate::workspace::Workspace;

impl Status {
    /// Of a student in a step whose checks have not run.
    pub fn in_step(lesson: &Lesson, scheme: &Scheme, progress: &Progress, step: &Step) -> Self {
        let mark = progress.mark(lesson, scheme);
        Self {
            lesson: lesson.name.clone(),
            step: step.id.clone(),
            steps_passed: mark.passed as u32,
            steps: mark.out_of as u32,
            ..Self::default()
        }
    }

    /// `is_begun` tells whether the step's file differs from its starter.
    pub fn with_checks(self, report: &Report, is_begun: bool) -> Self {
        let first = report.failures().next().filter(|_| is_begun);
        let obstacle = first.map(|(check, failure)| match &failure.problem {
            Some(problem) => Obstacle::Error(problem.message.clone()),
            None => Obstacle::Check(check.name.clone()),
        });
        let (checks_passed, checks) = (report.passed() as u32, report.checks.len() as u32);
        Self { checks_passed, checks, obstacle, ..self }
    }

    /// Where the student has left the class's lesson, if they have begun it.
    pub(super) fn as_saved(workspace: &Workspace) -> Option<Self> {
        let class = ClassSettings::for_student(workspace);
        let progress = workspace.read_json::<Progress>(&Progress::path(&class.lesson)).ok()??;
        let lesson = lessons::load(workspace, &class.lesson).ok()?;
        let step = lesson.steps.get(progress.place_in(&lesson))?;
        Some(Self::in_step(&lesson, &class.scheme_for_student(&lesson), &progress, step))
    }
}
