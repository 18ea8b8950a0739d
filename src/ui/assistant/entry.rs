//! One entry of the journal.

use egui::Ui;

use crate::assistant::{AnswerPart, parts};
use crate::lesson::{Change, Decision, JournalEntry};
use crate::tr;
use crate::ui::editor::{code_block, show_diff};
use crate::ui::prose::Prose;
use crate::ui::theme::palette;
use crate::ui::widgets::{inner_card, section, strong};

/// A journal in a hand-in may hold anything, and a longer text would slow every frame down.
const MAX_SHOWN_LENGTH: usize = 24_000;
const MAX_EFFECTS: usize = 50;

/// `below` draws at the end of the entry's card.
pub fn show_entry<R>(ui: &mut Ui, entry: &JournalEntry, below: impl FnOnce(&mut Ui) -> R) -> R {
    inner_card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.label(strong(cut(&entry.question)));
        for part in parts(cut(&entry.answer)) {
            match part {
                AnswerPart::Words(words) => drop(ui.add(Prose::new(&words.replace("**", "")))),
                AnswerPart::Code(code) if entry.change.is_none() => code_block(ui, &code),
                AnswerPart::Code(_) => {}
            }
        }
        for remark in entry.remarks() {
            ui.add(Prose::new(cut(&remark)).colour(palette(ui).warning));
        }
        entry.change.iter().for_each(|change| show_change(ui, change));
        below(ui)
    })
}

fn show_change(ui: &mut Ui, change: &Change) {
    section(ui, tr!("Proposed change"));
    show_diff(ui, cut(&change.before), cut(&change.after));
    ui.label(change.score());
    for (is_mended, line) in change.effects().take(MAX_EFFECTS) {
        let colour = if is_mended { palette(ui).good } else { palette(ui).bad };
        ui.add(Prose::new(cut(&line)).colour(colour));
    }
    if change.decision != Decision::Open {
        ui.label(strong(cut(&change.outcome())));
    }
}

fn cut(text: &str) -> &str {
    text.split_at(text.floor_char_boundary(MAX_SHOWN_LENGTH)).0
}
