//! Results for a student at a terminal.

use super::{CheckRun, Section};
use crate::lesson::print::failure_as_text;
use crate::lesson::{CheckResult, Status};
use crate::tr;

/// More explained failures would push the first one off the screen.
const MAX_EXPLAINED: usize = 2;
const MAX_WARNINGS: usize = 5;
const MAX_PRINTED: usize = 10;

struct Writer<'a> {
    checked: &'a CheckRun,
    coloured: bool,
    lines: Vec<String>,
}

pub(super) fn written(checked: &CheckRun, coloured: bool) -> String {
    let mut writer = Writer { checked, coloured, lines: Vec::new() };
    match &checked.sections[..] {
        [section] if checked.is_single => writer.one(section),
        _ => writer.overview(),
    }
    writer.lines.join("\n")
}

impl Writer<'_> {
    fn one(&mut self, section: &Section) {
        self.lines.push(format!("{} ({})", section.title, section.file));
        for check in &section.report.checks {
            self.lines.push(format!("  {} {}", self.sign(check.status()), check.title()));
        }
        // A missing file is an error of the command, which says so itself.
        let failures = section.report.failures().filter(|_| !section.is_missing);
        let mut failures: Vec<_> = failures.collect();
        failures.dedup_by(|(_, later), (_, first)| {
            later.ran_away && first.ran_away
                || later.problem.is_some() && later.problem == first.problem
        });
        for (check, _) in failures.into_iter().take(MAX_EXPLAINED) {
            self.explain(check, &check.title());
        }
        self.warn();
        self.lines.extend([String::new(), state_of(section)]);
        self.lines.extend(self.checked.way_on.clone());
    }

    fn overview(&mut self) {
        let (checked, sections) = (self.checked, &self.checked.sections);
        let is_trouble = |section: &&Section| {
            (section.is_begun || section.is_missing) && !checked.is_left_out(section)
        };
        let width = sections.iter().map(|section| section.title.chars().count()).max().unwrap_or(0);
        for section in sections {
            let (sign, state) = if section.is_off_route && !section.passed() {
                ("–".to_owned(), tr!("Not on your class's route."))
            } else if !is_trouble(&section) && !section.passed() {
                let borrowed = section.progress.borrowed.then(|| tr!("Borrowed."));
                ("·".to_owned(), borrowed.unwrap_or_else(|| tr!("Not begun.")))
            } else {
                (self.sign(section.report.status()), state_of(section))
            };
            self.lines.push(format!("{sign} {:width$}  {state}", section.title));
        }
        let open = || sections.iter().filter(|section| !section.passed() && !section.is_off_route);
        let first_failures =
            open().filter(is_trouble).filter_map(|it| Some((it, it.report.failures().next()?.0)));
        for (section, check) in first_failures.take(MAX_EXPLAINED) {
            self.explain(check, &format!("{} – {}", section.title, check.title()));
        }
        self.warn();
        self.lines.extend([String::new(), total(self.checked)]);
        let next = open().find(is_trouble).or_else(|| open().find(|it| !it.progress.borrowed));
        if let Some(section) = next {
            let command = format!("{} {}", self.checked.command, section.key);
            self.lines.push(tr!("To go on, run: {command}", command));
        }
    }

    fn explain(&mut self, check: &CheckResult, heading: &str) {
        let Some(failure) = &check.failure else { return };
        self.lines.extend([String::new(), format!("{} {heading}", self.sign(check.status()))]);
        let text = failure_as_text(failure, &self.checked.mode.manifest, self.coloured);
        let newest = check.printed.iter().skip(check.printed.len().saturating_sub(MAX_PRINTED));
        let printed = newest.map(|it| {
            let text = it.text.replace(char::is_control, " ");
            tr!("Printed by {file}:{line}: {text}", file = it.file, line = it.line, text)
        });
        let lines = text.lines().map(str::to_owned).chain(printed);
        self.lines.extend(lines.map(|line| format!("    {line}").trim_end().to_owned()));
    }

    /// Leaves out a warning about a line at which a check has already stopped.
    fn warn(&mut self) {
        let sections = &self.checked.sections;
        let failures = sections.iter().flat_map(|section| section.report.failures());
        let mut said: Vec<_> =
            failures.filter_map(|(_, failure)| failure.problem.as_ref()).collect();
        let most = said.len() + MAX_WARNINGS;
        for warning in sections.iter().flat_map(|section| &section.warnings) {
            if said.len() < most
                && !said.iter().any(|it| (&it.file, it.line) == (&warning.file, warning.line))
            {
                let text = crate::base::render(warning, self.coloured);
                self.lines.extend([String::new(), text.trim_end().to_owned()]);
                said.push(warning);
            }
        }
    }

    fn sign(&self, status: Status) -> String {
        let (sign, colour) = match status {
            Status::Passed => ('✔', 32),
            Status::Failed => ('✖', 31),
            Status::Error => ('!', 33),
        };
        if self.coloured { format!("\x1b[1;{colour}m{sign}\x1b[0m") } else { sign.to_string() }
    }
}

fn state_of(section: &Section) -> String {
    let (passed, all) = (section.report.passed(), section.report.checks.len());
    let result = match section.report.load_problem() {
        Some(_) if section.is_missing => tr!("The file is missing."),
        Some(_) => tr!("The scripts do not load."),
        None => tr!("Checks passed: {passed} of {all}.", passed, all),
    };
    let regressed = section.progress.passed_once && !section.passed();
    let notes = [
        regressed.then(|| tr!("This step passed before, but does not now.")),
        section.progress.borrowed.then(|| tr!("Borrowed.")),
    ];
    std::iter::once(result).chain(notes.into_iter().flatten()).collect::<Vec<_>>().join(" ")
}

pub(super) fn total(checked: &CheckRun) -> String {
    if let Some(mark) = checked.mark {
        return tr!("Steps passed: {passed} of {all}.", passed = mark.passed, all = mark.out_of);
    }
    let reports = || checked.sections.iter().map(|section| &section.report);
    let passed: usize = reports().map(|report| report.passed()).sum();
    let all: usize = reports().map(|report| report.checks.len()).sum();
    tr!("Checks passed: {passed} of {all}.", passed, all)
}
