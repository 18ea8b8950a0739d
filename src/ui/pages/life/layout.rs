//! Where the panels go: beside the board in a wide window, and behind tabs in a narrow one.

use egui::{CentralPanel, Frame, Margin, Panel, ScrollArea, Ui};

use super::Sandbox;
use crate::automaton::{DIRECTIONS, Neighbourhood};
use crate::base::language;
use crate::pattern::EXTENSIONS;
use crate::tr;
use crate::ui::scripts::Running;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{self, Icon, IconButton, Tone};
use crate::ui::{Shell, top_bar};

const SIDE_WIDTH: f32 = 280.0;
/// In a narrower window, the scripts take the place of the side panel.
const ROOM_FOR_BOTH: f32 = 1300.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Board,
    Patterns,
    Rule,
    Edges,
    Scripts,
}

impl Sandbox {
    pub(super) fn layout(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let is_narrow = theme::is_narrow(ui.ctx());
        self.title_bar(ui, shell, is_narrow);
        if is_narrow { self.narrow(ui, shell) } else { self.wide(ui, shell) }
    }

    pub(super) fn show_script(&mut self, path: &str, line: usize) {
        self.scripts.jump_to(path, line);
        (self.shows_scripts, self.tab) = (true, Tab::Scripts);
    }

    fn title_bar(&mut self, ui: &mut Ui, shell: &mut Shell, is_narrow: bool) {
        let mode = language::translate(&self.rulebook.manifest.title);
        let title =
            if is_narrow { mode } else { format!("{mode}  ·  {}", self.board.rule().title()) };
        let with_text = ui.available_width() >= 1100.0;
        let mut wants_file = false;
        top_bar(ui, shell, &title, |ui| {
            if !is_narrow {
                let button =
                    IconButton::new(Icon::Code, tr!("Open the scripts")).with_text().framed();
                self.shows_scripts ^= ui.add(button.selected(self.shows_scripts)).clicked();
            }
            wants_file = self.file_buttons(ui, with_text);
        });
        if wants_file {
            shell.ask_for_file(&tr!("Patterns"), &EXTENSIONS);
        }
    }

    fn wide(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let width = ui.available_width();
        if self.shows_scripts {
            let panel = Panel::right("sandbox scripts")
                .frame(Frame::new().fill(palette(ui).surface))
                .resizable(true);
            let panel = panel.default_size(width * 0.42).size_range(340.0..=width * 0.55);
            panel.show(ui, |ui| self.scripts_panel(ui, shell));
        }
        let shows_side = !self.shows_scripts || width >= ROOM_FOR_BOTH;
        if shows_side {
            let panel = Panel::left("sandbox side")
                .frame(ground(ui, 10))
                .resizable(false)
                .exact_size(SIDE_WIDTH);
            panel.show(ui, |ui| {
                if self.editing.questioned.is_some() {
                    return self.why_panel(ui);
                }
                let choices = [
                    (Tab::Patterns, tr!("Patterns")),
                    (Tab::Rule, tr!("Rule")),
                    (Tab::Edges, tr!("Edges")),
                ];
                widgets::tabs(ui, &mut self.side_tab, &choices);
                self.panel(ui, shell, self.side_tab);
            });
        }
        CentralPanel::no_frame().show(ui, |ui| self.stage(ui, shell, !shows_side));
    }

    fn narrow(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let choices = [
            (Tab::Board, tr!("Board")),
            (Tab::Patterns, tr!("Patterns")),
            (Tab::Rule, tr!("Rule")),
            (Tab::Scripts, tr!("Scripts")),
        ];
        Panel::bottom("sandbox tabs")
            .frame(ground(ui, 4))
            .resizable(false)
            .show(ui, |ui| widgets::tabs(ui, &mut self.tab, &choices));
        match self.tab {
            Tab::Board => self.stage(ui, shell, true),
            Tab::Scripts => self.scripts_panel(ui, shell),
            tab => {
                _ = CentralPanel::no_frame()
                    .frame(ground(ui, 10))
                    .show(ui, |ui| self.panel(ui, shell, tab))
            }
        }
    }

