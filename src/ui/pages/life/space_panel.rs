//! Choosing the plane, a torus or a box, and how full a random fill is.

use egui::{DragValue, Slider, Ui};

use super::LifePage;
use crate::automaton::{Edge, Rect, Space};
use crate::pattern::MAX_DISTANCE;
use crate::sandbox::Command;
use crate::tr;
use crate::ui::widgets;

impl LifePage {
    pub(super) fn space_panel(&mut self, ui: &mut Ui) {
        let space = self.status().space;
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
        ui.weak(explanation);
        if let Some(area) = space.area() {
            is_changed |= self.size_fields(ui, area);
        }
        if is_changed {
            let (width, height) = self.wanted_size;
            self.command(Command::SetSpace { edge, width, height });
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
}
