//! Where the panes go: side by side on a laptop, behind tabs on a phone or a tablet.

use egui::{CentralPanel, Frame, Margin, Panel, ScrollArea, Ui};

use super::Workbench;
use super::guide::GuideTab;
use crate::lesson::Question;
use crate::service::game::Request;
use crate::tr;
use crate::ui::Shell;
use crate::ui::drawer::{Checks, Running};
use crate::ui::prose::Prose;
use crate::ui::theme::{is_narrow, palette};
use crate::ui::widgets::{Icon, IconButton, Tone, announce, banner_with_button};

/// Narrower windows have room for two panes only.
const THREE_COLUMNS: f32 = 1180.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pane {
    Task,
    Code,
    Checks,
    Game,
}

impl Workbench {
    pub(super) fn panes(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if let Some(warning) = self.student.warning.clone() {
            Panel::top("warning").frame(Frame::NONE.inner_margin(6)).show(ui, |ui| {
                if banner_with_button(ui, Tone::Warning, warning, tr!("Dismiss")) {
                    self.student.warning = None;
                }
            });
        }
        let width = ui.available_width();
        let shows_game = if is_narrow(ui.ctx()) {
            self.one_column(ui, shell)
        } else if width < THREE_COLUMNS {
            self.two_columns(ui, shell, width)
        } else {
            self.three_columns(ui, shell, width)
        };
        if !shows_game {
            self.game_pane.tick(ui.ctx());
        }
    }

    /// Like the two below, it gives whether the game is shown.
    fn three_columns(&mut self, ui: &mut Ui, shell: &mut Shell, width: f32) -> bool {
        column("guide", width, 0.265).show(ui, |ui| self.guide(ui, shell, false));
        column("code", width, 0.375).show(ui, |ui| self.code_and_checks(ui, shell, false));
        let is_catching = self.guide == GuideTab::Catch && self.catch.is_open(&self.student);
        CentralPanel::no_frame().show(ui, |ui| match is_catching {
            true => self.catch_pane(ui, shell),
            false => self.game_ui(ui, shell),
        });
        !is_catching
    }

    fn catch_pane(&mut self, ui: &mut Ui, shell: &Shell) {
        let scroll = ScrollArea::vertical().auto_shrink(false).content_margin(Margin::same(12));
        Frame::NONE.fill(palette(ui).surface).show(ui, |ui| {
            scroll.show(ui, |ui| self.catch.board(ui, &shell.service, &mut self.student));
        });
    }

    fn two_columns(&mut self, ui: &mut Ui, shell: &mut Shell, width: f32) -> bool {
        if self.pane != Pane::Game {
            self.pane = Pane::Task;
        }
        column("guide or game", width, 0.48).show(ui, |ui| {
            self.pane_tabs(ui, &[(Pane::Task, tr!("Step")), (Pane::Game, tr!("Game"))]);
            match self.pane {
                Pane::Game => self.game_ui(ui, shell),
                _ => self.guide(ui, shell, true),
            }
        });
        let is_game_away = self.pane != Pane::Game;
        CentralPanel::no_frame().show(ui, |ui| self.code_and_checks(ui, shell, is_game_away));
        self.pane == Pane::Game
    }

    fn one_column(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        if let Some(question) = self.student.step().question.clone() {
            return self.one_column_with(ui, shell, &question);
        }
        let panes = [
            (Pane::Task, tr!("Step")),
            (Pane::Code, tr!("Code")),
            (Pane::Checks, tr!("Checks")),
            (Pane::Game, tr!("Game")),
        ];
        self.pane_tabs(ui, &panes);
        if self.pane == Pane::Code {
            self.verdict(ui);
        }
        let pane = self.pane;
        CentralPanel::no_frame().show(ui, |ui| match pane {
            Pane::Task => self.guide(ui, shell, true),
            Pane::Code => self.code(ui),
            Pane::Checks => self.checks(ui, shell),
            Pane::Game => self.game_ui(ui, shell),
        });
        if self.pane == Pane::Checks && self.editor.has_destination() {
            self.pane = Pane::Code;
        }
        pane == Pane::Game
    }

    /// A question has no checks to look at.
    fn one_column_with(&mut self, ui: &mut Ui, shell: &mut Shell, question: &Question) -> bool {
        let panes =
            [(Pane::Task, tr!("Step")), (Pane::Code, tr!("Question")), (Pane::Game, tr!("Game"))];
        self.pane_tabs(ui, &panes);
        let pane = self.pane;
        CentralPanel::no_frame().show(ui, |ui| match pane {
            Pane::Task => self.guide(ui, shell, true),
            Pane::Code | Pane::Checks => self.question_pane(ui, shell, question, true),
            Pane::Game => self.game_ui(ui, shell),
        });
        pane == Pane::Game
    }

