//! The dialog that shows a file's earlier versions and brings one back.

use egui::{Atom, Button, Context, RichText, ScrollArea, Ui, vec2};

use super::diff::{code_block, show_diff};
use super::{Editor, file_name};
use crate::tr;
use crate::ui::theme::{is_narrow, palette};
use crate::ui::widgets::{ago, primary_if, wide_modal};
use crate::workspace::{Document, Reason, Version};

pub struct HistoryDialog {
    path: String,
    now: String,
    /// The newest first, each with its text.
    versions: Vec<(Version, String)>,
    chosen: usize,
    shows_whole: bool,
}

impl HistoryDialog {
    /// Opens at a kept second version, else at the newest that differs from the file.
    pub fn of(document: &Document) -> Self {
        let history = document.history();
        let with_text = |version| history.text(&version).map(|text| (version, text));
        let versions: Vec<_> = history.versions().into_iter().filter_map(with_text).collect();
        let chosen = versions.iter().position(|(version, text)| match document.conflict() {
            Some(_) => version.reason == Reason::Conflict,
            None => text != document.text(),
        });
        let (path, now) = (document.path().to_owned(), document.text().to_owned());
        Self { path, now, versions, chosen: chosen.unwrap_or(0), shows_whole: false }
    }

    /// Gives the text to restore.
    fn ui(&mut self, ui: &mut Ui) -> Option<String> {
        if self.versions.is_empty() {
            ui.label(tr!("This file has no earlier versions yet. They are kept as you type."));
            return None;
        }
        let height = (ui.ctx().content_rect().height() - 200.0).clamp(120.0, 460.0);
        if is_narrow(ui.ctx()) {
            self.list(ui, 150.0);
            return self.chosen_version(ui, f32::INFINITY);
        }
        let both = ui.horizontal_top(|ui| {
            ui.allocate_ui(vec2(270.0, height), |ui| ui.vertical(|ui| self.list(ui, height)));
            ui.vertical(|ui| self.chosen_version(ui, height - 70.0)).inner
        });
        both.inner
    }

    fn list(&mut self, ui: &mut Ui, height: f32) {
        let scroll = ScrollArea::vertical().id_salt("versions").max_height(height);
        scroll.auto_shrink(false).show(ui, |ui| {
            for (index, (version, _)) in self.versions.iter().enumerate() {
                let text = format!("{}\n{}", ago(version.age()), version.reason.label());
                let mark = if version.passed { tr!("✔ passed") } else { String::new() };
                let mark = RichText::new(mark).color(palette(ui).good);
                let button = Button::selectable(index == self.chosen, (text, Atom::grow(), mark));
                if ui.add(button.min_size(vec2(ui.available_width(), 0.0))).clicked() {
                    self.chosen = index;
                }
            }
        });
    }

    fn chosen_version(&mut self, ui: &mut Ui, height: f32) -> Option<String> {
        let (_, text) = self.versions.get(self.chosen)?;
        let differs = *text != self.now;
        let row = ui.horizontal_wrapped(|ui| {
            let restore = primary_if(ui, differs, tr!("Restore this version"));
            ui.checkbox(&mut self.shows_whole, tr!("Show the whole file"));
            restore
        });
        if !differs {
            ui.weak(tr!("This is what the file says now."));
        } else if !self.shows_whole {
            ui.weak(tr!("Restoring takes away the lines with a minus and adds those with a plus."));
        }
        ScrollArea::vertical().id_salt("version").max_height(height).show(ui, |ui| {
            match differs && !self.shows_whole {
                true => show_diff(ui, &self.now, text),
                false => code_block(ui, text),
            }
        });
        row.inner.then(|| text.clone())
    }
}

impl Editor {
    /// Of the file in front.
    pub(crate) fn open_history(&mut self) {
        self.save();
        self.history = self.file().and_then(|file| file.document()).map(HistoryDialog::of);
    }

    pub(super) fn history_dialog(&mut self, ctx: &Context) {
        let Some(mut dialog) = self.history.take() else { return };
        let title = tr!("History of {file}", file = file_name(&dialog.path));
        let mut restored = None;
        let stays_open = wide_modal(ctx, &title, |ui| restored = dialog.ui(ui));
        match restored {
            Some(text) => self.replace(&dialog.path, &text),
            None => self.history = stays_open.then_some(dialog),
        }
    }
}
