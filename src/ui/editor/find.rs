//! The bar that finds a text or a line.

use std::ops::Range;

use egui::{Frame, Key, TextEdit, Ui};

use super::Editor;
use crate::tr;
use crate::ui::widgets::{Icon, icon_button};

/// More could not be told apart, and would slow the window down.
const MAX_HITS: usize = 500;

pub struct Find {
    target: FindTarget,
    query: String,
    /// Counts on past the last hit, which wraps around.
    chosen: isize,
    is_new: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FindTarget {
    Text,
    Line,
}

impl Find {
    pub fn new(target: FindTarget, query: &str) -> Self {
        Self { target, query: query.to_owned(), chosen: 0, is_new: true }
    }

    /// Where the query stands, whatever the case of its letters, and which hit is the chosen one.
    pub fn hits(&self, text: &str) -> Vec<(Range<usize>, bool)> {
        if self.target == FindTarget::Line || self.query.is_empty() {
            return Vec::new();
        }
        let (text, query) = (text.to_ascii_lowercase(), self.query.to_ascii_lowercase());
        let starts: Vec<_> = text.match_indices(&query).map(|(at, _)| at).take(MAX_HITS).collect();
        let chosen = self.chosen.rem_euclid(starts.len().max(1) as isize) as usize;
        let hit = |(index, start): (usize, &usize)| (*start..start + query.len(), index == chosen);
        starts.iter().enumerate().map(hit).collect()
    }

    fn tally(&self, text: &str) -> String {
        let hits = self.hits(text);
        match hits.iter().position(|(_, is_chosen)| *is_chosen) {
            Some(index) => tr!("{number} of {count}", number = index + 1, count = hits.len()),
            None if self.query.is_empty() => String::new(),
            None => tr!("Not found"),
        }
    }
}

impl Editor {
    pub(super) fn find_bar(&mut self, ui: &mut Ui) {
        let Some(mut find) = self.find.take() else { return };
        let bar = Frame::NONE
            .inner_margin(6)
            .show(ui, |ui| ui.horizontal_wrapped(|ui| self.find_controls(ui, &mut find)).inner);
        if bar.inner {
            self.find = Some(find);
        } else if let Some(file) = self.file_mut() {
            file.area.focus();
        }
    }

    /// Gives whether the bar stays open.
    fn find_controls(&mut self, ui: &mut Ui, find: &mut Find) -> bool {
        let Some(file) = self.file_mut() else { return false };
        let text = file.text().to_owned();
        let name =
            if find.target == FindTarget::Text { tr!("Text to find") } else { tr!("Line number") };
        let field = TextEdit::singleline(&mut find.query).hint_text(&name).desired_width(140.0);
        let field = ui.add(field).accessible_name(name);
        let left_by = |key| field.lost_focus() && ui.input(|input| input.key_pressed(key));
        let (entered, escaped) = (left_by(Key::Enter), left_by(Key::Escape));
        let is_new = std::mem::take(&mut find.is_new);
        if entered || is_new {
            field.request_focus();
        }
        if find.target == FindTarget::Line {
            let asked = ui.button(tr!("Go")).clicked() || entered;
            if let Some(line) = find.query.trim().parse().ok().filter(|_| asked) {
                self.destination = Some((line, 0));
                ui.input_mut(|input| input.events.clear());
                return false;
            }
        } else {
            let backwards = ui.input(|input| input.modifiers.shift);
            let back = ui.button(tr!("Previous")).clicked() || (entered && backwards);
            let on = ui.button(tr!("Next")).clicked() || (entered && !backwards);
            find.chosen = if field.changed() { 0 } else { find.chosen };
            find.chosen += isize::from(on) - isize::from(back);
            let chosen = find.hits(&text).into_iter().find(|(_, is_chosen)| *is_chosen);
            if let Some((range, _)) = chosen.filter(|_| on || back || is_new || field.changed()) {
                file.area.select(ui.ctx(), &text, range);
            }
            ui.weak(find.tally(&text));
        }
        !(icon_button(ui, Icon::Close, tr!("Close the search")) || escaped)
    }
}
