//! No text is empty, every code sample parses in every language, and the needed steps exist.

use super::StepVerifier;
use crate::base::Source;
use crate::lesson::print::markdown::{Block, blocks};
use crate::lesson::step::hints_in;
use crate::lesson::{Lesson, Need};
use crate::workspace::Workspace;
use crate::{script, tr};

impl StepVerifier<'_> {
    pub(super) fn texts(&mut self) {
        self.manifest();
        self.needs();
        for task in self.lesson.files.in_all_languages(&self.own("task.md")) {
            if task.text.trim().is_empty() {
                self.note(&task.name, tr!("The task is empty."));
            }
            for block in blocks(&task.text) {
                self.block(&task.name, &block);
            }
        }
        for file in self.lesson.files.in_all_languages(&self.own("hints.md")) {
            let hints = hints_in(&file.text);
            let lacks_headings = hints.is_empty() && !file.text.trim().is_empty();
            if lacks_headings || hints.iter().any(|hint| hint.text.is_empty()) {
                let message = tr!("Each hint needs a text, under a line that starts with ##.");
                self.note(&file.name, message);
            }
        }
    }

    fn manifest(&mut self) {
        let (step, file) = (self.step, self.shown("step.json"));
        let catch = step.catch.iter().flat_map(|it| [("claim", &it.claim), ("lesson", &it.lesson)]);
        let texts = catch.map(|(field, it)| (field, it.trim().is_empty()));
        let lacks_offers = step.offers.is_empty() && step.question.is_none();
        let others = [("offers", lacks_offers), ("minutes", step.minutes == 0)];
        for (field, _) in texts.chain(others).filter(|(_, is_empty)| *is_empty) {
            self.note(&file, blank(field));
        }
    }

    fn needs(&mut self) {
        for Need { lesson, step } in &self.step.needs {
            let has_it = |lesson: &Lesson| lesson.steps.iter().any(|it| it.id == *step);
            let exists = match *lesson == self.lesson.name {
                true => has_it(self.lesson) && *step != self.step.id,
                false => Lesson::load(&Workspace::in_memory(), lesson).is_ok_and(|it| has_it(&it)),
            };
            if !exists {
                let message = tr!(
                    "\"needs\" names {lesson}/{step}, which is no other step of this lesson or of a shipped one.",
                    lesson,
                    step
                );
                self.note(&self.shown("step.json"), message);
            }
        }
    }

    pub(super) fn block(&mut self, file: &str, block: &Block) {
        let mut widths = block.text.lines().map(|row| row.chars().count());
        match block.kind.as_str() {
            "rhai" => {
                let sample = Source::new(file, &block.text);
                if let Err(problem) = script::parse(&sample) {
                    let message =
                        tr!("This sample does not parse. {problem}", problem = problem.message);
                    self.note_at(file, block.line + problem.line, problem.column, message);
                }
            }
            "board" if widths.next().is_none_or(|first| widths.any(|width| width != first)) => {
                let message = tr!("A board needs rows that are all equally long.");
                self.note_at(file, block.line, 1, message);
            }
            _ => {}
        }
    }
}

pub(super) fn blank(field: &str) -> String {
    tr!("\"{field}\" is empty. Fill it in.", field)
}
