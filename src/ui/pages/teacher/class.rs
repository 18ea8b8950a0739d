//! The form for `class.json`.

use std::collections::BTreeSet;

use egui::Ui;

use super::LessonSelection;
use crate::classroom::{ClassSettings, HandIn, RouteSetting};
use crate::lesson::Lesson;
use crate::mode::Recording;
use crate::tr;
use crate::ui::assistant::class_form;
use crate::ui::widgets::{self, Icon, IconButton, Tone};
use crate::ui::{PickedFile, Shell};
use crate::workspace::stored;

/// Gives whether the settings were changed and saved.
pub(super) fn ui(ui: &mut Ui, selection: &LessonSelection, shell: &mut Shell) -> bool {
    let Ok(lesson) = &selection.lesson else { return false };
    let Ok(before) = &selection.class else {
        let starts_afresh = ui.button(tr!("Start again with the usual settings")).clicked();
        return starts_afresh && save(&ClassSettings::default(), shell);
    };
    let mut class = before.clone();
    widgets::card(ui, |ui| route(ui, lesson, &mut class));
    widgets::card(ui, |ui| {
        ui.heading(tr!("What students see"));
        ui.checkbox(&mut class.hide_games, tr!("Hide the games that come with lifelab"));
        let text = tr!("Hide the solutions and the finished game's scripts");
        ui.checkbox(&mut class.hide_solutions, text);
        ui.weak(tr!("The solutions are part of the program, so a determined student can still find them. The report points out copies."));
    });
    widgets::card(ui, |ui| class_form(ui, lesson, &mut class));
    widgets::card(ui, |ui| {
        ui.heading(tr!("Give the settings to your class"));
        ui.label(tr!("They hold in this workspace already. For your students, put class.json beside the program or the site, or let them drop it onto the app. It brings your own lessons along, and travels on with their work."));
        let button = IconButton::new(Icon::Save, tr!("Save class.json")).with_text().primary();
        if button.clicked(ui)
            && shell.report(class.check(&shell.workspace)).is_some()
            && let Some(whole) = shell.report(class.with_own_lessons(&shell.workspace))
        {
            shell.save_file(ClassSettings::FILE, stored::to_json(&whole));
        }
    });
    class != *before && save(&class, shell)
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

fn save(class: &ClassSettings, shell: &mut Shell) -> bool {
    shell.report(class.save(&shell.workspace)).is_some()
}

/// By its content, or by its name if it has none that tells. Browsers number a second download,
/// as in `class (1).json`.
pub fn is_class_file(file: &PickedFile) -> bool {
    let first_word = file.name.split(|letter: char| !letter.is_alphabetic()).next();
    let is_named = first_word.is_some_and(|word| word.eq_ignore_ascii_case("class"));
    let is_other = || HandIn::recognises(&file.bytes) || Recording::read(&file.bytes).is_ok();
    ClassSettings::recognises(&file.bytes) || is_named && file.extension() == "json" && !is_other()
}

/// Makes a class file the settings of the person who is working.
pub fn adopt_class_file(file: &PickedFile, shell: &mut Shell) {
    let class = match ClassSettings::from_bytes(&file.bytes) {
        Ok(class) => class,
        Err(error) => {
            let text = tr!("Could not read {file}. {reason}", file = file.name, reason = error);
            return shell.toast(Tone::Bad, text);
        }
    };
    if save(&class, shell) && shell.report(class.check(&shell.workspace)).is_some() {
        shell.toast(Tone::Good, tr!("The class settings are in use now."));
    }
}
