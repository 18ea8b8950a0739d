//! The student's game, with a notice for a file of theirs that it runs without.

use egui::{Frame, Panel, Ui};

use super::{Pane, Workbench};
use crate::lesson::StepKind;
use crate::tr;
use crate::ui::Shell;
use crate::ui::theme::is_narrow;
use crate::ui::widgets::{SourceLine, Tone, banner_with, problem_card};

impl Workbench {
    pub(super) fn game_ui(&mut self, ui: &mut Ui, shell: &Shell) {
        if self.awaits_prediction() {
            let text = tr!("Choose your prediction first. Then you see what happens.");
            ui.centered_and_justified(|ui| ui.weak(text));
            return;
        }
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
        let Some(place) = jump.or(asked) else { return };
        // A step without typing has no editor in which another step's file could open.
        let owner = self.student.lesson.steps.iter().position(|step| step.file == place.file);
        if let Some(owner) = owner.filter(|_| self.student.step().kind != StepKind::Code) {
            self.go_to(owner);
        }
        if self.editor.jump_to(&place.file, place.line, 0) && is_narrow(ui.ctx()) {
            self.pane = Pane::Code;
        }
    }
}
