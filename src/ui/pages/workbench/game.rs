//! The student's game, with a notice for a file of theirs that it runs without.

use egui::{Frame, Panel, Ui};

use super::Workbench;
use crate::base::Diagnostic;
use crate::tr;
use crate::ui::Shell;
use crate::ui::game::Place;
use crate::ui::widgets::{Tone, banner, problem_card};

impl Workbench {
    /// Gives a line that the student wants to see.
    pub(super) fn game_ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Place> {
        let place_of =
            |problem: &Diagnostic| Place { file: problem.file.clone(), line: problem.line };
        let (in_front, mut asked) = (self.editor.current(), None);
        // Of several broken files, the one that the editor does not show already.
        let stand_ins = self.session.stand_ins().iter();
        if let Some(stand_in) = stand_ins.min_by_key(|it| Some(&*it.file) == in_front) {
            let panel = Panel::bottom("stand-in").frame(Frame::NONE.inner_margin(6));
            panel.resizable(false).show_separator_line(false).show(ui, |ui| {
                let show = |ui: &mut Ui| ui.link(tr!("Show the problem")).clicked();
                if banner(ui, Tone::Warning, &stand_in.notice, show) {
                    asked = Some(place_of(&stand_in.problem));
                }
            });
        }
        let game = &self.game_pane.game;
        match game.refusal().filter(|_| game.frame().is_none()) {
            Some(problem) => problem_card(ui, problem).then(|| place_of(problem)).or(asked),
            None => self.game_pane.ui(ui, shell).jump.or(asked),
        }
    }
}
