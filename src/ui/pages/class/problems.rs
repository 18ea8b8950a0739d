//! What do I explain to all? Students by the check that they fail or the error that they have.

use egui::{Align, FontId, Layout, Rect, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2};

use super::lines::{self, line, name_button};
use crate::live::LiveClass;
use crate::live::class::{Example, Group};
use crate::remote::api::StudentId;
use crate::remote::api::work::Obstacle;
use crate::tr;
use crate::ui::drawer::{explain_call, explain_large};
use crate::ui::theme::{bold, is_narrow, palette};
use crate::ui::widgets::{self, Icon, IconButton, Weight};

const LIST_WIDTH: f32 = 400.0;

#[derive(Default)]
pub(super) struct Problems {
    /// It stays picked while others overtake it.
    picked: Option<Group>,
}

pub(super) enum Request {
    Open(StudentId),
    Project(Slide),
}

/// A problem as it was when the teacher picked it. It holds still while they explain it.
pub(super) struct Slide {
    pub step: String,
    pub title: String,
    pub example: Example,
}

impl Problems {
    pub fn ui(&mut self, ui: &mut Ui, class: &mut LiveClass) -> Option<Request> {
        let groups = class.groups();
        let still_there =
            groups.iter().find(|it| self.picked.as_ref().is_some_and(|p| p.is_like(it)));
        let Some(picked) = still_there.or(groups.first()) else {
            ui.weak(tr!("Nobody has a failing check or an error now."));
            return None;
        };
        self.picked = Some(picked.clone());
        let scroll = |salt: &str| ScrollArea::vertical().id_salt(salt).auto_shrink(false);
        let mut request = None;
        if is_narrow(ui.ctx()) {
            scroll("groups").show(ui, |ui| {
                for group in &groups {
                    self.row(ui, group, class);
                    if group == picked {
                        request = widgets::card(ui, |ui| details(ui, picked, class));
                    }
                }
            });
            return request;
        }
        let room = ui.available_rect_before_wrap();
        let (list, rest) = room.split_left_right_at_x(room.left() + LIST_WIDTH);
        let pane = |rect| UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min));
        ui.scope_builder(pane(list), |ui| {
            scroll("groups").show(ui, |ui| groups.iter().for_each(|it| self.row(ui, it, class)));
        });
        ui.scope_builder(pane(rest.with_min_x(rest.left() + 12.0)), |ui| {
            let card = |ui: &mut Ui| widgets::card(ui, |ui| details(ui, picked, class));
            request = scroll("example").show(ui, card).inner;
        });
        request
    }

    fn row(&mut self, ui: &mut Ui, group: &Group, class: &LiveClass) {
        let (colours, count) = (palette(ui), group.students.len());
        let (step, title) = words(group, class);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 56.0), Sense::click());
        let students = tr!("{count} student" | "{count} students", count);
        let label = format!("{students}: {title}, {step}");
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
        let is_picked = self.picked.as_ref().is_some_and(|it| it.is_like(group));
        ui.painter().rect_filled(rect, 6, colours.surface);
        widgets::ground(ui, &response, Weight::Quiet, is_picked);
        let is_error = matches!(group.obstacle, Obstacle::Error(_));
        let colour = if is_error { colours.bad } else { colours.warning };
        let (painter, centre) =
            (ui.painter().with_clip_rect(rect), rect.left_center() + vec2(28.0, 0.0));
        painter.circle_filled(centre, 17.0, colour.gamma_multiply(0.17));
        painter.text(centre, egui::Align2::CENTER_CENTER, count, bold(16.0), colour);
        let text = Rect::from_min_max(rect.min + vec2(56.0, 9.0), rect.max - vec2(10.0, 0.0));
        let step = line(ui, &step, FontId::proportional(12.5), colours.weak, text.width());
        painter.galley(text.min, line(ui, &title, bold(14.0), colours.text, text.width()), colour);
        painter.galley(text.min + vec2(0.0, 21.0), step, colour);
        if response.clicked() {
            self.picked = Some(group.clone());
        }
    }
}

/// The step's heading, and the check or the error.
fn words(group: &Group, class: &LiveClass) -> (String, String) {
    let step = lines::step_heading(class, &group.lesson, &group.step);
    (step, lines::obstacle(class, &group.lesson, &group.obstacle))
}

fn details(ui: &mut Ui, group: &Group, class: &mut LiveClass) -> Option<Request> {
    let ((step, title), (example, unchecked)) = (words(group, class), class.example(group));
    let mut request = None;
    ui.spacing_mut().item_spacing.y = 8.0;
    let heading = title.replace(char::is_control, " ");
    ui.label(widgets::name_job(&heading, bold(18.0), palette(ui).text));
    ui.horizontal_wrapped(|ui| {
        for tile in group.students.iter().filter_map(|student| class.tile(*student)) {
            if name_button(ui, &tile.name).clicked() {
                request = Some(Request::Open(tile.student));
            }
        }
    });
    ui.separator();
    let Some(example) = example else {
        ui.weak(match unchecked {
            0 => tr!("The checks on this device do not find this problem in their work."),
            _ => tr!("The checks are running."),
        });
        return request;
    };
    let button = IconButton::new(Icon::Screen, tr!("Show on the projector"));
    let is_projected = button.with_text().primary().clicked(ui);
    if group.students.len() > 1 {
        ui.weak(match unchecked {
            0 => tr!("This is the smallest case among them."),
            _ => tr!("The checks are running."),
        });
    }
    explain_large(ui, example.failure(), &example.lesson.mode.manifest, 240.0);
    explain_call(ui, example.failure());
    if is_projected {
        request = Some(Request::Project(Slide { step, title, example }));
    }
    request
}
