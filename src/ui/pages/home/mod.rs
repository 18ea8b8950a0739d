//! The home screen: a card for each lesson and mode, and the saved games.

mod catalog;
mod mode_menu;
mod saved;

use egui::{Event, Frame, Panel, RichText, ScrollArea, Ui, vec2};

use super::cards::{self, Card, GAP, grid, mode_grid};
use crate::base::language;
use crate::remote::api::gallery::Maker;
use crate::ui::codes;
use crate::ui::file_actions::{FileActions, deleted_list};
use crate::ui::membership::join_button;
use crate::ui::widgets::{self, Icon, IconButton, Prompt, Tone};
use crate::ui::{Page, PickedFile, Route, Shell, theme, top_bar};
use crate::workspace::name::NameError;
use crate::{mode, pattern, tr, tr_later};
use catalog::Catalog;

pub struct Home {
    catalog: Catalog,
    actions: FileActions,
}

const MAX_WIDTH: f32 = 1240.0;

impl Home {
    pub fn new(shell: &Shell) -> Self {
        Self {
            catalog: Catalog::load(&shell.workspace),
            actions: FileActions::new(&shell.workspace),
        }
    }

    fn content(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let room = ui.available_width();
        if shell.syncer.is_none() && shell.can_join() {
            ui.add_space(GAP);
            let is_expected = shell.start.server.is_some();
            join_button(
                ui,
                shell,
                if is_expected { IconButton::primary } else { IconButton::framed },
            );
        }
        if let Some(class_error) = &self.catalog.class_error {
            ui.add_space(GAP);
            widgets::banner(ui, Tone::Warning, class_error);
        }
        if !self.catalog.lessons.is_empty() {
            title(ui, tr!("Learn"), tr!("Write a game of your own, step by step."));
            let count = self.catalog.lessons.len();
            let (columns, height) = match room {
                1150.0.. if count != 4 => (3, 168.0),
                1000.0.. => (2, 200.0),
                560.0.. => (1, 200.0),
                _ => (1, 290.0),
            };
            grid(ui, count, columns, height, |ui, index, size| {
                if self.catalog.lessons[index].ui(ui, size) {
                    shell.go(self.catalog.lessons[index].route.clone());
                }
            });
        }
        from_class(ui, shell);
        title(ui, tr!("Play"), tr!("Every game is a script that you can open and change."));
        if shell.class_client().is_some() {
            if widgets::framed_button(ui, Icon::Class, tr!("Play across the class")) {
                shell.go(Route::Lobby(None));
            }
            ui.add_space(6.0);
        }
        let count = self.catalog.modes.len() + usize::from(self.catalog.can_make_modes);
        mode_grid(ui, count, |ui, index, size| match self.catalog.modes.get(index) {
            Some(card) => {
                let place = egui::Rect::from_min_size(ui.cursor().min, size);
                if card.ui(ui, size) {
                    shell.go(card.route.clone());
                }
                if let Some(action) = mode_menu::ui(ui, card, place) {
                    self.actions.start(action);
                }
            }
            None if cards::new_mode(ui, size) => open_new_mode_dialog(shell),
            None => {}
        });
        if !self.catalog.saves.is_empty() {
            title(ui, tr!("Saved games"), String::new());
            saved::ui(ui, &self.catalog.saves, shell);
        }
        if !self.catalog.deleted.is_empty() {
            ui.add_space(GAP);
            let list = |ui: &mut Ui| deleted_list(ui, &self.catalog.deleted);
            if let Some(Some(action)) =
                ui.collapsing(tr!("Deleted modes and files"), list).body_returned
            {
                self.actions.start(action);
            }
        }
    }
}

