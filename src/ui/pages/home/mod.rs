//! The home screen: a card for each lesson and mode, and the saved games.

mod cards;
mod catalog;
mod saved;

use egui::{Event, Frame, Key, Margin, RichText, ScrollArea, TextEdit, Ui, Vec2, vec2};

use crate::base::language;
use crate::ui::codes::{self, CodeDialog};
use crate::ui::widgets::{self, Icon, IconButton, Tone};
use crate::ui::{Page, PickedFile, Route, Shell, theme, top_bar};
use crate::{mode, pattern, tr};
use catalog::Shelf;
use saved::SavedGames;

pub struct Home {
    shelf: Shelf,
    saved: SavedGames,
    code_dialog: Option<CodeDialog>,
    /// The title of the new mode, while its dialog is open.
    new_title: Option<String>,
}

const MAX_WIDTH: f32 = 1240.0;
const GAP: f32 = 16.0;

impl Home {
    pub fn new(shell: &Shell) -> Self {
        let shelf = Shelf::load(&shell.workspace);
        Self { shelf, saved: SavedGames::default(), code_dialog: None, new_title: None }
    }

    fn content(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let room = ui.available_width();
        if let Some(trouble) = &self.shelf.trouble {
            ui.add_space(GAP);
            widgets::banner(ui, Tone::Warning, trouble, |_| {});
        }
        if !self.shelf.lessons.is_empty() {
            title(ui, tr!("Learn"), tr!("Write a game of your own, step by step."));
            let count = self.shelf.lessons.len();
            let columns = if room >= 1000.0 && count > 1 { 2 } else { 1 };
            let height = if room < 560.0 { 290.0 } else { 200.0 };
            grid(ui, count, columns, height, |ui, index, size| {
                if self.shelf.lessons[index].ui(ui, size) {
                    shell.go(self.shelf.lessons[index].route.clone());
                }
            });
        }
        title(ui, tr!("Play"), tr!("Every game is a script that you can open and change."));
        let columns = if room < 460.0 { 1 } else { ((room + GAP) / (190.0 + GAP)) as usize };
        let height = if columns == 1 { 124.0_f32.min(room / 2.3) } else { 246.0 };
        grid(
            ui,
            self.shelf.modes.len() + usize::from(self.shelf.can_make_modes),
            columns,
            height,
            |ui, index, size| match self.shelf.modes.get(index) {
                Some(card) if card.ui(ui, size) => shell.go(card.route.clone()),
                None if cards::new_mode(ui, size) => self.new_title = Some(String::new()),
                _ => {}
            },
        );
        if !self.shelf.saves.is_empty() {
            title(ui, tr!("Saved games"), String::new());
            self.saved.ui(ui, &self.shelf.saves, shell);
        }
    }

    fn new_mode_dialog(&mut self, shell: &mut Shell) {
        let Some(title) = &mut self.new_title else { return };
        let (makes, closed) = widgets::modal(shell.context(), &tr!("New mode"), |ui| {
            let label = ui.label(tr!("What is your game called?"));
            let field = TextEdit::singleline(title).char_limit(60).hint_text(tr!("My game"));
            let field = ui.add(field.desired_width(f32::INFINITY)).labelled_by(label.id);
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.memory(egui::Memory::focused).is_none() && !field.lost_focus() {
                field.request_focus();
            }
            widgets::primary(ui, tr!("Make it")).clicked() || entered
        });
        match makes.then(|| mode::create(&shell.workspace, title)) {
            Some(Ok(name)) => shell.go(Route::Scripts(name)),
            Some(Err(error)) => shell.toast(Tone::Bad, error.to_string()),
            None => {}
        }
        if closed {
            self.new_title = None;
        }
    }
}

impl Page for Home {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if !shell.changed.is_empty() || self.shelf.language != language::current() {
            self.shelf = Shelf::load(&shell.workspace);
        }
        let is_wide = !theme::is_narrow(ui.ctx());
        let (mut opens_file, mut teaches) = (false, false);
        top_bar(ui, shell, "", |ui| {
            let mut button =
                |icon, label| ui.add(IconButton::new(icon, label).with_text_if(is_wide)).clicked();
            if button(Icon::Share, tr!("Open a code")) {
                self.code_dialog = Some(CodeDialog::default());
            }
            opens_file = button(Icon::Open, tr!("Open a file"));
            teaches = button(Icon::Class, tr!("For teachers"));
        });
        if teaches {
            shell.go(Route::Teacher);
        }
        if opens_file {
            let extensions = [&["json", "lifelab"][..], &pattern::EXTENSIONS].concat();
            shell.ask_for_file(&tr!("Patterns, saved games and hand-ins"), &extensions);
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let side =
                ((ui.available_width() - MAX_WIDTH) / 2.0).max(if is_wide { 28.0 } else { 12.0 });
            ui.horizontal_top(|ui| {
                let width = (ui.available_width() - 2.0 * side).max(100.0);
                ui.add_space(side);
                ui.vertical(|ui| {
                    ui.set_width(width);
                    let margin = Margin { bottom: 24, ..Margin::ZERO };
                    Frame::new().inner_margin(margin).show(ui, |ui| self.content(ui, shell));
                });
            });
        });
        widgets::keep_open(&mut self.code_dialog, |dialog| dialog.stays_open(shell));
        self.new_mode_dialog(shell);
        if self.code_dialog.is_none() && self.new_title.is_none() {
            open_pasted(ui, shell);
        }
    }
}

/// A code, a link or a pattern opens when it is pasted.
fn open_pasted(ui: &Ui, shell: &mut Shell) {
    for event in ui.input(|input| input.events.clone()) {
        if let Event::Paste(text) = event {
            shell.go(codes::route_of(&text)
                .unwrap_or_else(|_| Route::Pattern(PickedFile::new("", text))));
        }
    }
}

fn title(ui: &mut Ui, title: String, line: String) {
    ui.add_space(20.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 12.0;
        ui.label(RichText::new(title).font(theme::bold(24.0)));
        if !line.is_empty() && ui.max_rect().width() > 560.0 {
            ui.weak(line);
        }
    });
    ui.add_space(4.0);
}

fn grid(
    ui: &mut Ui,
    count: usize,
    columns: usize,
    height: f32,
    mut card: impl FnMut(&mut Ui, usize, Vec2),
) {
    let width = ((ui.available_width() + GAP) / columns as f32 - GAP).floor();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, if columns == 1 { 10.0 } else { GAP });
        for first in (0..count).step_by(columns) {
            let row = first..count.min(first + columns);
            ui.horizontal_top(|ui| row.for_each(|index| card(ui, index, vec2(width, height))));
        }
    });
}