    fn panel(&mut self, ui: &mut Ui, shell: &mut Shell, tab: Tab) {
        if tab == Tab::Patterns {
            return self.patterns_panel(ui, shell);
        }
        ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false).show(ui, |ui| {
            if tab == Tab::Rule {
                self.rule_panel(ui, shell);
            }
            // A phone has no room for a fifth tab.
            if tab == Tab::Edges || theme::is_narrow(ui.ctx()) {
                ui.add_space(6.0);
                self.space_panel(ui, shell);
            }
        });
    }

    /// The board with its tools and controls.
    fn stage(&mut self, ui: &mut Ui, shell: &mut Shell, holds_why: bool) {
        Panel::top("sandbox tools")
            .frame(ground(ui, 6))
            .resizable(false)
            .show(ui, |ui| self.toolbar(ui, shell));
        if holds_why && self.editing.questioned.is_some() {
            let panel = Panel::bottom("sandbox why").frame(ground(ui, 8)).resizable(false);
            panel.exact_size(ui.available_height() * 0.5).show(ui, |ui| self.why_panel(ui));
        } else {
            Panel::bottom("sandbox controls").frame(ground(ui, 8)).resizable(false).show(
                ui,
                |ui| {
                    self.caption(ui);
                    self.controls(ui, shell);
                },
            );
        }
        CentralPanel::no_frame().show(ui, |ui| {
            self.view(ui, shell);
            self.tool_options(ui, shell);
            Frame::new().inner_margin(8).show(ui, |ui| {
                self.too_large_notice(ui, shell);
                self.trouble_notice(ui);
            });
        });
    }

    /// Lies over the board, so that the board does not jump while the student types.
    fn trouble_notice(&mut self, ui: &mut Ui) {
        let Some(trouble) = &self.trouble else { return };
        if trouble.keeps_old_rule {
            widgets::banner(
                ui,
                Tone::Warning,
                tr!("The script has a mistake, so the last good rule is still running."),
                |_| {},
            );
        }
        // The editor beside the board shows the problem itself.
        let is_in_editor = self.shows_scripts
            && !theme::is_narrow(ui.ctx())
            && self.scripts.open_file() == trouble.problem.file;
        if !(is_in_editor && trouble.keeps_old_rule) && widgets::problem_card(ui, &trouble.problem)
        {
            self.show_script(&trouble.problem.file.clone(), trouble.problem.line);
        }
    }

    fn scripts_panel(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let in_front = self.scripts.open_file().to_owned();
        if self.wanted_script().as_ref() != Some(&in_front)
            && self.rulebook.script(&in_front).is_some()
        {
            let text =
                tr!("The board follows {rule}, not this script.", rule = self.board.rule().title());
            let banner = |ui: &mut Ui| {
                widgets::banner(ui, Tone::Info, text, |ui| {
                    ui.button(tr!("Run this script")).clicked()
                })
            };
            if Panel::top("other rule").frame(ground(ui, 6)).resizable(false).show(ui, banner).inner
            {
                self.use_script(&in_front);
            }
        }
        let problem = self.trouble.as_ref().map(|trouble| &trouble.problem);
        let game = self.scripts.ui(ui, Running { game: None, problem, printed: &self.printed });
        if let Some(Err(error)) = game.map(|game| self.open_board(&game.board)) {
            shell.toast(Tone::Bad, error.to_string());
        }
    }

    fn why_panel(&mut self, ui: &mut Ui) {
        let Some((x, y)) = self.editing.questioned else { return };
        let universe = self.board.universe();
        let around = DIRECTIONS.map(|(_, dx, dy)| universe.get(x + dx, y + dy));
        let neighbourhood = Neighbourhood { cell: universe.get(x, y), around };
        let state = self.looks.label(neighbourhood.cell);
        let title = |ui: &mut Ui| {
            ui.label(widgets::strong(tr!(
                "Cell {x}, {y} is \"{state}\"",
                x = x,
                y = y,
                state = state
            )))
        };
        let close = |ui: &mut Ui| widgets::icon_button(ui, Icon::Close, tr!("Close")).clicked();
        if egui::Sides::new().shrink_left().truncate().show(ui, title, close).1 {
            self.editing.let_go();
        }
        widgets::section(ui, tr!("In the next generation"));
        let explain =
            |ui: &mut Ui| self.why.ui(ui, self.board.rule().script(), neighbourhood, &self.looks);
        if let Some(place) = ScrollArea::vertical().auto_shrink(false).show(ui, explain).inner {
            self.show_script(&place.file, place.line);
        }
    }
}

fn ground(ui: &Ui, margin: i8) -> Frame {
    Frame::new().fill(palette(ui).surface).inner_margin(Margin::same(margin))
}
