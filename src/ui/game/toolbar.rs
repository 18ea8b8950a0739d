//! The pane's own controls, under the game: restart, rewind, "why?", zoom and replay.

use egui::{Align, Layout, Margin, Panel, Slider, Ui, Vec2};

use super::{BoardView, GamePane, WhyPanel};
use crate::base::language::translate;
use crate::game::NO_SEAT;
use crate::service::game::{Frame, Request};
use crate::tr;
use crate::ui::widgets::{self, Icon, IconButton};
use crate::ui::{Shell, theme};

const ZOOM_STEP: f32 = 1.6;

impl GamePane {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, frame: &Frame, shell: &Shell) {
        let side = if ui.available_width() < 700.0 { 4 } else { 12 };
        let margin = Margin { left: side, right: side, top: 0, bottom: 4 };
        let border = egui::Frame::new().inner_margin(margin);
        let bar = |name: &str| Panel::bottom(name).frame(border).show_separator_line(false);
        let before = (self.why.is_some(), self.timeline);
        bar("tools").show(ui, |ui| ui.horizontal(|ui| self.tools(ui, frame, shell)));
        if let Some(wanted) = self.timeline {
            // The slider follows the hand at once, and the board as soon as it can.
            let moment = if self.game.is_waiting() { wanted } else { frame.position };
            bar("timeline").show(ui, |ui| strip(ui, |ui| self.timeline(ui, frame, moment)));
        } else if frame.is_watching {
            bar("replay").show(ui, |ui| strip(ui, |ui| self.replay(ui)));
        }
        if frame.is_match {
            bar("seats").show(ui, |ui| strip(ui, |ui| self.seats(ui)));
        }
        if before != (self.why.is_some(), self.timeline) {
            ui.ctx().request_repaint();
        }
    }

    fn tools(&mut self, ui: &mut Ui, frame: &Frame, shell: &Shell) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let room = ui.available_width() - 3.0 * ui.spacing().interact_size.y;
        let button = |icon, label| IconButton::new(icon, label).with_text_if(room > 400.0);
        if ui.add(button(Icon::Restart, tr!("New game"))).clicked() {
            self.game.restart();
        }
        if ui.add(button(Icon::Rewind, tr!("Rewind")).selected(self.timeline.is_some())).clicked() {
            match self.timeline {
                Some(_) => self.close_timeline(),
                None => self.timeline = Some(frame.position),
            }
        }
        let is_crowded = frame.can_undo_restart && room < 280.0;
        let why = IconButton::new(Icon::Why, tr!("Why?")).with_text_if(!is_crowded);
        let why = why.selected(self.why.is_some());
        if ui.add(why).clicked() {
            match self.why {
                Some(_) => self.close_why(),
                None => {
                    self.why = self
                        .game
                        .mode()
                        .map(|it| WhyPanel::new(it, &shell.workspace, frame.call.is_some()))
                }
            }
        }
        let back = IconButton::new(Icon::Undo, tr!("Back to the game before"));
        if frame.can_undo_restart && ui.add(back.with_text_if(room > 600.0)).clicked() {
            self.game.send(Request::UndoRestart);
        }
        if !self.is_device() || self.why.is_some() {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| zoom(ui, &mut self.board));
        }
    }

    /// On one machine, the player takes each seat of a match in turn.
    fn seats(&mut self, ui: &mut Ui) {
        let Some(mode) = self.game.mode() else { return };
        let seats = (1..).zip(mode.manifest.seats.iter().map(|name| translate(name)));
        ui.horizontal_wrapped(|ui| {
            widgets::badge(ui, tr!("Seat"), theme::palette(ui).accent);
            for (seat, name) in seats.chain([(NO_SEAT, tr!("Spectator"))]) {
                ui.selectable_value(&mut self.seat, seat, name);
            }
        });
    }

    fn timeline(&mut self, ui: &mut Ui, frame: &Frame, shown: usize) {
        let (last, mut moment) = (frame.last_position, shown);
        ui.horizontal(|ui| {
            let back = IconButton::new(Icon::Back, tr!("One moment back"));
            if ui.add_enabled(moment > 0, back).clicked() {
                moment -= 1;
            }
            ui.spacing_mut().slider_width =
                (ui.available_width() - ui.spacing().interact_size.y - 10.0).max(20.0);
            let slider = Slider::new(&mut moment, 0..=last).show_value(false).smart_aim(false);
            ui.add_enabled(last > 0, slider).accessible_name(tr!("Timeline"));
            let on = IconButton::new(Icon::Forward, tr!("One moment on"));
            if ui.add_enabled(moment < last, on).clicked() {
                moment += 1;
            }
        });
        if moment != shown {
            self.game.send(Request::Rewind(moment));
        }
        self.timeline = Some(moment);
        ui.horizontal_wrapped(|ui| self.ways_on(ui, frame));
    }

    fn ways_on(&mut self, ui: &mut Ui, frame: &Frame) {
        let game = &frame.game;
        let when = match game.turns.count {
            0 => tr!("Generation {number}", number = game.generation),
            turn => tr!("Turn {number}", number = turn),
        };
        widgets::badge(ui, when, theme::palette(ui).accent);
        let on = ui
            .button(tr!("Play on from here"))
            .on_hover_text(tr!("Drops what came after this moment."));
        if on.clicked() {
            self.game.send(Request::Resume);
            self.timeline = None;
        }
        let can_repeat = frame.is_rewound && !frame.is_watching;
        let again =
            ui.add_enabled(can_repeat, egui::Button::new(tr!("Play the same inputs again")));
        let hint = tr!(
            "Go back and change a script. This then repeats your clicks and keys under the new code."
        );
        if again.on_hover_text(&hint).on_disabled_hover_text(hint).clicked() {
            self.game.send(Request::ReplayRest);
        }
    }

    fn replay(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            widgets::badge(ui, tr!("Replay"), theme::palette(ui).accent);
            let speeds = [(0, tr!("Hold")), (1, "1×".into()), (4, "4×".into()), (16, "16×".into())];
            for (speed, label) in speeds {
                if ui.selectable_value(&mut self.replay_speed, speed, label).clicked() {
                    self.is_skipping = false;
                    ui.ctx().request_repaint();
                }
            }
            if ui.button(tr!("Skip to the end")).clicked() {
                self.skip_to_end();
                ui.ctx().request_repaint();
            }
            if ui.button(tr!("Take over")).clicked() {
                self.game.send(Request::StopWatching);
            }
        });
    }
}

pub(super) fn zoom(ui: &mut Ui, board: &mut BoardView) {
    let camera = &mut board.camera;
    let buttons = [
        (Icon::Plus, tr!("Zoom in"), camera.can_zoom_in(), ZOOM_STEP),
        (Icon::Minus, tr!("Zoom out"), camera.is_zoomed(), 1.0 / ZOOM_STEP),
        (Icon::Fit, tr!("Show the whole board"), camera.is_zoomed(), 0.0),
    ];
    for (icon, label, enabled, factor) in buttons {
        if ui.add_enabled(enabled, IconButton::new(icon, label)).clicked() {
            camera.zoom_by(factor, Vec2::ZERO);
        }
    }
}

fn strip(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    widgets::wide_frame(ui, widgets::card_frame(ui).inner_margin(Margin::symmetric(8, 5)), |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(6.0, 2.0);
        content(ui);
    });
}
