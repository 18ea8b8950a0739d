//! Keeps the lints and the checks of some scripts up to date while they are edited.

use std::collections::VecDeque;

use crate::base::{Diagnostic, Source};
use crate::lesson::{CheckJob, Report, Status};
use crate::service::tasks::Lint;
use crate::service::{Pending, Service};

/// Old results stay until new ones are there. A result for an outdated text is never taken.
pub struct Pipeline {
    service: Service,
    linting: Pending<Vec<Diagnostic>>,
    lints: Vec<Diagnostic>,
    /// The files of checks without a fresh result. `checking` is for the first.
    due: VecDeque<CheckJob>,
    checking: Pending<Report>,
    checked: Vec<Checked>,
}

/// A file of checks that has run.
pub struct Checked {
    pub job: CheckJob,
    pub report: Report,
}

impl Pipeline {
    pub fn new(service: &Service) -> Self {
        let (linting, lints, due, checking, checked) = Default::default();
        Self { service: service.clone(), linting, lints, due, checking, checked }
    }

    /// Each list of files is one program.
    pub fn lint(&mut self, programs: Vec<Vec<Source>>) {
        self.linting = self.service.call(Lint(programs));
    }

    pub(crate) fn is_linting(&self) -> bool {
        self.linting.is_busy()
    }

    pub(crate) fn lints(&self) -> &[Diagnostic] {
        &self.lints
    }

    /// Sets all the checks that are wanted, the most urgent first. Unchanged ones do not run again.
    pub fn check(&mut self, jobs: Vec<CheckJob>) {
        self.checked.retain(|done| jobs.iter().any(|job| job.checks.name == done.job.checks.name));
        let is_due = |job: &CheckJob| self.checked.iter().all(|done| done.job != *job);
        let due: VecDeque<_> = jobs.into_iter().filter(is_due).collect();
        if due.front() != self.due.front() {
            self.checking = Pending::default();
        }
        self.due = due;
    }

    pub(crate) fn is_checking(&self) -> bool {
        !self.due.is_empty()
    }

    /// The latest results, by the names of their files.
    pub fn checked(&self) -> &[Checked] {
        &self.checked
    }

    /// The latest result of one file of checks, which may be for an older text.
    pub(crate) fn latest(&self, file: &str) -> Option<&Checked> {
        self.checked.iter().find(|done| done.job.checks.name == file)
    }

    /// The result of one file of checks, if it is for the scripts as they are.
    pub(crate) fn fresh(&self, file: &str) -> Option<&Checked> {
        self.latest(file).filter(|_| self.due.iter().all(|job| job.checks.name != file))
    }

    /// Takes in results, and gives the checks that have just ended.
    pub fn poll(&mut self) -> Option<&Checked> {
        if let Some(lints) = self.linting.poll() {
            self.lints = lints.unwrap_or_else(|crash| vec![crash]);
        }
        let report = self.checking.poll()?;
        let job = self.due.pop_front()?;
        let report = report.unwrap_or_else(|crash| job.not_run(crash));
        self.checked.retain(|done| done.job.checks.name != job.checks.name);
        let place = self.checked.partition_point(|done| done.job.checks.name < job.checks.name);
        self.checked.insert(place, Checked { job, report });
        self.checked.get(place)
    }

    /// Starts the next file of checks, unless one is running.
    pub fn advance(&mut self) {
        if let Some(job) = self.due.front().filter(|_| !self.checking.is_busy()) {
            self.checking = self.service.call(job.clone());
        }
    }
}

impl Checked {
    pub fn passed(&self) -> bool {
        self.report.status() == Status::Passed
    }

    /// The errors that stopped checks.
    pub fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        self.report.checks.iter().filter_map(|check| check.failure.as_ref()?.problem.as_ref())
    }
}
