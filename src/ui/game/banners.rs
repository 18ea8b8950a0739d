//! The banners over a game: why it is paused, and which code it runs.

use egui::{Frame, Margin, ScrollArea, Ui};

use super::{GamePane, Place};
use crate::base::Diagnostic;
use crate::tr;
use crate::ui::Shell;
use crate::ui::widgets::{self, Tone};

impl GamePane {
    /// Gives the line that the user wants to see.
    pub(super) fn notices(&mut self, ui: &mut Ui, shell: &Shell) -> Option<Place> {
        let is_calm = self.session.problem().is_none() && self.refused.is_none();
        let lacks_memory = self.lacks_memory && self.newer_mode.is_some() && self.session.is_live();
        if is_calm && !self.session.needs_restart() && self.before_check.is_none() && !lacks_memory
        {
            return None;
        }
        let (room, mut jump) = (ui.available_size(), None);
        let side = if room.x < 700.0 { 4 } else { 12 };
        let scroll = ScrollArea::vertical().id_salt("notices").max_height(room.y * 0.45);
        let frame = Frame::new().inner_margin(Margin { bottom: 0, ..Margin::same(side) });
        frame.show(ui, |ui| {
            scroll.show(ui, |ui| {
                if self.before_check.is_some() {
                    self.check_notice(ui);
                }
                if !is_calm {
                    jump = self.problem(ui, shell, room.y > 520.0);
                } else if self.session.needs_restart() {
                    self.restart_offer(ui, shell);
                } else if lacks_memory {
                    self.newer_scripts_offer(ui);
                }
            })
        });
        jump
    }

    fn problem(&mut self, ui: &mut Ui, shell: &Shell, is_roomy: bool) -> Option<Place> {
        let problem = self.refused.as_ref().or(self.session.problem())?.clone();
        let (tone, headline) = match self.refused {
            Some(_) => {
                (Tone::Warning, tr!("Your change has a mistake. The last good code keeps running."))
            }
            None => (Tone::Bad, tr!("The game is paused, because a script has an error.")),
        };
        let text = if is_roomy { headline } else { format!("{headline} {}", problem.message) };
        let mut jumps = widgets::banner(ui, tone, text, |ui| {
            let jumps = !is_roomy && widgets::place_link(ui, &problem.file, problem.line);
            if self.refused.is_none() {
                self.ways_out(ui, shell);
            }
            jumps
        });
        jumps |= is_roomy && widgets::problem_card(ui, &problem);
        let Diagnostic { file, line, .. } = problem;
        jumps.then_some(Place { file, line })
    }

    fn ways_out(&mut self, ui: &mut Ui, shell: &Shell) {
        if ui.button(tr!("Go on")).clicked() {
            self.session.resume();
        }
        if ui.available_size_before_wrap().x > 200.0 && ui.button(tr!("Start again")).clicked() {
            self.restart(shell);
        }
    }

    fn check_notice(&mut self, ui: &mut Ui) {
        let back = |ui: &mut Ui| ui.button(tr!("Back to my game")).clicked();
        if widgets::banner(ui, Tone::Info, tr!("This is a check's board."), back) {
            self.leave_check();
            ui.ctx().request_repaint();
        }
    }

    fn newer_scripts_offer(&mut self, ui: &mut Ui) {
        let text =
            tr!("This game runs older scripts, so it does not show all that you have kept since.");
        let take = |ui: &mut Ui| ui.button(tr!("Use today's scripts")).clicked();
        if widgets::banner(ui, Tone::Info, text, take)
            && let Some(mode) = self.newer_mode.clone()
        {
            self.reload(Ok(mode));
            ui.ctx().request_repaint();
        }
    }

    fn restart_offer(&mut self, ui: &mut Ui, shell: &Shell) {
        let text = tr!("Part of your change shows only after a restart.");
        if widgets::banner(ui, Tone::Info, text, |ui| ui.button(tr!("Restart now")).clicked()) {
            self.restart(shell);
        }
    }
}
