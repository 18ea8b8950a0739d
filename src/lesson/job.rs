//! One file of checks with the scripts it runs on, ready for any thread.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{CheckResult, Failure, Lesson, Status, Step, Work};
use crate::base::{Diagnostic, Source, language};
use crate::check::{self, Plan};
use crate::mode::{self, CallCase, CheckCase, Mode};
use crate::tr;
use crate::workspace::Workspace;

/// Stands in for all checks when there are none to run. Only other programs get this name.
const LOADING: &str = "The scripts load";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckJob {
    /// A step's heading, or the name of a mode's checks file.
    pub title: String,
    pub checks: Source,
    mode: Result<Mode, Diagnostic>,
    seed: u64,
    shrinks: bool,
    records_calls: bool,
}

/// How a file of checks went. It always holds at least one result.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub checks: Vec<CheckResult>,
}

impl Lesson {
    /// Checks the student's file and helpers, with the references for all other steps.
    pub fn job(&self, step: &Step, work: &Work) -> CheckJob {
        CheckJob::new(step.heading(), step.checks.clone(), self.mode_under_check(step, work))
    }

    /// Checks any solution as a student's would be, so with the helpers' starter.
    pub fn job_for(&self, step: &Step, solution: &Source) -> CheckJob {
        let mut mode = self.mode_with(step, solution);
        mode.sources.push(self.helpers.clone());
        CheckJob::new(step.heading(), step.checks.clone(), Ok(mode))
    }

    /// The scripts that a step's checks run on. A file that cannot be read counts as its starter.
    pub fn sources(&self, work: &Work, step: &Step) -> Vec<Source> {
        let solution =
            work.solution(step).unwrap_or_else(|_| step.source(&step.file, &step.starter));
        let mut sources = self.mode_with(step, &solution).sources;
        sources.push(work.helpers(self).unwrap_or_else(|_| self.helpers.clone()));
        sources
    }

    fn mode_under_check(&self, step: &Step, work: &Work) -> Result<Mode, Diagnostic> {
        let mut mode = self.mode_with(step, &work.solution(step)?);
        mode.sources.push(work.helpers(self)?);
        Ok(mode)
    }
}

impl CheckJob {
    pub(super) fn new(title: String, checks: Source, mode: Result<Mode, Diagnostic>) -> Self {
        Self { title, checks, mode, seed: 0, shrinks: true, records_calls: true }
    }

    /// A mode's `checks/NAME.rhai`, on the student's copy of the mode. Where the mode has a
    /// `rules/NAME.rhai`, that is the rule for those checks.
    pub fn of_mode(workspace: &Workspace, name: &str) -> Result<Vec<Self>, Diagnostic> {
        let mode = Mode::load(workspace, name)?;
        let job = |path: String| {
            let file = path.strip_prefix(&format!("modes/{name}/checks/"))?;
            let title = file.strip_suffix(".rhai").filter(|stem| !stem.contains('.'))?.to_owned();
            let rule = format!("modes/{name}/rules/{file}");
            let mode = match mode::read(workspace, &rule) {
                Some(text) => with_rule(mode.clone(), Source::new(rule, text)),
                None => mode.clone(),
            };
            let text = mode::read(workspace, &path)?;
            Some(Self::new(title, Source::new(path, text), Ok(mode)))
        };
        Ok(mode::files(workspace, name).into_iter().filter_map(job).collect())
    }

    /// Other boards for the generated checks.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Quicker, for results whose boards nobody looks at.
    pub fn without_shrinking(self) -> Self {
        Self { shrinks: false, ..self.without_calls() }
    }

    /// Quicker, for results that the student does not get to see.
    pub(crate) fn without_calls(self) -> Self {
        Self { records_calls: false, ..self }
    }

    pub fn run(&self) -> Report {
        self.run_plan(self.plan())
    }

    /// Runs one check, by its [name](CheckResult::name).
    pub fn run_only(&self, name: &str) -> Report {
        self.run_plan(Plan { only: Some(name), ..self.plan() })
    }

    /// The quickest way to learn whether all checks pass.
    pub fn run_to_first_failure(&self) -> Report {
        self.run_plan(Plan {
            shrinks: false,
            records_calls: false,
            fails_fast: true,
            ..self.plan()
        })
    }

    fn plan(&self) -> Plan<'static> {
        Plan {
            seed: self.seed,
            only: None,
            shrinks: self.shrinks,
            records_calls: self.records_calls,
            fails_fast: false,
        }
    }

    fn run_plan(&self, plan: Plan) -> Report {
        let run = || {
            let mode = self.mode.as_ref().map_err(Clone::clone)?;
            let checks = check::run(&mode.program()?, &self.checks, plan)?;
            if checks.is_empty() { Err(self.nothing_to_run(plan.only)) } else { Ok(checks) }
        };
        run().map_or_else(|problem| self.not_run(problem), |checks| Report { checks })
    }

    /// The scripts that the checks run on, if they could all be read.
    pub fn mode(&self) -> Option<&Mode> {
        self.mode.as_ref().ok()
    }

    /// What "Open in the game" shows of one of its results, if that [can be played](Failure::can_be_played).
    pub fn case(&self, check: &CheckResult) -> Option<CheckCase> {
        let failure = check.failure.as_ref()?;
        let board = failure.board().cloned();
        let Some(call) = failure.call.as_deref().cloned() else {
            return board.map(|board| CheckCase::Board(Box::new(board)));
        };
        let mode = Arc::new(self.mode()?.clone());
        Some(CheckCase::Call(Box::new(CallCase { check: check.title(), call, board, mode })))
    }

    /// The report of checks that a problem has kept from running.
    pub fn not_run(&self, problem: Diagnostic) -> Report {
        let check = CheckResult {
            name: LOADING.to_owned(),
            file: self.checks.name.clone(),
            line: 0,
            failure: Some(problem.into()),
            printed: Vec::new(),
        };
        Report { checks: vec![check] }
    }

    fn nothing_to_run(&self, only: Option<&str>) -> Diagnostic {
        let message = match only {
            Some(name) => {
                tr!("There is no check called \"{name}\".", name = language::translate(name))
            }
            None => tr!("This file has no checks. Write one like this: check(\"name\", || { … });"),
        };
        Diagnostic::in_file(&self.checks.name, message)
    }
}

fn with_rule(mut mode: Mode, rule: Source) -> Mode {
    let usual = mode.manifest.rule.as_ref().map(|file| format!("modes/{}/{file}", mode.name));
    mode.sources.retain(|source| Some(&source.name) != usual.as_ref());
    mode.sources.push(rule);
    mode
}

impl Report {
    /// The worst of its checks.
    pub fn status(&self) -> Status {
        self.checks.iter().map(CheckResult::status).max().unwrap_or(Status::Error)
    }

    pub fn passed(&self) -> usize {
        self.checks.len() - self.failures().count()
    }

    pub fn failures(&self) -> impl Iterator<Item = (&CheckResult, &Failure)> {
        self.checks.iter().filter_map(|check| Some((check, check.failure.as_ref()?)))
    }

    /// Why no check could run, if none could.
    pub fn load_problem(&self) -> Option<&Diagnostic> {
        self.failures().find(|(check, _)| check.line == 0)?.1.problem.as_ref()
    }

    /// Whether the watchdog had to stop a script.
    pub fn ran_away(&self) -> bool {
        self.failures().any(|(_, failure)| failure.ran_away)
    }
}
