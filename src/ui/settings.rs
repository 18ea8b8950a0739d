//! The dialog with the settings.

use egui::gui_zoom::kb_shortcuts::{ZOOM_IN, ZOOM_IN_SECONDARY, ZOOM_OUT, ZOOM_RESET};
use egui::{KeyboardShortcut, Ui};

use super::Shell;
use super::assistant::OwnServer;
use super::widgets::{self, Icon, IconButton};
use crate::base::language;
use crate::workspace::Theme;
use crate::{tr, tr_later};

const ZOOMS: [f32; 10] = [0.5, 0.75, 0.9, 1.0, 1.1, 1.25, 1.5, 2.0, 2.5, 3.0];

pub fn open_dialog(shell: &mut Shell) {
    let mut assistant = OwnServer::new(shell);
    shell.open_dialog(tr_later!("Settings"), move |ui, shell| {
        for group in [theme, zoom, language, motion] {
            group(ui, shell);
            ui.add_space(10.0);
        }
        if let Some(folder) = shell.workspace.folder() {
            widgets::section(ui, tr!("Your work is kept in this folder"));
            ui.add(egui::Label::new(folder.display().to_string()).selectable(true));
            ui.add_space(10.0);
        }
        assistant.ui(ui, shell);
    });
}

/// Ctrl with plus, minus and 0. With Alt as well, those keys type signs on a German keyboard.
pub fn zoom_by_keys(shell: &mut Shell) {
    let context = shell.context().clone();
    // Ctrl+Alt+0 types a brace. By the end of a slow frame, Alt may be up again.
    let has_alt =
        |event: &egui::Event| matches!(event, egui::Event::Key { modifiers, .. } if modifiers.alt);
    let pressed = |keys: KeyboardShortcut| {
        context
            .input_mut(|input| !input.events.iter().any(has_alt) && input.consume_shortcut(&keys))
    };
    let now = shell.settings().zoom;
    let zoom = if pressed(ZOOM_IN) || pressed(ZOOM_IN_SECONDARY) {
        larger(now)
    } else if pressed(ZOOM_OUT) {
        smaller(now)
    } else {
        pressed(ZOOM_RESET).then_some(1.0)
    };
    if let Some(zoom) = zoom {
        shell.change_settings(|settings| settings.zoom = zoom);
    }
}

fn larger(now: f32) -> Option<f32> {
    ZOOMS.into_iter().find(|zoom| *zoom > now)
}

fn smaller(now: f32) -> Option<f32> {
    ZOOMS.into_iter().rfind(|zoom| *zoom < now)
}

fn theme(ui: &mut Ui, shell: &mut Shell) {
    widgets::section(ui, tr!("Colours"));
    let mut theme = shell.settings().theme;
    let choices = [
        (Theme::System, tr!("Automatic")),
        (Theme::Light, tr!("Light")),
        (Theme::Dark, tr!("Dark")),
    ];
    if widgets::tabs(ui, &mut theme, &choices) {
        shell.change_settings(|settings| settings.theme = theme);
    }
}

fn zoom(ui: &mut Ui, shell: &mut Shell) {
    widgets::section(ui, tr!("Size of everything, such as for a projector"));
    let now = shell.settings().zoom;
    let mut step = |ui: &mut Ui, icon, label: String, next: Option<f32>| {
        let button = ui.add_enabled(next.is_some(), IconButton::new(icon, label).framed());
        if let Some(zoom) = next.filter(|_| button.clicked()) {
            shell.change_settings(|settings| settings.zoom = zoom);
        }
    };
    ui.horizontal(|ui| {
        step(ui, Icon::Minus, tr!("Smaller"), smaller(now));
        ui.label(widgets::strong(tr!("{number}%", number = (now * 100.0).round())));
        step(ui, Icon::Plus, tr!("Larger"), larger(now));
    });
}

fn language(ui: &mut Ui, shell: &mut Shell) {
    widgets::section(ui, tr!("Language"));
    let mut picked = shell.start.language.clone().or_else(|| shell.settings().language.clone());
    let known = shell.languages.iter().map(|code| (Some(code.clone()), own_name(code)));
    let choices: Vec<_> = std::iter::once((None, tr!("As the system"))).chain(known).collect();
    if widgets::tabs(ui, &mut picked, &choices) {
        shell.start.language = None;
        shell.change_settings(|settings| settings.language.clone_from(&picked));
    }
}

/// Each language names itself, in its translation of "English".
fn own_name(code: &str) -> String {
    let name = language::speaking(code, || tr!("English"));
    if name == "English" && code != language::ENGLISH { code.to_owned() } else { name }
}

fn motion(ui: &mut Ui, shell: &mut Shell) {
    widgets::section(ui, tr!("Motion"));
    let mut reduced = shell.settings().reduced_motion;
    if ui.checkbox(&mut reduced, tr!("Reduce motion")).changed() {
        shell.change_settings(|settings| settings.reduced_motion = reduced);
    }
}
