//! The banners over a game: why it is paused, and which code it runs.

use egui::{Label, Margin, ScrollArea, Ui};

use super::GamePane;
use crate::base::Diagnostic;
use crate::mode::ShownCall;
use crate::service::game::{Frame, Request};
use crate::tr;
use crate::ui::editor::colour_rhai;
use crate::ui::prose::Prose;
use crate::ui::widgets::{self, SourceLine, Tone};

impl GamePane {
    /// Gives the line that the user wants to see.
    pub(super) fn banners(&self, ui: &mut Ui, frame: &Frame) -> Option<SourceLine> {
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
                if let Some(call) = &frame.call {
                    self.call(ui, call, frame);
                } else if frame.shows_check {
                    let (text, back) = (tr!("This is a check's board."), tr!("Back to my game"));
                    if widgets::banner_with_button(ui, Tone::Info, text, back) {
                        self.game.send(Request::LeaveCheck);
                    }
                }
                if let Some(problem) = problem {
                    jump = self.problem(ui, problem, room.y > 520.0);
                } else if frame.needs_restart {
                    let text = tr!("Part of your change shows only after a restart.");
                    if widgets::banner_with_button(ui, Tone::Info, text, tr!("Restart now")) {
                        self.game.restart();
                    }
                } else if frame.lacks_memory {
                    let text = tr!(
                        "This game runs older scripts, so it does not show all that you have kept since."
                    );
                    if widgets::banner_with_button(ui, Tone::Info, text, tr!("Use today's scripts")) {
                        self.game.use_todays_scripts();
                    }
                }
            })
        });
        jump
    }

    /// The call of a check: what it was given, or what it did.
    fn call(&self, ui: &mut Ui, call: &ShownCall, frame: &Frame) {
        widgets::wide_frame(ui, Tone::Info.frame(ui), |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            let (check, written) = (&call.check, &call.written);
            let text = tr!("The check \"{check}\" calls your `{written}`.", check, written);
            widgets::announce(&ui.add(Prose::new(&text)));
            ui.horizontal_wrapped(|ui| {
                for (makes_call, label) in [(false, tr!("Before")), (true, tr!("After"))] {
                    let is_shown = !frame.was_played && call.outcome.is_some() == makes_call;
                    if ui.selectable_label(is_shown, label).clicked() {
                        self.game.send(Request::ReplayCall { makes_call });
                    }
                }
                if frame.is_held && ui.button(tr!("Play on")).clicked() {
                    self.game.send(Request::Resume);
                }
                if ui.button(tr!("Back to my game")).clicked() {
                    self.game.send(Request::LeaveCheck);
                }
            });
            match &call.outcome {
                Some(sentences) => drop(ui.add(Prose::new(&sentences.join(" ")))),
                None if call.given.is_empty() => {}
                None => drop(ui.add(Label::new(colour_rhai(ui, &call.given.join("\n"))).wrap())),
            }
        });
    }

    fn problem(&self, ui: &mut Ui, problem: &Diagnostic, is_roomy: bool) -> Option<SourceLine> {
        let is_paused = self.game.refusal().is_none();
        let (tone, headline) = if is_paused {
            (Tone::Bad, tr!("The game is paused, because a script has an error."))
        } else {
            (Tone::Warning, tr!("Your change has a mistake. The last good code keeps running."))
        };
        let text = if is_roomy { headline } else { format!("{headline} {}", problem.message) };
        let mut jump = None;
        widgets::banner_with(ui, tone, text, |ui| {
            if !is_roomy && widgets::place_link(ui, &problem.file, problem.line) {
                jump = Some(SourceLine::of(problem));
            }
            if is_paused && ui.button(tr!("Go on")).clicked() {
                self.game.send(Request::Resume);
            }
            let has_room = ui.available_size_before_wrap().x > 200.0;
            if is_paused && has_room && ui.button(tr!("Start again")).clicked() {
                self.game.restart();
            }
        });
        if is_roomy { widgets::problem_card(ui, problem) } else { jump }
    }
}
