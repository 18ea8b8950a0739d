//! Proves a lesson sound before a class meets it.

mod kinds;
mod media;
mod mutants;
mod mutation;
mod play;
mod solutions;
mod texts;

use serde::{Deserialize, Serialize};

pub use mutation::MutationReport;

use super::discovery::is_lesson_name;
use super::{CatchRound, Lesson, Step, in_parallel, shipped_names};
use crate::base::Diagnostic;
use crate::tr;

/// All that `lesson verify` finds out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Verification {
    lesson: String,
    steps: usize,
    /// What must be mended.
    pub faults: Vec<Diagnostic>,
    /// Empty while there are other faults. Its findings are advice, unless the lesson is shipped.
    pub mutation: MutationReport,
}

/// One step under examination.
struct StepVerifier<'a> {
    lesson: &'a Lesson,
    step: &'a Step,
    seed: u64,
    findings: Vec<Diagnostic>,
}

impl Verification {
    /// Of one step, or else of the whole lesson. `seed` picks the generated boards.
    pub fn of(lesson: &Lesson, only: Option<&Step>, seed: u64) -> Self {
        let (steps, mut faults) = match only {
            Some(step) => {
                (vec![step], lesson.translations.during(|| lesson.verify_step(step, seed)))
            }
            None => (lesson.steps.iter().collect(), lesson.verify(seed)),
        };
        let mut mutation = MutationReport::default();
        if faults.is_empty() {
            mutation = MutationReport::of(lesson, &steps, seed);
        }
        if shipped_names().contains(&lesson.name) {
            faults.append(&mut mutation.findings);
        }
        Self { lesson: lesson.name.clone(), steps: steps.len(), faults, mutation }
    }

    /// The faults, then the advice and what to do about it.
    pub fn lines(&self) -> Vec<String> {
        let findings = self.faults.iter().chain(&self.mutation.findings).map(ToString::to_string);
        let way_on = (self.mutation.survived > 0).then(|| {
            tr!(
                "For each change that is wrong, add a check that fails; expect_unchanged catches the extra changes to the game. List those that are right too in the step's equivalent.json."
            )
        });
        findings.chain(way_on).collect()
    }

    /// The result in a sentence or two.
    pub fn verdict(&self) -> String {
        let (lesson, steps) = (&self.lesson, self.steps);
        let soundness = match self.faults.len() {
            0 => tr!(
                "The lesson {lesson} is sound. {steps} step verified."
                    | "The lesson {lesson} is sound. {steps} steps verified.",
                steps,
                lesson
            ),
            count => tr!(
                "The lesson {lesson} is not sound yet: {count} thing to mend."
                    | "The lesson {lesson} is not sound yet: {count} things to mend.",
                count,
                lesson
            ),
        };
        let MutationReport { caught, equivalent, survived, .. } = self.mutation;
        match caught + equivalent + survived {
            0 => soundness,
            _ => tr!(
                "{soundness} Small changes to the references: {caught} caught, {equivalent} listed as right, {survived} not caught.",
                soundness,
                caught,
                equivalent,
                survived
            ),
        }
    }
}

impl Lesson {
    /// The faults that show without mutants, in the order of the steps.
    pub fn verify(&self, seed: u64) -> Vec<Diagnostic> {
        let mut findings = self.verify_manifest();
        findings.extend(media::findings(self));
        self.translations.during(|| {
            findings.extend(in_parallel(&self.steps, |step| self.verify_step(step, seed)).concat());
            findings.extend(play::at_every_stage(self, seed));
        });
        findings
    }

    fn verify_step(&self, step: &Step, seed: u64) -> Vec<Diagnostic> {
        let mut verifier = StepVerifier { lesson: self, step, seed, findings: Vec::new() };
        verifier.texts();
        verifier.kind();
        verifier.solutions();
        verifier.catch();
        verifier.findings
    }

    fn verify_manifest(&self) -> Vec<Diagnostic> {
        let texts = [("title", &self.title), ("description", &self.description)];
        let blank = texts.into_iter().filter(|(_, text)| text.trim().is_empty());
        let is_step = |number: &u32| self.steps.iter().any(|step| step.number == Some(*number));
        let mut messages: Vec<String> = blank.map(|(field, _)| texts::blank(field)).collect();
        for (name, steps) in &self.routes {
            if steps.is_empty() || !steps.iter().all(is_step) {
                messages.push(tr!("The route \"{name}\" has a number that no step has.", name));
            }
        }
        if let Some(name) = self.next.as_ref().filter(|it| **it == self.name || !is_lesson_name(it))
        {
            messages
                .push(tr!("\"next\" must be the name of another lesson, but is \"{name}\".", name));
        }
        let file = self.files.shown("lesson.json");
        messages.into_iter().map(|message| Diagnostic::in_file(&file, message)).collect()
    }
}

impl StepVerifier<'_> {
    /// A path in the lesson, for a file in the step's folder.
    fn own(&self, name: &str) -> String {
        format!("{}/{name}", self.step.id)
    }

    fn shown(&self, name: &str) -> String {
        self.lesson.files.shown(&self.own(name))
    }

    fn note(&mut self, file: &str, message: String) {
        self.findings.push(Diagnostic::in_file(file, message));
    }

    fn note_at(&mut self, file: &str, line: usize, column: usize, message: String) {
        self.findings.push(Diagnostic { line, column, ..Diagnostic::in_file(file, message) });
    }

    fn catch(&mut self) {
        let file = self.shown("probe.rhai");
        let Some(catch) = &self.step.catch else {
            if self.lesson.files.source(&self.own("catch.rhai")).is_ok() {
                let message =
                    tr!("There is a catch.rhai, but no \"catch\" with its claim and lesson.");
                self.note(&self.shown("step.json"), message);
            }
            return;
        };
        let exposing = || -> Result<(bool, bool), Diagnostic> {
            let round = CatchRound::new(self.lesson, self.step, catch)?;
            let start = round.start()?;
            for tool in round.tools()? {
                round.judge(&round.place(&start, 1, 1, &tool.name)?)?;
            }
            Ok((round.judge(&start)?.exposes(), round.judge(&round.example()?)?.exposes()))
        };
        let message = match exposing() {
            Ok((false, true)) => return,
            Ok((true, _)) => tr!("The board of catch_start exposes catch.rhai already."),
            Ok((false, false)) => tr!("The board of catch_example does not expose catch.rhai."),
            Err(problem) => tr!("The catch does not run. {problem}", problem),
        };
        self.note(&file, message);
    }
}
