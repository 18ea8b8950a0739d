//! Choosing the plane, a torus or a box, and how full a random fill is.

use egui::{DragValue, Label, RichText, Slider, Ui};

use super::Sandbox;
use crate::automaton::{Edge, Rect, Space};
use crate::pattern::MAX_DISTANCE;
use crate::tr;
use crate::ui::Shell;
use crate::ui::widgets::{self, Tone};

impl Sandbox {
    pub(super) fn space_panel(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let space = self.board.universe().space();
        let mut edge = match space {
            Space::Plane => None,
            Space::Bounded { edge, .. } => Some(edge),
        };
        widgets::section(ui, tr!("Edges"));
        let choices = [
            (None, tr!("Plane")),
            (Some(Edge::Torus), tr!("Torus")),
            (Some(Edge::Box), tr!("Box")),
        ];
        let mut is_changed = widgets::tabs(ui, &mut edge, &choices);
        let explanation = match edge {
            None => tr!("The board has no end."),
            Some(Edge::Torus) => tr!("What leaves on one side comes back on the other."),
            Some(Edge::Box) => tr!("Outside the box, cells stay empty."),
        };
        ui.add(Label::new(RichText::new(explanation).weak()).wrap());
        if let Some(area) = space.area() {
            is_changed |= self.size_fields(ui, area);
        }
        if is_changed {
            self.change_space(edge, shell);
        }

        ui.add_space(10.0);
        let title = widgets::section(ui, tr!("How full a random fill is"));
        ui.spacing_mut().slider_width = ui.available_width() - 76.0;
        ui.add(Slider::new(&mut self.fill_percent, 1..=100).suffix(" %")).labelled_by(title.id);
    }

    /// Gives whether the user wants the size that is typed. Shrinking drops cells, so that takes
    /// a click of its own.
    fn size_fields(&mut self, ui: &mut Ui, area: Rect) -> bool {
        let (width, height) = &mut self.wanted_size;
        ui.horizontal_wrapped(|ui| {
            ui.add(DragValue::new(width).range(1..=MAX_DISTANCE).speed(1))
                .accessible_name(tr!("Width"));
            ui.label("×");
            ui.add(DragValue::new(height).range(1..=MAX_DISTANCE).speed(1))
                .accessible_name(tr!("Height"));
            let differs = (area.width, area.height) != (*width, *height);
            ui.add_enabled(differs, egui::Button::new(tr!("Resize"))).clicked()
        })
        .inner
    }

    /// A new box or torus lies around the middle of the old one, or of the window.
    fn change_space(&mut self, edge: Option<Edge>, shell: &mut Shell) {
        let before = self.board.universe().population();
        let middle =
            self.board.universe().space().area().map_or(self.camera.middle(), Rect::middle);
        let (width, height) = self.wanted_size;
        let area = Rect { left: 0, top: 0, width, height }.centred_on(middle);
        if let Err(error) =
            self.board.set_space(edge.map_or(Space::Plane, |edge| Space::Bounded { area, edge }))
        {
            return shell.toast(Tone::Bad, error.to_string());
        }
        if self.board.universe().population() < before {
            shell.toast(
                Tone::Warning,
                tr!("Some cells lay outside the new board. Undo brings them back."),
            );
        }
        self.editing.let_go();
        self.fit();
    }
}
