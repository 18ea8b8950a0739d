//! Runs students' checks on the teacher's side.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, Weak};
use std::time::Duration;

use web_time::Instant;

use super::LiveClass;
use crate::classroom::HandIn;
use crate::lesson::{CheckJob, Lesson, Report, Step, Work};
use crate::remote::api::StudentId;
use crate::service::{Pending, Service};

/// A runner cannot be interrupted, so runaway scripts must leave some of them free.
const MAX_RUNNING: usize = 2;

/// Between two runs for one student, so that one who types leaves the others their turn.
const REST: Duration = Duration::from_secs(1);

pub(super) struct Checks {
    service: Service,
    /// By student, and by the path of a step's file.
    runs: BTreeMap<(StudentId, String), Run>,
}

#[derive(Default)]
struct Run {
    /// What the job was made of.
    source: (Weak<HandIn>, Weak<Lesson>),
    job: Option<CheckJob>,
    pending: Pending<Report>,
    report: Option<Rc<Report>>,
    ended: Option<Instant>,
}

/// A student's scripts for a lesson. Untouched starters never reach the server.
pub fn work_in(hand_in: &HandIn, lesson: &Lesson) -> Work {
    let mut work = Work::default();
    for (path, starter) in lesson.starters() {
        work.set(path, hand_in.text(path).as_deref().unwrap_or(starter));
    }
    work
}

impl LiveClass {
    /// The newest results of a student's step. Asking for them in each frame keeps them up to date.
    pub fn report(
        &mut self,
        student: StudentId,
        lesson: &Arc<Lesson>,
        step: &Step,
    ) -> Option<Rc<Report>> {
        let hand_in = self.work(student)?;
        let Checks { service, runs } = &mut self.checks;
        let has_room = runs.values().filter(|run| run.pending.is_busy()).count() < MAX_RUNNING;
        let run = runs.entry((student, step.file.clone())).or_default();
        let source = (Arc::downgrade(&hand_in), Arc::downgrade(lesson));
        let is_same = source.0.ptr_eq(&run.source.0) && source.1.ptr_eq(&run.source.1);
        let has_rested = !run.pending.is_busy() && run.ended.is_none_or(|it| it.elapsed() > REST);
        if has_room && has_rested && !is_same {
            let job = lesson.job(step, &work_in(&hand_in, lesson));
            if run.job.as_ref() != Some(&job) {
                run.pending = lesson.translations.during(|| service.call(job.clone()));
            }
            (run.source, run.job) = (source, Some(job));
        }
        run.report.clone()
    }
}

impl Checks {
    pub fn new(service: &Service) -> Self {
        Self { service: service.clone(), runs: BTreeMap::new() }
    }

    pub fn poll(&mut self) {
        for run in self.runs.values_mut() {
            if let Some((report, job)) = run.pending.poll().zip(run.job.as_ref()) {
                run.report = Some(Rc::new(report.unwrap_or_else(|crash| job.not_run(crash))));
                run.ended = Some(Instant::now());
            }
        }
    }
}
