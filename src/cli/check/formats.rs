//! Results for other programs. A check's name is the same in every language.

use std::collections::BTreeMap;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use serde::Serialize;

use super::{CheckRun, Section, SectionKind};
use crate::cli::CommandError;
use crate::lesson::print::failure_as_text;
use crate::lesson::{CheckResult, FailedCall, Status};
use crate::tr;

/// Of the JSON output.
const VERSION: u64 = 1;

/// A lesson has `lesson`, `steps` and `extensions`; a mode has `mode` and `files`.
#[derive(Serialize)]
#[serde(untagged)]
enum JsonReport<'a> {
    Lesson {
        version: u64,
        lesson: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        mark: Option<MarkEntry>,
        steps: Vec<JsonEntry<'a>>,
        extensions: Vec<JsonEntry<'a>>,
    },
    Mode {
        version: u64,
        mode: &'a str,
        files: Vec<JsonEntry<'a>>,
    },
}

#[derive(Serialize)]
struct MarkEntry {
    passed: usize,
    out_of: usize,
    per_cent: usize,
}

#[derive(Serialize)]
struct JsonEntry<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    borrowed: Option<bool>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    off_route: bool,
    checks: Vec<CheckEntry<'a>>,
}

#[derive(Serialize)]
struct CheckEntry<'a> {
    name: &'a str,
    status: Status,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    call: Option<CallEntry<'a>>,
}

/// The call into the student's step that a check failed on.
#[derive(Serialize)]
struct CallEntry<'a> {
    function: String,
    given: BTreeMap<&'a str, &'a serde_json::Value>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    board: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<(i64, i64)>,
    outcome: &'a [String],
}

impl<'a> CallEntry<'a> {
    fn of(call: &'a FailedCall) -> Self {
        Self {
            function: call.signature(),
            given: call.given.iter().map(|(name, value)| (name.as_str(), value)).collect(),
            board: &call.rows,
            cell: call.invocation.cell,
            outcome: &call.outcome,
        }
    }
}

/// One line, so that `--watch` gives one document a line.
pub(super) fn json(checked: &CheckRun) -> String {
    let entries = |wanted: fn(SectionKind) -> bool| -> Vec<JsonEntry> {
        checked.sections.iter().filter(|section| wanted(section.kind)).map(entry).collect()
    };
    let files = entries(|kind| kind == SectionKind::OfMode);
    let document = if files.is_empty() {
        JsonReport::Lesson {
            version: VERSION,
            lesson: &checked.name,
            mark: checked.mark.map(|mark| MarkEntry {
                passed: mark.passed,
                out_of: mark.out_of,
                per_cent: mark.per_cent(),
            }),
            steps: entries(|kind| matches!(kind, SectionKind::Step(_))),
            extensions: entries(|kind| kind == SectionKind::Extension),
        }
    } else {
        JsonReport::Mode { version: VERSION, mode: &checked.name, files }
    };
    serde_json::to_string(&document).unwrap_or_default()
}

fn entry<'a>(section: &'a Section) -> JsonEntry<'a> {
    let step = match section.kind {
        SectionKind::Step(number) => Some(number),
        _ => None,
    };
    let check = |check: &'a CheckResult| CheckEntry {
        name: &check.name,
        status: check.status(),
        message: check.failure.as_ref().map(|it| it.lines().join("\n")).unwrap_or_default(),
        call: check.failure.as_ref().and_then(|it| it.call.as_deref()).map(CallEntry::of),
    };
    JsonEntry {
        step,
        name: step.is_none().then_some(&section.key),
        status: section.report.status(),
        borrowed: (section.kind != SectionKind::OfMode).then_some(section.progress.borrowed),
        off_route: section.is_off_route,
        checks: section.report.checks.iter().map(check).collect(),
    }
}

/// A test suite for each step, and a test case for each check.
pub(super) fn junit(checked: &CheckRun) -> Result<String, CommandError> {
    let mut report = quick_junit::Report::new(&checked.name);
    for section in &checked.sections {
        let name = section.file.trim_end_matches(".rhai").replace('/', ".");
        let mut suite = TestSuite::new(&name);
        for check in &section.report.checks {
            let status = if checked.is_left_out(section) {
                TestCaseStatus::skipped()
            } else {
                junit_status(checked, check)
            };
            let mut case = TestCase::new(&check.name, status);
            case.set_classname(&name);
            suite.add_test_case(case);
        }
        report.add_test_suite(suite);
    }
    let unwritten =
        |error| CommandError::Input(tr!("Could not write the output: {reason}", reason = error));
    report.to_string().map_err(unwritten)
}

fn junit_status(checked: &CheckRun, check: &CheckResult) -> TestCaseStatus {
    let Some(failure) = &check.failure else { return TestCaseStatus::success() };
    let (kind, name) = match check.status() {
        Status::Error => (NonSuccessKind::Error, "error"),
        _ => (NonSuccessKind::Failure, "failed"),
    };
    let mut status = TestCaseStatus::non_success(kind);
    status.set_type(name).set_message(&failure.message);
    status.set_description(failure_as_text(failure, &checked.mode.manifest, false));
    status
}
