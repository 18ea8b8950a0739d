//! The top bar, with the steps and how each stands.

use egui::containers::menu::MenuButton;
use egui::{
    Align, Align2, Atom, Button, Color32, Layout, Rect, Response, RichText, Role, Sense, Stroke,
    Ui, Vec2, WidgetInfo, vec2,
};

use super::Workbench;
use crate::lesson::{Mark, Step, StepStanding};
use crate::tr;
use crate::ui::shell::AppRequest;
use crate::ui::theme::{bold, is_narrow, palette};
use crate::ui::widgets::{Icon, IconButton, focus_ring, icons, scroll_up_to, section};
use crate::ui::{Shell, top_bar};

/// The room for one step's sign.
const SIGN: f32 = 34.0;
/// What the lesson's title needs beside the signs.
const TITLE_ROOM: f32 = 130.0;

impl Workbench {
    pub(super) fn top_bar(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let title = self.student.lesson.title.clone();
        top_bar(ui, shell, &title, |ui, shell| {
            let hand_in = IconButton::new(Icon::Save, tr!("Hand in"));
            if hand_in.with_text_if(!is_narrow(ui.ctx())).clicked(ui) {
                shell.request(AppRequest::HandIn);
            }
            if let Some(place) = self.step_menu(ui).or(self.signs(ui)) {
                self.go_to(place);
            }
        });
    }

    fn step_menu(&self, ui: &mut Ui) -> Option<usize> {
        let Mark { passed, out_of: count } = self.student.mark();
        let text = match is_narrow(ui.ctx()) {
            true => tr!("Steps"),
            false => tr!("Steps: {passed} of {count}", passed, count),
        };
        let height = ui.ctx().content_rect().height() - 90.0;
        let list = |ui: &mut Ui| scroll_up_to(height).show(ui, |ui| self.step_list(ui)).inner;
        MenuButton::new(text).ui(ui, list).1?.inner
    }

    fn step_list(&self, ui: &mut Ui) -> Option<usize> {
        let steps = &self.student.lesson.steps;
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.set_width(310.0);
        let mut picked = None;
        for (place, step) in steps.iter().enumerate() {
            if place == self.student.lesson.numbered().count() {
                ui.separator();
                section(ui, tr!("If you have time left"));
            }
            let standing = self.student.progress.of(step).standing();
            let note = match standing {
                StepStanding::Open => tr!("{minutes} min", minutes = step.minutes),
                _ => word_for(standing),
            };
            let note = RichText::new(note).small().color(colour_of(ui, standing));
            let row = (step.heading(), Atom::grow(), note);
            let button = Button::selectable(place == self.student.place(), row).truncate();
            if ui.add(button).clicked() {
                picked = Some(place);
            }
        }
        picked
    }

    /// A sign for each step, where there is room.
    fn signs(&self, ui: &mut Ui) -> Option<usize> {
        let steps = &self.student.lesson.steps;
        let width = steps.len() as f32 * SIGN + 12.0;
        if width > ui.available_width() - TITLE_ROOM {
            return None;
        }
        let size = vec2(width, ui.spacing().interact_size.y);
        let row = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.take_available_width();
            let clicked = steps.iter().enumerate().filter(|(place, step)| {
                let standing = self.student.progress.of(step).standing();
                sign(ui, step, standing, *place == self.student.place()).clicked()
            });
            clicked.fold(None, |_, (place, _)| Some(place))
        });
        row.inner
    }
}

/// Standings differ in shape too: a disc for a pass, a square for a loan, a mark for a regression.
fn sign(ui: &mut Ui, step: &Step, standing: StepStanding, is_current: bool) -> Response {
    let colours = palette(ui);
    let size = vec2(SIGN, ui.spacing().interact_size.y);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let label = format!("{} ({})", step.heading(), word_for(standing));
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_current, &label));
    let (painter, colour) = (ui.painter(), colour_of(ui, standing));
    let face = Rect::from_center_size(rect.center(), Vec2::splat(25.0));
    let (fill, ink) = match standing {
        StepStanding::Passed => (colour, colours.surface),
        StepStanding::Open if is_current || response.hovered() => (colours.raised, colours.text),
        StepStanding::Open => (colours.raised, colours.weak),
        StepStanding::Borrowed | StepStanding::Regressed => (colour.gamma_multiply(0.22), colour),
    };
    let rounding = if standing == StepStanding::Borrowed { 4 } else { 15 };
    painter.rect_filled(face, rounding, fill);
    let text = step.number.map_or("+".to_owned(), |number| number.to_string());
    painter.text(face.center(), Align2::CENTER_CENTER, text, bold(12.5), ink);
    if is_current {
        let ring = Stroke::new(2.0, colours.accent);
        painter.rect_stroke(face.expand(1.5), rounding, ring, egui::StrokeKind::Outside);
    }
    if let StepStanding::Passed | StepStanding::Regressed = standing {
        let corner =
            Rect::from_center_size(face.right_bottom() - Vec2::splat(2.0), Vec2::splat(9.0));
        painter.circle_filled(corner.center(), 6.0, colours.surface);
        let icon = if standing == StepStanding::Passed { Icon::Tick } else { Icon::Cross };
        icons::paint(painter, corner, icon, colour);
    }
    focus_ring(painter, &response, 6, colours.text);
    response.on_hover_text(label).on_hover_cursor(egui::CursorIcon::PointingHand)
}

fn word_for(standing: StepStanding) -> String {
    match standing {
        StepStanding::Open => tr!("to do"),
        StepStanding::Passed => tr!("passed"),
        StepStanding::Regressed => tr!("no longer passes"),
        StepStanding::Borrowed => tr!("borrowed"),
    }
}

fn colour_of(ui: &Ui, standing: StepStanding) -> Color32 {
    let colours = palette(ui);
    match standing {
        StepStanding::Open => colours.weak,
        StepStanding::Passed => colours.good,
        StepStanding::Regressed => colours.warning,
        StepStanding::Borrowed => colours.info,
    }
}
