//! The Rhai editor: a tab a file, saved as it is typed.

mod commands;
mod comments;
mod completion;
mod decorations;
mod diagnostics;
mod diff;
mod edits;
mod file;
mod find;
mod header;
mod highlight;
mod history;
mod hover;
mod input;
mod text;
mod text_view;
mod typing;

use std::time::Duration;

pub(super) use crate::workspace::path::file_name;
pub(super) use diff::{code_block, code_box, diff_line, is_near_change, show_diff};
use egui::{Context, Event, Frame, Panel, Ui};
pub use file::OpenFile;
pub(super) use highlight::colour_rhai;
pub(super) use typing::prepare_typing;

use self::comments::Comments;
use self::completion::Completion;
use self::diagnostics::Problems;
use self::find::Find;
use self::history::HistoryDialog;
use super::theme::palette;
use crate::base::Diagnostic;
use crate::workspace::{Document, SaveState};

/// Seconds of quiet after which typing counts as done.
const PAUSE: f64 = 0.5;

/// The same on a line that is plainly not finished.
const PAUSE_MID_LINE: f64 = 2.0;

/// The height that a problem's text leaves for its card's buttons and some lines of code.
const ROOM_FOR_CODE_AND_BUTTONS: f32 = 170.0;

/// The height of two lines of a problem's text, which it always gets.
const MIN_CARD_TEXT: f32 = 40.0;

#[derive(Default)]
pub struct Editor {
    /// Also those that are no longer listed: text that could not be saved must stay.
    files: Vec<OpenFile>,
    /// These, the tabs and the current file are places in `files`.
    listed: Vec<usize>,
    tabs: Vec<usize>,
    current: usize,
    /// The tab that was last scrolled into view.
    revealed: usize,
    revision: u64,
    last_key: Option<LastKey>,
    /// Keys that wait for the next frame.
    held_keys: Vec<Event>,
    problems: Problems,
    comments: Comments,
    completion: Completion,
    find: Option<Find>,
    history: Option<HistoryDialog>,
    /// The file that was just reset or restored, and its text before.
    replaced: Option<(usize, String)>,
    /// The line and column to put the cursor at in the next frame.
    destination: Option<(usize, usize)>,
    /// The file and line that are being stepped through.
    pointed: Option<(usize, usize)>,
}

type MenuItems<'a> = &'a mut dyn FnMut(&mut Ui);

struct LastKey {
    time: f64,
    line: usize,
}

/// How far the typing has come. Half a line should neither raise errors nor reach the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Typing,
    /// The typing has stopped, but the cursor is still on an unfinished line.
    MidLine,
    Resting,
}

impl Editor {
    /// Says which files there are. One that is open for editing already keeps its text and tab.
    pub fn set_files(&mut self, files: impl IntoIterator<Item = OpenFile>) {
        self.listed.clear();
        for file in files {
            let index = self.index_of(&file.path).unwrap_or(self.files.len());
            match self.files.get_mut(index) {
                Some(open) if open.document().is_some() => {}
                Some(open) => *open = file,
                None => self.files.push(file),
            }
            self.listed.push(index);
        }
        self.tabs.retain(|index| self.listed.contains(index));
        if !self.tabs.contains(&self.current) {
            self.current = self.tabs.first().copied().unwrap_or_default();
        }
    }

