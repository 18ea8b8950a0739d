//! The checks tell right from wrong: they pass the reference and fail the starter. A second
//! solution and wrong solutions are optional, and are tried too.

use super::StepVerifier;
use crate::base::Source;
use crate::lesson::{CheckJob, CheckResult, Failure, Report, Status};
use crate::tr;

const CAUGHT_BY: &str = "// Caught by:";

impl StepVerifier<'_> {
    pub(super) fn solutions(&mut self) {
        let reference = self.right(&self.step.reference);
        if reference.load_problem().is_some() {
            return;
        }
        self.names_differ(&reference);
        self.other();
        for starter in self.lesson.files.in_all_languages(&self.own("starter.rhai")) {
            self.starter(&starter);
        }
        let folder = self.own("wrong");
        let names = self.lesson.files.below(&folder).into_keys().filter(|it| it.ends_with(".rhai"));
        let source = |name: String| self.lesson.files.source(&format!("{folder}/{name}")).ok();
        for solution in names.filter_map(source).collect::<Vec<_>>() {
            self.wrong(&solution);
        }
    }

    fn job(&self, solution: &Source) -> CheckJob {
        self.lesson.job_for(self.step, solution).with_seed(self.seed)
    }

    fn right(&mut self, solution: &Source) -> Report {
        let report = self.job(solution).run();
        for (check, failure) in report.failures() {
            let message = tr!(
                "This solution must pass, but does not pass \"{check}\".",
                check = check.title()
            );
            self.note(&solution.name, explained(message, failure));
        }
        report
    }

    fn names_differ(&mut self, report: &Report) {
        for (index, check) in report.checks.iter().enumerate() {
            if report.checks[..index].iter().any(|earlier| earlier.name == check.name) {
                let message = tr!("Two checks are called \"{check}\".", check = check.name);
                self.note_at(&check.file, check.line, 1, message);
            }
        }
    }

    fn other(&mut self) {
        let Ok(other) = self.lesson.files.source(&self.own("other.rhai")) else { return };
        if self.step.is_reference(&other.text) {
            let message =
                tr!("The second solution must be written differently from the reference.");
            return self.note(&other.name, message);
        }
        self.right(&other);
    }

    fn starter(&mut self, starter: &Source) {
        let report = self.job(starter).without_shrinking().run();
        let is_error = |(check, _): &(&CheckResult, _)| check.status() == Status::Error;
        if let Some((check, failure)) = report.failures().find(is_error) {
            let message = tr!(
                "The starter must run without an error, but has one in \"{check}\".",
                check = check.title()
            );
            self.note(&starter.name, explained(message, failure));
        } else if report.status() == Status::Passed {
            let message = tr!("The starter passes all checks, so there is nothing to do.");
            self.note(&starter.name, message);
        }
    }

    fn wrong(&mut self, solution: &Source) {
        let first_line = solution.text.lines().next().unwrap_or_default();
        let named = first_line.strip_prefix(CAUGHT_BY).map(str::trim);
        let job = self.job(solution).without_shrinking();
        let report = named.map_or_else(|| job.run_to_first_failure(), |check| job.run_only(check));
        if let Some(problem) = report.load_problem() {
            let message = tr!("This wrong solution cannot be checked. {problem}", problem);
            self.note(&solution.name, message);
        } else if report.status() == Status::Passed {
            let message = match named {
                Some(check) => {
                    tr!("The check \"{check}\" does not catch this wrong solution.", check)
                }
                None => tr!("No check catches this wrong solution."),
            };
            self.note(&solution.name, message);
        }
    }
}

fn explained(message: String, failure: &Failure) -> String {
    [message].into_iter().chain(failure.lines()).collect::<Vec<_>>().join("\n    ")
}
