//! The fields of the class settings, for `class.json` and for a live class.

use std::collections::BTreeSet;

use egui::{ScrollArea, Ui};

use super::assistant::class_form;
use super::widgets::{self, Tone};
use crate::classroom::{ClassSettings, RouteSetting};
use crate::lesson::Lesson;
use crate::tr;

/// Forms are hard to read when they are wider.
const FORM_WIDTH: f32 = 720.0;

pub fn form<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    let narrowed = |ui: &mut Ui| {
        ui.set_max_width(ui.available_width().min(FORM_WIDTH));
        ui.spacing_mut().item_spacing.y = 8.0;
        content(ui)
    };
    ScrollArea::vertical().id_salt("form").auto_shrink(false).show(ui, narrowed).inner
}

pub fn class_fields(ui: &mut Ui, lesson: &Lesson, class: &mut ClassSettings) {
    widgets::card(ui, |ui| route(ui, lesson, class));
    widgets::card(ui, |ui| {
        ui.heading(tr!("What students see"));
        ui.checkbox(&mut class.hide_games, tr!("Hide the games that come with lifelab"));
        let text = tr!("Hide the solutions and the finished game's scripts");
        ui.checkbox(&mut class.hide_solutions, text);
        ui.weak(tr!("The solutions are part of the program, so a determined student can still find them. The report points out copies."));
    });
    widgets::card(ui, |ui| class_form(ui, lesson, class));
}

fn route(ui: &mut Ui, lesson: &Lesson, class: &mut ClassSettings) {
    ui.heading(tr!("Route"));
    ui.label(tr!("Students write the steps on the route. The game borrows the others, and only the route counts for marks."));
    if class.lesson != lesson.name {
        let text = tr!("The class is taking the lesson {lesson}.", lesson = class.lesson);
        if widgets::banner_with_button(ui, Tone::Info, text, tr!("Take this one instead")) {
            class.set_lesson(&lesson.name);
        }
    }
    let before = class.route_of(&lesson.name).cloned();
    let mut route = before.clone();
    ui.horizontal_wrapped(|ui| {
        ui.radio_value(&mut route, None, tr!("All steps"));
        for name in lesson.routes.keys() {
            let named = Some(RouteSetting::Named(name.clone()));
            ui.radio_value(&mut route, named, tr!("Route \"{name}\"", name));
        }
    });
    let mut steps: BTreeSet<u32> = class.scheme(lesson).map(|it| it.route).unwrap_or_default();
    let numbered: Vec<_> =
        lesson.steps.iter().filter_map(|step| Some((step.number?, step))).collect();
    let columns = if ui.available_width() > 560.0 { 2 } else { 1 };
    ui.columns(columns, |columns| {
        let parts = numbered.chunks(numbered.len().div_ceil(columns.len()).max(1));
        for (ui, part) in columns.iter_mut().zip(parts) {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (number, step) in part {
                if ui.checkbox(&mut steps.contains(number), step.heading()).clicked() {
                    steps = &steps ^ &BTreeSet::from([*number]);
                    route = Some(RouteSetting::Steps(steps.clone()));
                }
            }
        }
    });
    let on_route = numbered.iter().filter(|(number, _)| steps.contains(number));
    let minutes: u64 = on_route.map(|(_, step)| u64::from(step.minutes)).sum();
    ui.weak(tr!(
        "{steps} step, about {minutes} min." | "{steps} steps, about {minutes} min.",
        steps = steps.len(),
        minutes
    ));
    if route != before {
        class.set_route(&lesson.name, route);
    }
}
