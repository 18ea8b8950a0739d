//! Proves a lesson sound before a class meets it.

mod media;
mod play;
mod solutions;
mod texts;

use super::{CatchRound, Lesson, Step, in_parallel};
use crate::base::Diagnostic;
use crate::tr;

/// One step under examination.
struct StepVerifier<'a> {
    lesson: &'a Lesson,
    step: &'a Step,
    seed: u64,
    findings: Vec<Diagnostic>,
}

impl Lesson {
    /// Everything that is wrong, in the order of the steps. `seed` picks the generated boards.
    pub fn verify(&self, seed: u64) -> Vec<Diagnostic> {
        let of_step = |step: &Step| {
            let mut verifier = StepVerifier { lesson: self, step, seed, findings: Vec::new() };
            verifier.texts();
            verifier.solutions();
            verifier.catch();
            verifier.findings
        };
        let mut findings = self.verify_manifest();
        findings.extend(media::findings(self));
        self.translations.during(|| {
            findings.extend(in_parallel(&self.steps, of_step).concat());
            findings.extend(play::at_every_stage(self, seed));
        });
        findings
    }

    /// The findings in a sentence.
    pub fn verdict(&self, findings: &[Diagnostic]) -> String {
        let (lesson, steps) = (&self.name, self.steps.len());
        match findings.len() {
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
        }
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
