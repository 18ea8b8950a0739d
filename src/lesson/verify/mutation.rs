//! Mutation testing: how many small wrong changes to a reference its step's checks catch.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::mutants::{self, Mutant};
use crate::analysis::Code;
use crate::analysis::reference::split_signature;
use crate::base::{Diagnostic, Source};
use crate::game::Value;
use crate::lesson::{Lesson, Report, Step, StepKind, in_parallel};
use crate::workspace::stored::Format;
use crate::{script, tr};

const EQUIVALENTS: &str = "equivalent.json";

/// For one step, so that a huge reference cannot take hours.
const MAX_MUTANTS: usize = 1_000;

/// Added to a reference, it tells the value that it is given and ends the check.
const SPY: &str = "\nprivate fn first_value(value) { print(value.to_debug()); throw \"seen\"; }";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MutationReport {
    pub caught: usize,
    /// Those that pass and are listed with a reason.
    pub equivalent: usize,
    /// Those that pass and are not listed.
    pub survived: usize,
    /// One for each survivor, and for each listed change that is not as the list says.
    pub findings: Vec<Diagnostic>,
}

/// A step's `equivalent.json`: by the reason why they are right too, the changed lines.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Equivalents {
    reasons: BTreeMap<String, Vec<String>>,
}

impl Format for Equivalents {}

impl MutationReport {
    /// The references must pass their checks, or every mutant counts as caught.
    pub(super) fn of(lesson: &Lesson, steps: &[&Step], seed: u64) -> Self {
        let (mut report, extra) = (Self::default(), extra_changes(lesson));
        for step in steps.iter().filter(|step| step.kind == StepKind::Code) {
            let tester = Tester { lesson, step };
            let mut mutants = tester.mutants(&extra);
            if mutants.len() > MAX_MUTANTS {
                mutants.truncate(MAX_MUTANTS);
                let message = tr!(
                    "This reference is so long that only {most} changes were tried.",
                    most = MAX_MUTANTS
                );
                report.findings.push(Diagnostic::in_file(&step.reference.name, message));
            }
            let passes = in_parallel(&mutants, |mutant| tester.passes(mutant, seed));
            let tried = mutants.iter().zip(passes).filter_map(|(it, passes)| Some((it, passes?)));
            report.add(lesson, step, tried);
        }
        report
    }

    fn add<'a>(
        &mut self,
        lesson: &Lesson,
        step: &Step,
        tried: impl Iterator<Item = (&'a Mutant, bool)>,
    ) {
        let path = format!("{}/{EQUIVALENTS}", step.id);
        let list = lesson.files.shown(&path);
        let listed = self.listed(lesson, &path);
        let mut unused = listed.clone();
        for (mutant, passes) in tried {
            let line = mutant.name(&step.reference.text);
            if !passes {
                self.caught += 1;
            } else if listed.contains(&line) {
                self.equivalent += 1;
                unused.remove(&line);
            } else {
                self.survived += 1;
                let message = tr!("No check fails when this line becomes: {line}", line);
                self.findings.push(at_line_of(&step.reference, mutant, message));
            }
        }
        for line in unused {
            let message =
                tr!("This is listed, but is no change that passes the checks: {line}", line);
            self.findings.push(Diagnostic::in_file(&list, message));
        }
    }

    fn listed(&mut self, lesson: &Lesson, path: &str) -> BTreeSet<String> {
        if lesson.files.source(path).is_err() {
            return BTreeSet::new();
        }
        let list = lesson.files.json(path).unwrap_or_else(|error| {
            self.findings.push(Diagnostic::in_file(&lesson.files.shown(path), error.to_string()));
            Equivalents::default()
        });
        let with_reason = list.reasons.into_iter().filter(|(reason, _)| !reason.trim().is_empty());
        with_reason.flat_map(|(_, lines)| lines).map(|line| line.trim().to_owned()).collect()
    }
}

fn at_line_of(reference: &Source, mutant: &Mutant, message: String) -> Diagnostic {
    let before = &reference.text[..mutant.span.start];
    let (line, start) =
        (before.split('\n').count(), before.rsplit('\n').next().unwrap_or_default());
    Diagnostic::at(reference, line, start.chars().count() + 1, message)
}

/// Statements that change what this game has: a cell, the energy, a field.
fn extra_changes(lesson: &Lesson) -> Vec<String> {
    let Ok(game) = lesson.mode.program().and_then(|program| program.new_game(0)) else {
        return Vec::new();
    };
    let cell = game.board.states.get(1).map(|state| format!("game.set_cell(0, 0, {state:?});"));
    let has_energy = lesson.mode.sources.iter().any(|source| source.text.contains("energy"));
    let field = game.fields.iter().find(|(_, value)| matches!(value, Value::Int(_)));
    let numbers = has_energy.then_some("energy").into_iter().chain(field.map(|it| it.0.as_str()));
    cell.into_iter().chain(numbers.map(|name| format!("game.{name} += 1;"))).collect()
}

struct Tester<'a> {
    lesson: &'a Lesson,
    step: &'a Step,
}

impl Tester<'_> {
    fn mutants(&self, extra: &[String]) -> Vec<Mutant> {
        let code = Code::of(&self.step.reference);
        let offered: Vec<&str> = self.step.offers.iter().map(|it| split_signature(it).0).collect();
        let mut operands = mutants::operands(&code);
        operands.truncate(MAX_MUTANTS);
        let constants = in_parallel(&operands, |operand| self.as_constant(operand));
        let mut all = mutants::of_text(&code);
        all.extend(constants.into_iter().flatten());
        all.extend(mutants::insertions(&code, &offered, extra));
        all.sort_by_key(|mutant| mutant.span.start);
        all
    }

    /// An operand gives way to the first value that it has in the checks. That is the number
    /// which a student would copy from a failure, and it passes unless the checks vary it.
    fn as_constant(&self, operand: &Range<usize>) -> Option<Mutant> {
        let script = &self.step.reference.text;
        let spy =
            Mutant::new(operand.clone(), format!("first_value({})", &script[operand.clone()]));
        // Always on the same seed, so that a listed mutant keeps its name.
        let report = self.run(&(spy.apply(script) + SPY), 0)?;
        let seen = &report.failures().next()?.0.printed.last()?.text;
        let is_literal = serde_json::from_str::<serde_json::Value>(seen)
            .is_ok_and(|value| value.is_number() || value.is_boolean() || value.is_string());
        is_literal.then(|| Mutant::new(operand.clone(), seen))
    }

    /// `None` if the mutant is no script.
    fn passes(&self, mutant: &Mutant, seed: u64) -> Option<bool> {
        let report = self.run(&mutant.apply(&self.step.reference.text), seed)?;
        report.load_problem().is_none().then(|| report.failures().next().is_none())
    }

    fn run(&self, script: &str, seed: u64) -> Option<Report> {
        let solution = Source::new(&self.step.reference.name, script);
        script::parse(&solution).ok()?;
        Some(self.lesson.job_for(self.step, &solution).with_seed(seed).run_to_first_failure())
    }
}