impl Page for Home {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if !shell.changed.is_empty() || self.catalog.language != language::current() {
            self.catalog = Catalog::load(&shell.workspace);
        }
        let is_wide = !theme::is_narrow(ui.ctx());
        top_bar(ui, shell, "", |ui, shell| {
            let mut button =
                |icon, label| IconButton::new(icon, label).with_text_if(is_wide).clicked(ui);
            if button(Icon::Share, tr!("Open a code")) {
                codes::open_code_dialog(shell);
            }
            if button(Icon::Open, tr!("Open a file")) {
                let extensions = [&["json", "lifelab"][..], &pattern::EXTENSIONS].concat();
                shell.ask_for_file(&tr!("Patterns, saved games and hand-ins"), &extensions);
            }
            if button(Icon::Class, tr!("For teachers")) {
                shell.go(Route::Teacher);
            }
            // A narrower bar has no room for it, and "For teachers" has it too.
            if ui.ctx().content_rect().width() > 1000.0 {
                super::class::start_button(ui, shell, IconButton::framed);
            }
        });
        if self.actions.has_notice() {
            let panel = Panel::bottom("home notice").frame(Frame::NONE.inner_margin(8));
            if panel.show_separator_line(false).show(ui, |ui| self.actions.notice_ui(ui)).inner {
                self.actions.undo();
            }
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let side =
                ((ui.available_width() - MAX_WIDTH) / 2.0).max(if is_wide { 28.0 } else { 12.0 });
            let room = ui.available_rect_before_wrap().shrink2(vec2(side, 0.0));
            ui.scope_builder(egui::UiBuilder::new().max_rect(room), |ui| self.content(ui, shell));
            ui.add_space(24.0);
        });
        if self.actions.dialogs(ui.ctx()).is_some() {
            self.catalog = Catalog::load(&shell.workspace);
        }
        if !widgets::is_keyboard_taken(ui.ctx()) {
            open_pasted(ui, shell);
        }
    }
}

/// The ways to the gallery and to feedback, and the modes that the teacher shows.
fn from_class(ui: &mut Ui, shell: &mut Shell) {
    let exhibits = shell.gallery.as_ref().map(|gallery| gallery.exhibits.clone());
    let has_feedback = !shell.inbox.received().is_empty();
    if exhibits.is_none() && !has_feedback {
        return;
    }
    title(ui, tr!("From your class"), String::new());
    ui.horizontal_wrapped(|ui| {
        if let Some(exhibits) = &exhibits
            && widgets::framed_button(
                ui,
                Icon::Class,
                format!("{} ({})", tr!("Gallery"), exhibits.len()),
            )
        {
            shell.go(Route::Gallery(None));
        }
        if has_feedback
            && widgets::framed_button(ui, Icon::Comment, tr!("Feedback from my teacher"))
        {
            shell.go(Route::Feedback);
        }
    });
    let teachers =
        exhibits.iter().flat_map(|all| all.iter()).filter(|it| it.maker == Maker::Teacher);
    let cards: Vec<Card> = teachers.map(Card::of_exhibit).collect();
    ui.add_space(6.0);
    mode_grid(ui, cards.len(), |ui, index, size| {
        if cards[index].ui(ui, size) {
            shell.go(cards[index].route.clone());
        }
    });
}

fn open_new_mode_dialog(shell: &mut Shell) {
    let mut title = Prompt::default();
    shell.open_dialog(tr_later!("New mode"), move |ui, shell| {
        let label = ui.label(tr!("What is your game called?"));
        let entered = title.ui(ui, |ui, field| {
            ui.add(field.char_limit(60).hint_text(tr!("My game"))).labelled_by(label.id)
        });
        // Without a title, it is "My game".
        let is_free = |typed: &str| match mode::free_title(&shell.workspace, None, typed) {
            Ok(_) | Err(NameError::Empty) => Ok(()),
            Err(error) => Err(error),
        };
        if (widgets::primary(ui, tr!("Make it")) || entered)
            && title.accept(is_free(&title.text))
            && let Some(name) = shell.report(mode::create(&shell.workspace, &title.text))
        {
            shell.go(Route::Scripts(name));
        }
    });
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
