//! The mode's scripts, beside the game or in its place.

use egui::{CentralPanel, Frame, Panel, Ui};

use super::Play;
use crate::mode::Mode;
use crate::service::game::Request;
use crate::tr;
use crate::ui::game::PaneResponse;
use crate::ui::scripts::{Running, ScriptsPane};
use crate::ui::{Shell, theme, widgets};

impl Play {
    /// Opens the scripts. A game that was saved with other scripts changes over to these.
    pub fn show_scripts(&mut self, shell: &Shell) -> &mut ScriptsPane {
        if self.scripts.is_none() {
            self.reload(shell);
        }
        self.shows_scripts = true;
        shell.context().request_repaint();
        self.scripts.get_or_insert_with(|| ScriptsPane::new(shell, &self.name))
    }

    /// Once there is an editor, it decides when an edit is ready for the game.
    pub(super) fn follow_edits(&mut self, shell: &Shell) {
        let is_edited = match &mut self.scripts {
            Some(scripts) => scripts.tick(shell),
            None => shell.changed.iter().any(|path| ScriptsPane::concerns(&self.name, path)),
        };
        if is_edited {
            self.reload(shell);
        }
    }

    fn reload(&mut self, shell: &Shell) {
        if !self.pane.game.frame().is_some_and(|frame| frame.is_watching) {
            self.pane.game.reload(Mode::load(&shell.workspace, &self.name));
        }
    }

    /// The game and the scripts. A narrow window has a tab for each, and the game waits in its own.
    pub(super) fn panes(&mut self, ui: &mut Ui, shell: &mut Shell) -> PaneResponse {
        if !theme::is_narrow(ui.ctx()) {
            if self.shows_scripts {
                let width = ui.available_width();
                let side = Panel::right("scripts").frame(Frame::NONE);
                let side = side.default_size(width * 0.44).size_range(340.0..=width - 360.0);
                side.show(ui, |ui| self.scripts_ui(ui));
            }
            return CentralPanel::no_frame().show(ui, |ui| self.game_ui(ui, shell)).inner;
        }
        if self.scripts.is_some() {
            let tabs = [(false, tr!("Game")), (true, tr!("Scripts"))];
            Frame::new()
                .inner_margin(4)
                .show(ui, |ui| widgets::tabs(ui, &mut self.shows_scripts, &tabs));
        }
        if !self.shows_scripts {
            return self.game_ui(ui, shell);
        }
        self.scripts_ui(ui);
        PaneResponse::default()
    }

    fn scripts_ui(&mut self, ui: &mut Ui) {
        let Some(scripts) = &mut self.scripts else { return };
        if let Some(case) = scripts.ui(ui, Running::of(&self.pane.game)) {
            self.pane.game.send(Request::ShowCheck(case));
            self.shows_scripts = !theme::is_narrow(ui.ctx());
        }
    }
}
