//! The banners over a game: why it is paused, and which code it runs.

use egui::{Margin, ScrollArea, Ui};

use super::{GamePane, Place};
use crate::base::Diagnostic;
use crate::service::game::{Frame, Request};
use crate::tr;
use crate::ui::widgets::{self, Tone};

impl GamePane {
    /// Gives the line that the user wants to see.
    pub(super) fn banners(&self, ui: &mut Ui, frame: &Frame) -> Option<Place> {
        let problem = self.game.refusal().or(frame.problem.as_ref());
        if problem.is_none() && !frame.needs_restart && !frame.shows_check && !frame.lacks_memory {
            return None;
        }
        let (room, mut jump) = (ui.available_size(), None);
        let side = if room.x < 700.0 { 4 } else { 12 };
        let scroll = ScrollArea::vertical().id_salt("notices").max_height(room.y * 0.45);
        let margin = Margin { bottom: 0, ..Margin::same(side) };
        egui::Frame::new().inner_margin(margin).show(ui, |ui| {
            scroll.show(ui, |ui| {
                if frame.shows_check
                    && offer(ui, tr!("This is a check's board."), tr!("Back to my game"))
                {
                    self.game.send(Request::LeaveCheck);
                }
                if let Some(problem) = problem {
                    jump = self.problem(ui, problem, room.y > 520.0);
                } else if frame.needs_restart {
                    let text = tr!("Part of your change shows only after a restart.");
                    if offer(ui, text, tr!("Restart now")) {
                        self.game.restart();
                    }
                } else if frame.lacks_memory {
                    let text = tr!(
                        "This game runs older scripts, so it does not show all that you have kept since."
                    );
                    if offer(ui, text, tr!("Use today's scripts")) {
                        self.game.use_todays_scripts();
                    }
                }
            })
        });
        jump
    }

    fn problem(&self, ui: &mut Ui, problem: &Diagnostic, is_roomy: bool) -> Option<Place> {
        let is_paused = self.game.refusal().is_none();
        let (tone, headline) = if is_paused {
            (Tone::Bad, tr!("The game is paused, because a script has an error."))
        } else {
            (Tone::Warning, tr!("Your change has a mistake. The last good code keeps running."))
        };
        let text = if is_roomy { headline } else { format!("{headline} {}", problem.message) };
        let mut jumps = widgets::banner(ui, tone, text, |ui| {
            let jumps = !is_roomy && widgets::place_link(ui, &problem.file, problem.line);
            if is_paused {
                self.ways_out(ui);
            }
            jumps
        });
        jumps |= is_roomy && widgets::problem_card(ui, problem);
        jumps.then(|| Place { file: problem.file.clone(), line: problem.line })
    }

    fn ways_out(&self, ui: &mut Ui) {
        if ui.button(tr!("Go on")).clicked() {
            self.game.send(Request::Resume);
        }
        if ui.available_size_before_wrap().x > 200.0 && ui.button(tr!("Start again")).clicked() {
            self.game.restart();
        }
    }
}

/// A banner with one button. Gives whether that was clicked.
fn offer(ui: &mut Ui, text: String, button: String) -> bool {
    widgets::banner(ui, Tone::Info, text, |ui| ui.button(button).clicked())
}
