//! One entry of the journal.

use egui::{Label, Ui};

use crate::assistant::{AnswerPart, parts};
use crate::lesson::{Change, Decision, JournalEntry};
use crate::tr;
use crate::ui::editor::{code_block, show_diff};
use crate::ui::prose::Prose;
use crate::ui::theme::palette;
use crate::ui::widgets::{card_frame, section, strong};

/// A journal in a hand-in may hold anything, and a longer text would slow every frame down.
const MAX_SHOWN_LENGTH: usize = 24_000;
const MAX_EFFECTS: usize = 50;

/// `below` draws at the end of the entry's card.
pub fn show_entry<R>(ui: &mut Ui, entry: &JournalEntry, below: impl FnOnce(&mut Ui) -> R) -> R {
    let card = card_frame(ui).fill(palette(ui).background).inner_margin(10).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.add(Label::new(strong(cut(&entry.question))).wrap());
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
    });
    card.inner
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
        ui.add(Label::new(strong(cut(&change.outcome()))).wrap());
    }
}

fn cut(text: &str) -> &str {
    text.split_at(text.floor_char_boundary(MAX_SHOWN_LENGTH)).0
}