    fn pane_tabs(&mut self, ui: &mut Ui, panes: &[(Pane, String)]) {
        let frame = Frame::NONE.fill(palette(ui).surface).inner_margin(Margin::symmetric(8, 4));
        Panel::bottom("panes").frame(frame).show(ui, |ui| {
            ui.spacing_mut().button_padding.x = 2.0;
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.columns(panes.len(), |columns| {
                for (ui, (pane, label)) in columns.iter_mut().zip(panes) {
                    let tab = |ui: &mut Ui| ui.selectable_value(&mut self.pane, *pane, label);
                    ui.vertical_centered_justified(tab);
                }
            });
        });
    }

    /// How the checks stand, for a student who sees only the code.
    fn verdict(&mut self, ui: &mut Ui) {
        let Some(results) = self.session.pipeline().latest(&self.student.step().checks.name) else {
            return;
        };
        let failed = results.report.checks.iter().find(|check| check.failure.is_some());
        let button = match failed {
            None => IconButton::new(Icon::Tick, tr!("Step passed!")).primary(),
            Some(check) => IconButton::new(Icon::Cross, check.title()),
        };
        let frame = Frame::NONE.fill(palette(ui).surface).inner_margin(4);
        Panel::bottom("verdict").frame(frame).show(ui, |ui| {
            if ui.vertical_centered_justified(|ui| ui.add(button.with_text())).inner.clicked() {
                self.pane = Pane::Checks;
            }
        });
    }

    fn code(&mut self, ui: &mut Ui) {
        match self.puzzle() {
            Some(puzzle) => self.puzzle_pane(ui, puzzle),
            None => self.editor.ui(ui),
        }
    }

    /// Or the question that a step has in their place.
    fn code_and_checks(&mut self, ui: &mut Ui, shell: &mut Shell, is_game_away: bool) {
        if let Some(question) = self.student.step().question.clone() {
            return self.question_pane(ui, shell, &question, is_game_away);
        }
        let height = ui.available_height();
        let code = Panel::top("editor").frame(Frame::NONE).resizable(true);
        let code = code.default_size(height * 0.5).size_range(height * 0.25..=height * 0.85);
        code.show(ui, |ui| self.code(ui));
        CentralPanel::no_frame().show(ui, |ui| self.checks(ui, shell));
    }

    fn checks(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let misplaced = self.puzzle().and_then(|puzzle| self.mistake_in(&puzzle));
        let busy = self.fresh_results().is_none();
        let has_error = misplaced.is_some() || self.session.has_error(&self.student);
        let lesson = self.student.lesson.clone();
        let results =
            self.session.pipeline().latest(&self.student.step().checks.name).filter(|_| !has_error);
        let done = results.map(std::slice::from_ref).unwrap_or_default();
        let checks = Checks { done, busy: busy && !has_error, manifest: &lesson.mode.manifest };
        let running = Running::of(&self.game_pane.game);
        let mut action = None;
        let case = self.drawer.ui(ui, &mut self.editor, running, &checks, |ui| {
            if let Some((_, mistake)) = &misplaced {
                announce(&ui.add(Prose::new(mistake).colour(palette(ui).bad)));
            } else if has_error {
                ui.weak(tr!("The checks will run as soon as the mistake in your code is mended."));
            } else if results.is_some_and(|results| results.passed()) {
                action = super::passed::card(ui, &mut self.student, &self.needs);
            }
        });
        if let Some(action) = action {
            self.take_action(action, shell);
        }
        if let Some(case) = case {
            self.game_pane.game.send(Request::ShowCheck(case));
            // The results may be for an older text.
            self.session.outdate_game();
            if self.guide == GuideTab::Catch {
                self.guide = GuideTab::Task;
            }
            self.pane = Pane::Game;
        }
    }
}

/// A column whose width the student can drag, at first a share of the window's.
fn column(name: &str, window: f32, share: f32) -> Panel {
    // The name holds the window's width, so that the shares come back when that changes.
    let panel = Panel::left((name, window as u32)).frame(Frame::NONE);
    panel.default_size(window * share).size_range(260.0..=window * (share + 0.12))
}
