//! The tools above the board.

use egui::{Rect, Role, Sense, Ui, Vec2, WidgetInfo};

use super::actions::Action;
use super::{LifePage, keys};
use crate::automaton::State;
use crate::base::language;
use crate::sandbox::{Command, Tool};
use crate::ui::widgets::{self, Icon, IconButton, Weight};
use crate::{tr, tr_later};

const TOOLS: [(Tool, Icon, &str); 5] = [
    (Tool::Draw, Icon::Pen, tr_later!("Draw")),
    (Tool::Erase, Icon::Eraser, tr_later!("Erase")),
    (Tool::Select, Icon::Select, tr_later!("Select")),
    (Tool::Move, Icon::Move, tr_later!("Move")),
    (Tool::Why, Icon::Why, tr_later!("Why?")),
];
/// With more states than this, the pen's state is a number to type.
const MAX_SWATCHES: usize = 10;

impl LifePage {
    pub(super) fn toolbar(&mut self, ui: &mut Ui) {
        let is_roomy = ui.available_width() >= 860.0;
        let is_cramped = ui.available_width() < 480.0;
        ui.spacing_mut().item_spacing = Vec2::splat(if is_cramped { 2.0 } else { 4.0 });
        ui.horizontal_wrapped(|ui| {
            for (tool, icon, label) in TOOLS {
                let button =
                    IconButton::new(icon, language::translate_own(label)).with_text_if(is_roomy);
                self.button(ui, button.selected(self.status().tool == tool), Command::Pick(tool));
            }
            if !is_cramped {
                ui.separator();
            }
            self.button(ui, IconButton::new(Icon::Undo, tr!("Undo")), Command::Undo);
            if !is_cramped {
                self.button(ui, IconButton::new(Icon::Redo, tr!("Redo")), Command::Redo);
                ui.separator();
                self.button(ui, IconButton::new(Icon::Minus, tr!("Zoom out")), Action::ZoomOut);
                self.button(ui, IconButton::new(Icon::Plus, tr!("Zoom in")), Action::ZoomIn);
            }
            self.button(ui, IconButton::new(Icon::Fit, tr!("Fit")), Command::Fit);
        });
    }

    /// What the tool in hand offers. It floats over the board, so that the board stays put.
    pub(super) fn tool_options(&mut self, ui: &mut Ui) {
        let is_selecting = self.status().tool == Tool::Select || self.sandbox.ghost.is_some();
        let has_states = self.status().tool == Tool::Draw && self.looks.states.len() > 2;
        if !is_selecting && !has_states {
            return;
        }
        let room = self.camera.window().shrink(8.0);
        let area =
            egui::Area::new(egui::Id::unique("tool options")).pivot(egui::Align2::LEFT_BOTTOM);
        area.fixed_pos(room.left_bottom()).constrain_to(room).show(ui.ctx(), |ui| {
            widgets::card_frame(ui).inner_margin(4).corner_radius(10).show(ui, |ui| {
                ui.set_max_width(room.width() - 10.0);
                ui.spacing_mut().item_spacing = Vec2::splat(2.0);
                ui.horizontal_wrapped(|ui| {
                    if is_selecting { self.selection_buttons(ui) } else { self.states(ui) }
                });
            });
        });
    }

    fn selection_buttons(&mut self, ui: &mut Ui) {
        let is_holding = self.sandbox.ghost.is_some();
        let buttons = [
            (Icon::Copy, tr!("Copy"), Command::Copy.into(), !is_holding),
            (Icon::Cut, tr!("Cut"), Command::Cut.into(), !is_holding),
            (Icon::Paste, tr!("Paste"), Action::Paste, !is_holding),
            (Icon::Restart, tr!("Rotate"), Command::Rotate.into(), true),
            (Icon::Mirror, tr!("Flip left and right"), Command::Mirror.into(), true),
            (Icon::UpsideDown, tr!("Flip up and down"), Command::UpsideDown.into(), true),
            (Icon::Bin, tr!("Delete"), Command::Delete.into(), !is_holding),
            (Icon::Close, tr!("Cancel"), Command::LetGo.into(), is_holding),
        ];
        for (icon, label, action, _) in buttons.into_iter().filter(|(.., is_shown)| *is_shown) {
            self.button(ui, IconButton::new(icon, label), action);
        }
    }

    fn states(&mut self, ui: &mut Ui) {
        let last = self.looks.states.len() - 1;
        if last > MAX_SWATCHES {
            let mut pen = self.status().pen;
            let number = egui::DragValue::new(&mut pen).range(1..=last);
            if ui.add(number).accessible_name(tr!("State to draw")).changed() {
                self.command(Command::PickState(pen));
            }
            return self.swatch(ui, pen);
        }
        (1..=last).for_each(|state| self.swatch(ui, state as State));
    }

    fn swatch(&mut self, ui: &mut Ui, state: State) {
        let Some(ink) = self.looks.state(state) else { return };
        let (side, is_picked) = (ui.spacing().interact_size.y, self.status().pen == state);
        let font = egui::FontId::proportional(13.0);
        let words = ui.painter().layout_no_wrap(ink.label(), font, egui::Color32::PLACEHOLDER);
        let (rect, response) =
            ui.allocate_exact_size(Vec2::new(words.size().x + 42.0, side), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_picked, ink.label()));
        let text_colour = widgets::ground(ui, &response, Weight::Quiet, is_picked);
        let tile =
            Rect::from_center_size(rect.left_center() + Vec2::new(17.0, 0.0), Vec2::splat(20.0));
        self.looks.paint_sample(ui.painter(), ink, tile, 2.0);
        let corner = rect.left_center() + Vec2::new(33.0, -words.size().y / 2.0);
        ui.painter().galley(corner, words, text_colour);
        if response.clicked() {
            self.command(Command::PickState(state));
        }
    }

    /// A button that is enabled while its action can do something, and names its key.
    pub(super) fn button(&mut self, ui: &mut Ui, button: IconButton, action: impl Into<Action>) {
        let (action, status) = (action.into(), self.status());
        let is_enabled = match action {
            Action::Board(Command::Undo) => status.can_undo,
            Action::Board(Command::Redo) => status.can_redo,
            Action::Board(Command::Reset) => status.can_reset,
            Action::Board(Command::Cut | Command::Delete) => status.selection.is_some(),
            Action::Board(Command::Rotate | Command::Mirror | Command::UpsideDown) => {
                status.selection.is_some() || self.sandbox.ghost.is_some()
            }
            _ => true,
        };
        let mut response = ui.add_enabled(is_enabled, button);
        if response.hovered()
            && let Some(key) = keys::key_of(ui, action)
        {
            response = response.on_hover_text(tr!("Key: {key}", key));
        }
        if response.clicked() {
            self.act(action, ui.ctx());
        }
    }
}
