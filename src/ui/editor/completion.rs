//! Offers names for the word that is being typed.

use std::ops::Range;

use egui::{Button, Context, Frame, Key, Modifiers, Order, Rect, RichText, Sense, Ui, vec2};

use super::Editor;
use super::hover::{HelpEntry, receiver_in};
use super::input::DrawnText;
use super::text::{is_word_letter, last_word};
use crate::analysis::tokens::{Kind, tokenise};
use crate::tr;

const ROWS: usize = 6;
const WIDTH: f32 = 340.0;

#[derive(Default)]
pub struct Completion {
    offers: Vec<HelpEntry>,
    /// The begun word, in bytes.
    word: Range<usize>,
    chosen: usize,
    /// Enter takes an offer only after an arrow key, so that it still ends a line.
    browsed: bool,
    /// Ctrl+Space was pressed.
    asked: bool,
    /// Where the list was in the last frame.
    place: Option<Rect>,
}

impl Completion {
    pub fn ask(&mut self) {
        self.asked = true;
    }

    fn find(&mut self, text: &str, cursor: usize, editor: &Editor) {
        let begun = last_word(&text[..cursor]);
        let word = cursor - begun.len()..cursor;
        let asked = std::mem::take(self).asked;
        let receiver = receiver_in(&text[..word.start]);
        let tokens = tokenise(text);
        let in_prose = tokens.iter().any(|token| {
            matches!(token.kind, Kind::Comment | Kind::Text | Kind::Number)
                && (token.start + 1..=token.end()).contains(&cursor)
        });
        let too_early = receiver.is_none() && begun.chars().count() < 2;
        if !asked && (in_prose || too_early || text[cursor..].starts_with(is_word_letter)) {
            return;
        }
        let used = tokens.iter().filter(|token| {
            token.kind == Kind::Name
                && token.start != word.start
                && receiver_in(&text[..token.start]) == receiver
        });
        let mut known = editor.topics(receiver);
        known.extend(used.map(|token| HelpEntry::bare(token.text)));
        if !asked && known.iter().any(|topic| topic.name == begun) {
            return;
        }
        known.retain(|topic| topic.name.starts_with(begun));
        known.sort_by(|a, b| a.name.cmp(&b.name));
        known.dedup_by(|a, b| a.name == b.name);
        (self.offers, self.word) = (known, word);
    }

    /// Gives the offer that was clicked.
    fn list(&self, ui: &mut Ui) -> Option<usize> {
        ui.set_width(WIDTH.min(ui.ctx().content_rect().width() - 40.0));
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().button_padding.y = 2.0;
        let first = self.chosen.saturating_sub(ROWS - 1);
        let mut clicked = None;
        for (index, offer) in self.offers.iter().enumerate().skip(first).take(ROWS) {
            let text = RichText::new(&offer.signature).monospace();
            let button = Button::selectable(index == self.chosen, (text, egui::Atom::grow()));
            let button = button.truncate().sense(Sense::CLICK);
            if ui.add(button.min_size(vec2(ui.available_width(), 0.0))).clicked() {
                clicked = Some(index);
            }
        }
        ui.separator();
        if let Some(offer) = self.offers.get(self.chosen) {
            offer.show_doc(ui);
        }
        ui.label(RichText::new(tr!("Tab takes it, Esc closes the list.")).small().weak());
        clicked
    }
}

impl Editor {
    /// While the list is open, it takes its keys before the text can.
    pub(super) fn completion_keys(&mut self, ui: &Ui) {
        let count = self.completion.offers.len();
        if count == 0 {
            return;
        }
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        for (key, steps) in [(Key::ArrowDown, 1), (Key::ArrowUp, count - 1)] {
            if pressed(key) {
                self.completion.chosen = (self.completion.chosen + steps) % count;
                self.completion.browsed = true;
            }
        }
        if pressed(Key::Tab) || (self.completion.browsed && pressed(Key::Enter)) {
            self.accept(ui.ctx(), self.completion.chosen);
        } else if pressed(Key::Escape) {
            self.completion = Completion::default();
        }
    }

    pub(super) fn complete(&mut self, ui: &Ui, drawn: &DrawnText, typed: bool) {
        let cursor = self.cursor(ui, drawn);
        let pointer = ui.input(|input| input.pointer.interact_pos());
        let pointed_at = self.completion.place.zip(pointer).is_some_and(|(at, p)| at.contains(p));
        match cursor {
            Some(cursor) if typed || self.completion.asked => {
                let mut completion = std::mem::take(&mut self.completion);
                completion.find(drawn.galley.text(), cursor, self);
                self.completion = completion;
            }
            Some(cursor) if cursor == self.completion.word.end => {}
            // Pressing on the list takes the focus from the text.
            None if pointed_at => {}
            _ => self.completion = Completion::default(),
        }
        if self.completion.offers.is_empty() {
            return;
        }
        let corner = drawn.place_of(self.completion.word.start).left_bottom() + vec2(-14.0, 3.0);
        let list = egui::Area::new(drawn.response.id.with("completion"))
            .order(Order::Foreground)
            .fixed_pos(corner)
            .fade_in(false)
            .show(ui.ctx(), |ui| Frame::popup(ui.style()).show(ui, |ui| self.completion.list(ui)));
        self.completion.place = Some(list.response.rect);
        if let Some(index) = list.inner.inner {
            self.accept(ui.ctx(), index);
        }
    }

    fn accept(&mut self, ctx: &Context, index: usize) {
        let Completion { offers, word, .. } = std::mem::take(&mut self.completion);
        let Some((offer, file)) = offers.get(index).zip(self.file_mut()) else { return };
        file.area.focus();
        let changed = file.change(ctx, |draft| {
            // Another program may have changed the file under the list.
            let Some(rest) = draft.text.get(word.clone()).and(draft.text.get(word.end..)) else {
                return;
            };
            let is_call = offer.signature.contains(&format!("{}(", offer.name));
            if !is_call || rest.starts_with('(') {
                return draft.replace(word, &offer.name);
            }
            draft.replace(word, &format!("{}()", offer.name));
            let cursor = draft.selection.end - usize::from(!offer.signature.contains("()"));
            draft.selection = cursor..cursor;
        });
        if changed {
            self.note_typing(ctx);
        }
    }
}
