//! No text or hint is missing, and every code sample parses, in every language.

use super::StepVerifier;
use crate::base::Source;
use crate::lesson::print::markdown::{Block, blocks};
use crate::lesson::step::hints_in;
use crate::script;
use crate::tr;

const HINTS: usize = 3;

impl StepVerifier<'_> {
    pub(super) fn texts(&mut self) {
        self.manifest();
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
            if hints.len() != HINTS || hints.iter().any(|hint| hint.text.is_empty()) {
                let message =
                    tr!("A step needs three hints, each under a line that starts with ##.");
                self.note(&file.name, message);
            }
        }
    }

    fn manifest(&mut self) {
        let (step, file) = (self.step, self.shown("step.json"));
        let texts =
            [("title", &step.title), ("predict", &step.predict), ("reflect", &step.reflect)];
        let catch = step.catch.iter().flat_map(|it| [("claim", &it.claim), ("lesson", &it.lesson)]);
        let texts = texts.into_iter().chain(catch).map(|(field, it)| (field, it.trim().is_empty()));
        let others = [("offers", step.offers.is_empty()), ("minutes", step.minutes == 0)];
        for (field, _) in texts.chain(others).filter(|(_, is_empty)| *is_empty) {
            self.note(&file, blank(field));
        }
    }

    fn block(&mut self, file: &str, block: &Block) {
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
