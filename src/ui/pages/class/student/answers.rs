//! What a student has answered and asked in a lesson.

use std::sync::Arc;

use egui::Ui;

use super::Viewed;
use crate::classroom::HandIn;
use crate::lesson::{Journal, Step, StepProgress};
use crate::tr;
use crate::ui::assistant::show_entry;
use crate::ui::prose::Prose;
use crate::ui::theme::palette;
use crate::ui::widgets::{abridged, section, strong};

/// Of a step's questions to the assistant, the newest so many are shown.
const MAX_ENTRIES: usize = 10;

#[derive(Default)]
pub(super) struct Answers {
    /// The work and the lesson that the journal is from.
    source: (Arc<HandIn>, String),
    journal: Journal,
}

impl Answers {
    pub fn ui(&mut self, ui: &mut Ui, viewed: &Viewed) {
        let Viewed { work, lesson, .. } = viewed;
        if !Arc::ptr_eq(work, &self.source.0) || lesson.name != self.source.1 {
            self.journal = work.journal(&lesson.name).unwrap_or_default();
            self.source = (work.clone(), lesson.name.clone());
        }
        let (progress, mut is_empty) = (viewed.progress(), true);
        for step in &lesson.steps {
            let answers = answers(step, progress.of(step), work);
            let entries: Vec<_> = self.journal.of(step).rev().take(MAX_ENTRIES).collect();
            let hints = progress.of(step).hints;
            if answers.is_empty() && entries.is_empty() && hints == 0 {
                continue;
            }
            if !std::mem::take(&mut is_empty) {
                ui.separator();
            }
            ui.label(strong(step.heading()));
            if hints > 0 {
                ui.weak(tr!("Hints opened: {count}", count = hints));
            }
            for (question, answer) in answers {
                ui.add(Prose::new(question).colour(palette(ui).weak));
                ui.label(abridged(answer));
            }
            if !entries.is_empty() {
                section(ui, tr!("Questions to the assistant"));
            }
            entries.into_iter().for_each(|entry| show_entry(ui, entry, |_| {}));
        }
        if is_empty {
            ui.weak(tr!("There are no answers in this lesson yet."));
        }
    }
}

/// Each question with what was written or chosen.
fn answers<'a>(step: &'a Step, done: &'a StepProgress, work: &HandIn) -> Vec<(&'a str, &'a str)> {
    let mut answers: Vec<_> = done.answers(step).collect();
    if let Some((question, script)) = step.question.as_ref().zip(work.text(&step.file)) {
        let last = question.answers_in(&script).pop();
        let choice = question.numbered().find(|(number, _)| Some(*number) == last);
        answers.extend(choice.map(|(_, choice)| (question.text.as_str(), choice.text.as_str())));
    }
    answers
}
