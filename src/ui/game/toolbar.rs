//! The pane's own controls, under the game: restart, rewind, "why?", zoom and replay.

use egui::{Align, Frame, Layout, Margin, Panel, Slider, Ui, Vec2};

use super::{GamePane, Why};
use crate::tr;
use crate::ui::widgets::{self, Icon, IconButton};
use crate::ui::{Shell, theme};

const ZOOM_STEP: f32 = 1.6;

impl GamePane {
    pub(super) fn bars(&mut self, ui: &mut Ui, shell: &Shell) {
        let side = if ui.available_width() < 700.0 { 4 } else { 12 };
        let frame =
            Frame::new().inner_margin(Margin { left: side, right: side, top: 0, bottom: 4 });
        let bar = |name: &str| Panel::bottom(name).frame(frame).show_separator_line(false);
        let before = (self.session.position(), self.why.is_some(), self.shows_timeline);
        bar("tools").show(ui, |ui| ui.horizontal(|ui| self.tools(ui, shell)));
        if self.shows_timeline {
            bar("timeline").show(ui, |ui| strip(ui, |ui| self.timeline(ui)));
        } else if self.session.is_watching() {
            bar("replay").show(ui, |ui| strip(ui, |ui| self.replay(ui)));
        }
        if before != (self.session.position(), self.why.is_some(), self.shows_timeline) {
            ui.ctx().request_repaint();
        }
    }

    fn tools(&mut self, ui: &mut Ui, shell: &Shell) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let room = ui.available_width() - 3.0 * ui.spacing().interact_size.y;
        let button = |icon, label| IconButton::new(icon, label).with_text_if(room > 400.0);
        if ui.add(button(Icon::Restart, tr!("New game"))).clicked() {
            self.restart(shell);
        }
        if ui.add(button(Icon::Rewind, tr!("Rewind")).selected(self.shows_timeline)).clicked() {
            match self.shows_timeline {
                true => self.close_timeline(),
                false => self.shows_timeline = true,
            }
        }
        let is_crowded = self.before_restart.is_some() && room < 280.0;
        let why = IconButton::new(Icon::Why, tr!("Why?")).with_text_if(!is_crowded);
        let why = why.selected(self.why.is_some());
        if ui.add(why).clicked() {
            self.why = self.why.is_none().then(|| Why::new(&self.session, &shell.workspace));
        }
        let back = IconButton::new(Icon::Undo, tr!("Back to the game before"));
        if self.before_restart.is_some() && ui.add(back.with_text_if(room > 600.0)).clicked() {
            self.undo_restart();
        }
        if !self.is_device() || self.why.is_some() {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.zoom(ui));
        }
    }

    fn zoom(&mut self, ui: &mut Ui) {
        let camera = &mut self.board.camera;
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

    /// Returns to the present.
    pub(super) fn close_timeline(&mut self) {
        self.shows_timeline = false;
        if self.session.is_rewound() {
            self.session.rewind_to(self.session.timeline().last());
        }
    }

    fn timeline(&mut self, ui: &mut Ui) {
        let (last, mut moment) = (self.session.timeline().last(), self.session.position());
        ui.horizontal(|ui| {
            if ui
                .add_enabled(moment > 0, IconButton::new(Icon::Back, tr!("One moment back")))
                .clicked()
            {
                moment -= 1;
            }
            ui.spacing_mut().slider_width =
                (ui.available_width() - ui.spacing().interact_size.y - 10.0).max(20.0);
            let slider = Slider::new(&mut moment, 0..=last).show_value(false).smart_aim(false);
            ui.add_enabled(last > 0, slider).accessible_name(tr!("Timeline"));
            if ui
                .add_enabled(moment < last, IconButton::new(Icon::Forward, tr!("One moment on")))
                .clicked()
            {
                moment += 1;
            }
        });
        if moment != self.session.position() {
            self.session.rewind_to(moment);
        }
        ui.horizontal_wrapped(|ui| self.ways_on(ui));
    }

    fn ways_on(&mut self, ui: &mut Ui) {
        let game = self.session.game();
        let when = match game.turns.count {
            0 => tr!("Generation {number}", number = game.generation),
            turn => tr!("Turn {number}", number = turn),
        };
        widgets::badge(ui, when, theme::palette(ui).accent);
        let on = ui
            .button(tr!("Play on from here"))
            .on_hover_text(tr!("Drops what came after this moment."));
        if on.clicked() {
            if self.session.is_rewound() {
                self.session.stop_watching();
            }
            self.session.resume();
            self.shows_timeline = false;
        }
        let can_repeat = self.session.is_rewound() && !self.session.is_watching();
        let again =
            ui.add_enabled(can_repeat, egui::Button::new(tr!("Play the same inputs again")));
        let hint = tr!(
            "Go back and change a script. This then repeats your clicks and keys under the new code."
        );
        if again.on_hover_text(&hint).on_disabled_hover_text(hint).clicked() {
            self.session.replay_rest();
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
                self.session.stop_watching();
            }
        });
    }
}

fn strip(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    widgets::card_frame(ui).inner_margin(Margin::symmetric(8, 5)).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing = egui::vec2(6.0, 2.0);
        content(ui);
    });
}