    /// Gives tabs to these files only, with the first in front.
    pub fn set_tabs<'a>(&mut self, paths: impl IntoIterator<Item = &'a str>) {
        self.tabs = paths.into_iter().filter_map(|path| self.listed_at(path)).collect();
        self.current = self.tabs.first().copied().unwrap_or_default();
    }

    /// Brings a file to the front. Gives `false` if the editor does not have it.
    pub(super) fn select(&mut self, path: &str) -> bool {
        let Some(index) = self.listed_at(path) else { return false };
        if !self.tabs.contains(&index) {
            self.tabs.push(index);
        }
        self.current = index;
        true
    }

    /// Gives a file a tab, if the editor has it, and leaves the one in front there.
    pub(super) fn add_tab(&mut self, path: &str) {
        let lacking = self.listed_at(path).filter(|index| !self.tabs.contains(index));
        self.tabs.extend(lacking);
    }

    pub fn text_of(&self, path: &str) -> Option<&str> {
        self.listed_at(path).map(|index| self.files[index].text())
    }

    pub(super) fn is_editable(&self, path: &str) -> bool {
        self.listed_at(path).is_some_and(|index| self.files[index].document().is_some())
    }

    /// The path of the file in front.
    pub(super) fn current(&self) -> Option<&str> {
        self.file().map(|file| file.path.as_str())
    }

    /// Puts the cursor at a line and column, both from 1. Gives `false` for an unknown file.
    pub fn jump_to(&mut self, path: &str, line: usize, column: usize) -> bool {
        let found = self.select(path);
        self.destination = found.then_some((line, column));
        found
    }

    /// Whether a jump waits for the editor to be shown.
    pub(super) fn has_destination(&self) -> bool {
        self.destination.is_some()
    }

    /// For a page that shows something else in the editor's place.
    pub(super) fn forget_destination(&mut self) {
        self.destination = None;
    }

    /// The line of this file that is being stepped through.
    pub(super) fn pointed_line(&self, path: &str) -> Option<usize> {
        self.pointed.filter(|(index, _)| self.index_of(path) == Some(*index)).map(|(_, line)| line)
    }

    /// Changes a file as typing does, for controls that write it. `now` is the app's time.
    pub(super) fn write(&mut self, path: &str, text: &str, now: f64) {
        if let Some(document) = self.index_of(path).and_then(|at| self.files[at].document_mut()) {
            document.edit(text, now);
            self.revision += 1;
        }
    }

    /// Shows and marks a line, without taking the focus.
    pub(super) fn point_at(&mut self, place: Option<(&str, usize)>) {
        let place = place.filter(|(path, _)| self.select(path));
        self.pointed = place.map(|(_, line)| (self.current, line));
        if let Some(((_, line), file)) = self.pointed.zip(self.file_mut()) {
            file.area.reveal(text::line_numbered(file.text(), line).start);
        }
    }

    /// Counts the changes to any file's text.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Path and text of each editable file, which may be newer than what is saved.
    pub fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        let documents = self.files.iter().filter_map(OpenFile::document);
        documents.map(|document| (document.path(), document.text()))
    }

    /// Puts another text in a file's place, in a way that the user can undo.
    pub fn replace(&mut self, path: &str, text: &str) {
        let Some(index) = self.index_of(path) else { return };
        let Some(document) = self.files[index].document_mut() else { return };
        let before = document.text().to_owned();
        // The app holds what it cannot save, and a failure shows in the document's state.
        if before != text && document.replace(text).is_ok() {
            self.replaced = Some((index, before));
            self.last_key = None;
            self.revision += 1;
        }
    }

    /// Takes in what other programs have written to these files.
    pub fn files_changed(&mut self, paths: &[String]) {
        let named = self.documents_mut().filter(|open| paths.iter().any(|p| p == open.path()));
        let refreshed: u64 = named.map(|document| u64::from(document.refresh())).sum();
        self.revision += refreshed;
    }

    /// What is wrong with the files as they are now.
    pub fn set_problems(&mut self, problems: Vec<Diagnostic>) {
        self.problems.set(problems, self.revision);
    }

    /// Saves what is due. Call it in every frame, also while the editor is hidden.
    pub fn tick(&mut self, ctx: &Context) -> Pace {
        let now = ctx.input(|input| input.time);
        let pace = self.pace(ctx, now);
        if pace != Pace::Typing {
            self.save();
        }
        for document in self.documents_mut() {
            if let Some(wait) = document.tick(now) {
                ctx.request_repaint_after(wait);
            }
        }
        pace
    }

    /// Saves at once what is waiting to be saved.
    pub fn save(&mut self) {
        for document in self.documents_mut().filter(|d| d.state() == SaveState::Unsaved) {
            // A failure shows in the document's state.
            document.save().ok();
        }
    }

    /// Fills the available space.
    pub fn ui(&mut self, ui: &mut Ui) {
        self.ui_with_file_items(ui, None);
    }

    /// The same, with more items at the top of the menu of files.
    pub fn ui_with_file_items(&mut self, ui: &mut Ui, items: Option<MenuItems>) {
        let revision = self.revision;
        let sunken = Frame::NONE.fill(palette(ui).sunken);
        // A card that has just shrunk leaves a gap for one frame, which a panel would close for good.
        ui.take_available_height();
        self.take_shortcuts(ui);
        let spacing = ui.spacing().item_spacing.y;
        self.header(ui, items);
        ui.add_space(-spacing);
        for bar in [Self::notices, Self::find_bar] {
            let top = ui.cursor().top();
            bar(self, ui);
            if ui.cursor().top() > top {
                ui.add_space(-spacing);
            }
        }
        if self.has_problems() {
            let room = ui.available_height();
            let height = (room - ROOM_FOR_CODE_AND_BUTTONS).min(room * 0.4).max(MIN_CARD_TEXT);
            let panel = Panel::bottom("problems").show_separator_line(false);
            panel.frame(sunken.inner_margin(6)).show(ui, |ui| self.problem_list(ui, height));
        }
        if self.place_comments() {
            let height = ui.available_height() * 0.25;
            let panel = Panel::bottom("comments").show_separator_line(false);
            panel.frame(sunken.inner_margin(6)).show(ui, |ui| self.comment_list(ui, height));
        }
        sunken.show(ui, |ui| self.sheet(ui));
        self.history_dialog(ui.ctx());
        if self.revision != revision {
            ui.ctx().request_repaint();
        }
    }

    fn pace(&mut self, ctx: &Context, now: f64) -> Pace {
        let focused = self.file().filter(|file| file.area.has_focus(ctx));
        let Some((file, key)) = focused.zip(self.last_key.as_ref()) else {
            self.last_key = None;
            return Pace::Resting;
        };
        let cursor = file.area.selection(ctx, file.text()).end;
        let mid_line = text::line_number(file.text(), cursor) == key.line
            && typing::is_unfinished(&file.text()[text::line_around(file.text(), cursor)]);
        let left = key.time + if mid_line { PAUSE_MID_LINE } else { PAUSE } - now;
        match Duration::try_from_secs_f64(left) {
            Ok(wait) => {
                ctx.request_repaint_after(wait);
                Pace::Typing
            }
            Err(_) if mid_line => Pace::MidLine,
            Err(_) => Pace::Resting,
        }
    }

    fn index_of(&self, path: &str) -> Option<usize> {
        self.files.iter().position(|file| file.path == path)
    }

    fn listed_at(&self, path: &str) -> Option<usize> {
        self.index_of(path).filter(|index| self.listed.contains(index))
    }

    fn file(&self) -> Option<&OpenFile> {
        self.files.get(self.current).filter(|_| !self.tabs.is_empty())
    }

    fn file_mut(&mut self) -> Option<&mut OpenFile> {
        self.files.get_mut(self.current).filter(|_| !self.tabs.is_empty())
    }

    fn documents_mut(&mut self) -> impl Iterator<Item = &mut Document> {
        self.files.iter_mut().filter_map(OpenFile::document_mut)
    }
}
