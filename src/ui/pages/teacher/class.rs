//! The form for `class.json`.

use egui::Ui;

use super::LessonSelection;
use crate::classroom::{ClassSettings, HandIn};
use crate::mode::Recording;
use crate::tr;
use crate::ui::class_form::class_fields;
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
    class_fields(ui, lesson, &mut class);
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
