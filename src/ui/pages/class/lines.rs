//! Students' words on one line, and the words for where a student is.

use std::sync::Arc;

use egui::text::TextWrapping;
use egui::{Button, Color32, FontId, Galley, Response, Ui};

use crate::live::LiveClass;
use crate::remote::api::work::{Obstacle, Status};
use crate::tr;
use crate::ui::prose::unmarked;
use crate::ui::theme::palette;
use crate::ui::widgets::name_job;

const MAX_BUTTON_WIDTH: f32 = 320.0;

/// Any text in any script, cut short at `width`.
pub(super) fn line(ui: &Ui, text: &str, font: FontId, colour: Color32, width: f32) -> Arc<Galley> {
    let mut job = name_job(&text.replace(char::is_control, " "), font, colour);
    job.wrap = TextWrapping::truncate_at_width(width.max(10.0));
    ui.painter().layout_job(job)
}

/// A button with a name in it. In a row that wraps, it moves on to the next line whole.
pub(super) fn name_button(ui: &mut Ui, text: &str) -> Response {
    name_button_up_to(ui, text, MAX_BUTTON_WIDTH.min(ui.ctx().content_rect().width() - 120.0))
}

pub(super) fn name_button_up_to(ui: &mut Ui, text: &str, width: f32) -> Response {
    let words = line(ui, text, FontId::proportional(14.0), palette(ui).text, width);
    ui.add(Button::new(words)).accessible_name(text)
}

/// The mode or the step that a student has open.
pub(super) fn place(class: &LiveClass, status: &Status) -> String {
    match &status.mode {
        Some(mode) => tr!("In {mode}", mode),
        None if status.step.is_empty() => tr!("No lesson open yet"),
        None => step_heading(class, &status.lesson, &status.step),
    }
}

pub(super) fn step_heading(class: &LiveClass, lesson: &str, id: &str) -> String {
    let heading = class.step(lesson, id).map(|(lesson, place)| lesson.steps[place].heading());
    heading.unwrap_or_else(|| id.to_owned())
}

/// The title of the check, or the message of the error.
pub(super) fn obstacle(class: &LiveClass, lesson: &str, obstacle: &Obstacle) -> String {
    match (obstacle, class.lesson(lesson)) {
        (Obstacle::Check(name), Some(lesson)) => lesson.translations.translate(name),
        (Obstacle::Check(text) | Obstacle::Error(text), _) => unmarked(text),
    }
}
