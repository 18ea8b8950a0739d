//! The student's game, with a notice for a file of theirs that it runs without.

use egui::{Frame, Panel, Ui};

use super::{Pane, Workbench};
use crate::tr;
use crate::ui::Shell;
use crate::ui::theme::is_narrow;
use crate::ui::widgets::{SourceLine, Tone, banner_with, problem_card};

impl Workbench {
    pub(super) fn game_ui(&mut self, ui: &mut Ui, shell: &Shell) {
        let (in_front, mut asked) = (self.editor.current(), None);
        // Of several broken files, the one that the editor does not show already.
        let stand_ins = self.session.stand_ins().iter();
        if let Some(stand_in) = stand_ins.min_by_key(|it| Some(&*it.file) == in_front) {
            let panel = Panel::bottom("stand-in").frame(Frame::NONE.inner_margin(6));
            panel.show_separator_line(false).show(ui, |ui| {
                let show = |ui: &mut Ui| ui.link(tr!("Show the problem")).clicked();
                if banner_with(ui, Tone::Warning, &stand_in.notice, show) {
                    asked = Some(SourceLine::of(&stand_in.problem));
                }
            });
        }
        let game = &self.game_pane.game;
        let jump = match game.refusal().filter(|_| game.frame().is_none()) {
            Some(problem) => problem_card(ui, problem),
            None => self.game_pane.ui(ui, shell).jump,
        };
        if let Some(place) = jump.or(asked)
            && self.editor.jump_to(&place.file, place.line, 0)
            && is_narrow(ui.ctx())
        {
            self.pane = Pane::Code;
        }
    }
}
