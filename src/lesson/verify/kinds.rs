//! The steps that need no typing can be solved, and each step's scene plays.

use super::{StepVerifier, play};
use crate::base::Source;
use crate::lesson::print::markdown::blocks;
use crate::lesson::question::QUESTION;
use crate::lesson::{CheckJob, Puzzle, Question, StepKind, open_step};
use crate::tr;

impl StepVerifier<'_> {
    pub(super) fn kind(&mut self) {
        if let Some(question) = &self.step.question {
            self.question(question);
            self.proof();
        } else if self.step.kind == StepKind::Order {
            self.puzzle();
        }
        if open_step::of(&self.lesson.mode).is_some() {
            self.scene();
        }
    }

    fn question(&mut self, loaded: &Question) {
        for file in self.lesson.files.in_all_languages(&self.own(QUESTION)) {
            let question = Question::parse(&self.step.id, &file.text);
            let texts: Vec<&String> = question.choices.iter().map(|choice| &choice.text).collect();
            let is_unclear = |at: usize| texts[at].is_empty() || texts[..at].contains(&texts[at]);
            if question.text.is_empty() {
                self.note(&file.name, tr!("Write the question above its choices."));
            }
            if (0..texts.len()).any(is_unclear) {
                self.note(&file.name, tr!("Each choice needs a text of its own."));
            }
            if question.key() != loaded.key() {
                let message = tr!(
                    "This translation must have as many choices as question.md, with the x at the same one."
                );
                self.note(&file.name, message);
            }
            for block in blocks(&file.text) {
                self.block(&file.name, &block);
            }
        }
    }

    /// A question's own `checks.rhai` shows that the game does what the right choice says.
    fn proof(&mut self) {
        let Ok(checks) = self.lesson.files.source(&self.own("checks.rhai")) else { return };
        let mut mode = self.lesson.mode_with(self.step, &self.step.reference);
        mode.sources.push(self.lesson.helpers.clone());
        let job = CheckJob::new(self.step.heading(), checks, Ok(mode)).with_seed(self.seed);
        for (check, failure) in job.run().failures() {
            let message = tr!("The game does not bear out \"{check}\".", check = check.title());
            let lines = [vec![message], failure.lines()].concat();
            self.note_at(&check.file, check.line, 1, lines.join("\n    "));
        }
    }

    fn puzzle(&mut self) {
        let reference = &self.step.reference;
        let Some(solved) = Puzzle::of(&reference.text).filter(|it| it.lines.len() > 1) else {
            let message = tr!(
                "The lines to put in order are those of the last function. It needs two or more, between a line that starts with fn and one that starts with }."
            );
            return self.note(&reference.name, message);
        };
        for starter in self.lesson.files.in_all_languages(&self.own("starter.rhai")) {
            if !Puzzle::of(&starter.text).is_some_and(|mixed| mixed.has_the_lines_of(&solved)) {
                let message = tr!(
                    "Moving lines cannot turn this starter into the reference. Copy the reference, and change only the order of the lines in its last function."
                );
                self.note(&starter.name, message);
            }
        }
    }

    fn scene(&mut self) {
        let starter = Source::new(self.shown("starter.rhai"), &self.step.starter);
        for solution in [&starter, &self.step.reference] {
            let mut mode = self.lesson.mode_with(self.step, solution);
            mode.sources.push(self.lesson.helpers.clone());
            if let Err(problem) = play::play(&mode, self.seed) {
                let message =
                    tr!("The game does not play while this step is open. {problem}", problem);
                return self.note(&solution.name, message);
            }
        }
    }
}
