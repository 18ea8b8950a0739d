//! What stands above the text: tabs, menus, and notices about saving.

use egui::containers::menu::MenuButton;
use egui::{
    Button, Frame, Margin, Rect, Response, RichText, Role, ScrollArea, Sense, Sides, Ui,
    WidgetInfo, vec2,
};

use super::history::HistoryDialog;
use super::{Editor, MenuItems, file_name};
use crate::tr;
use crate::ui::theme::palette;
use crate::ui::widgets::{
    Icon, Tone, banner_with, focus_ring, icon_button, quiet, scroll_up_to, section, wide_frame,
};
use crate::workspace::SaveState;

impl Editor {
    pub(super) fn header(&mut self, ui: &mut Ui, file_items: Option<MenuItems>) {
        let frame = Frame::NONE.fill(palette(ui).surface).inner_margin(Margin::symmetric(4, 0));
        frame.show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let editor = std::cell::RefCell::new(self);
            Sides::new().shrink_left().show(
                ui,
                |ui| editor.borrow_mut().tab_row(ui),
                |ui| editor.borrow_mut().menus(ui, file_items),
            );
        });
    }

    fn tab_row(&mut self, ui: &mut Ui) {
        let row = ScrollArea::horizontal().id_salt("tabs").auto_shrink([false, true]);
        row.show(ui, |ui| {
            for index in self.tabs.clone() {
                let file = &self.files[index];
                let has_problem = self.open_problems().iter().any(|it| it.file == file.path);
                let tab = tab(ui, &self.tab_name(index), index == self.current, has_problem);
                if index == self.current && std::mem::replace(&mut self.revealed, index) != index {
                    tab.scroll_to_me(None);
                }
                if tab.on_hover_text(&file.path).clicked() {
                    self.current = index;
                }
            }
        });
    }

    /// The file's name, and its folder too where another tab has the same name.
    fn tab_name(&self, index: usize) -> String {
        let path = self.files[index].path.as_str();
        let is_namesake = |other: &usize| {
            *other != index && file_name(&self.files[*other].path) == file_name(path)
        };
        match path.rsplit('/').nth(1).filter(|_| self.tabs.iter().any(is_namesake)) {
            Some(folder) => format!("{folder}/{}", file_name(path)),
            None => file_name(path).to_owned(),
        }
    }

    /// From right to left.
    fn menus(&mut self, ui: &mut Ui, file_items: Option<MenuItems>) {
        ui.spacing_mut().button_padding.x = 7.0;
        let menu =
            |text: String| MenuButton::from_button(Button::new(text).frame_when_inactive(false));
        menu(tr!("Edit")).ui(ui, |ui| self.menu(ui));
        if self.listed.len() > 1 || file_items.is_some() {
            menu(tr!("Files")).ui(ui, |ui| self.file_list(ui, file_items));
        }
    }

    fn file_list(&mut self, ui: &mut Ui, items: Option<MenuItems>) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = ui.ctx().content_rect().height() * 0.7;
        scroll_up_to(height).show(ui, |ui| {
            if let Some(items) = items {
                items(ui);
                ui.separator();
            }
            let mut last_folder = None;
            for index in self.listed.clone() {
                let path = self.files[index].path.clone();
                let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder).to_owned();
                if last_folder.replace(folder.clone()).as_ref() != Some(&folder) {
                    ui.add_space(6.0);
                    section(ui, folder);
                }
                if ui.selectable_label(index == self.current, file_name(&path)).clicked() {
                    self.select(&path);
                }
            }
        });
    }

    pub(super) fn notices(&mut self, ui: &mut Ui) {
        let Some(file) = self.file() else { return };
        let path = file.path.clone();
        match &file.content {
            Err(fixed) => {
                let note = RichText::new(&fixed.note).small().color(palette(ui).info);
                let frame =
                    Frame::NONE.fill(palette(ui).sunken).inner_margin(Margin::symmetric(10, 5));
                wide_frame(ui, frame, |ui| ui.label(note));
            }
            Ok(document) if matches!(document.state(), SaveState::Failed(_)) => {
                let text = tr!(
                    "This file is not saved. Its text stays while lifelab is open, and goes into a hand-in."
                );
                if notice(ui, Tone::Bad, text, |ui| ui.button(tr!("Copy the text")).clicked()) {
                    ui.ctx().copy_text(document.text().to_owned());
                }
            }
            Ok(document) => {
                if let Some(refusal) = document.refusal() {
                    notice(ui, Tone::Bad, refusal.to_string(), |_| {});
                }
            }
        }
        self.conflict_notice(ui, &path);
        self.undo_notice(ui, &path);
    }

    fn conflict_notice(&mut self, ui: &mut Ui, path: &str) {
        let Some(document) = self.file_mut().and_then(|file| file.document_mut()) else { return };
        let Some(theirs) = document.conflict().map(str::to_owned) else { return };
        let text = tr!(
            "Another window or editor changed this file while you were typing. Both versions are kept."
        );
        let [keep, take, compare] = notice(ui, Tone::Warning, text, |ui| {
            [tr!("Keep mine"), tr!("Use the other"), tr!("Compare")]
                .map(|it| ui.button(it).clicked())
        });
        if keep || take {
            document.dismiss_conflict();
        }
        if compare {
            self.history = Some(HistoryDialog::of(document));
        } else if take {
            self.replace(path, &theirs);
        }
    }

    fn undo_notice(&mut self, ui: &mut Ui, path: &str) {
        let Some((_, before)) = self.replaced.clone().filter(|(at, _)| *at == self.current) else {
            return;
        };
        let text = tr!("Your earlier text is kept in the history.");
        let (undo, dismiss) = notice(ui, Tone::Info, text, |ui| {
            (quiet(ui, tr!("Bring it back")), icon_button(ui, Icon::Close, tr!("Dismiss")))
        });
        if undo {
            self.replace(path, &before);
        }
        if undo || dismiss {
            self.replaced = None;
        }
    }
}

fn notice<R>(ui: &mut Ui, tone: Tone, text: String, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::NONE.fill(palette(ui).sunken).inner_margin(6);
    frame.show(ui, |ui| banner_with(ui, tone, text, buttons)).inner
}

fn tab(ui: &mut Ui, name: &str, is_current: bool, has_problem: bool) -> Response {
    let colours = palette(ui);
    let ink = match (has_problem, is_current) {
        (true, _) => colours.warning,
        (false, true) => colours.text,
        (false, false) => colours.weak,
    };
    let words = ui.painter().layout_no_wrap(name.to_owned(), egui::FontId::proportional(13.0), ink);
    let size = vec2(words.size().x + 18.0, ui.spacing().interact_size.y + 4.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_current, name));
    if is_current {
        ui.painter().rect_filled(rect, 0, colours.sunken);
        ui.painter().rect_filled(Rect::with_max_y(rect, rect.top() + 2.0), 0, colours.accent);
    } else if response.hovered() {
        ui.painter().rect_filled(rect, 0, colours.raised);
    }
    ui.painter().galley(rect.center() - words.size() / 2.0, words, ink);
    focus_ring(ui.painter(), &response, 2, colours.text);
    response
}
