//! Where the assistant is set up: by a user for themselves, and by a teacher for a class.

use egui::{ComboBox, TextEdit, Ui};

use crate::assistant::{ServerSource, check_url};
use crate::classroom::ClassSettings;
use crate::lesson::{Lesson, Level};
use crate::tr;
use crate::ui::Shell;
use crate::ui::theme::palette;
use crate::ui::widgets::{Tone, primary_if, section, tabs};

const EXAMPLE_URL: &str = "http://localhost:8080/v1";
const MAX_FIELD_LENGTH: usize = 2_000;

/// The assistant's part of the settings. Nothing counts until it is saved.
pub struct OwnServer {
    origin: Option<ServerSource>,
    url: String,
    model: String,
    key: String,
}

impl OwnServer {
    pub fn new(shell: &Shell) -> Self {
        let class = ClassSettings::for_student(&shell.workspace);
        let machine = shell.machine();
        let choice = machine.choice(&class, shell.settings());
        let (url, model) = choice.map(|(_, url, model)| (url, model)).unwrap_or_default();
        let key = shell.machine().key_for(url);
        Self { origin: choice.map(|it| it.0), url: url.to_owned(), model: model.to_owned(), key }
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        section(ui, tr!("Assistant"));
        ui.label(match self.origin {
            None => tr!("The assistant is off, and nothing leaves this computer. To turn it on, name a server that speaks the OpenAI chat protocol."),
            Some(ServerSource::User) => tr!("The assistant is on. When you ask it, your question and your code go to this server."),
            Some(ServerSource::Relay) => tr!("Your class's server offers the assistant. When you ask it, your question and your code go there, and on to the model that your school has chosen."),
            Some(ServerSource::Class) => tr!("Your class's settings name this server. When you ask the assistant, your question and your code go there."),
            Some(ServerSource::Variables) => tr!("LIFELAB_AI_URL names this server. When you ask the assistant, your question and your code go there."),
        });
        if self.origin == Some(ServerSource::Relay) {
            return;
        }
        let is_own = self.origin.is_none_or(|origin| origin == ServerSource::User);
        if ui.add_enabled_ui(is_own, |ui| server_fields(ui, &mut self.url, &mut self.model)).inner {
            self.key = shell.machine().key_for(&self.url);
        }
        let key = TextEdit::singleline(&mut self.key).password(true);
        field(ui, tr!("Key, if the server wants one"), key);
        ui.weak(match shell.machine().keys.folder() {
            Some(_) => tr!("The key is kept apart from your work, and goes to this server only."),
            None => {
                tr!("The key is forgotten when you close this page, and goes to this server only.")
            }
        });
        ui.horizontal_wrapped(|ui| {
            let text = if self.origin.is_none() { tr!("Turn on") } else { tr!("Save") };
            if primary_if(ui, check_url(&self.url).is_ok(), text) {
                self.save(is_own, shell);
            }
            if self.origin == Some(ServerSource::User) && ui.button(tr!("Turn off")).clicked() {
                self.url.clone_from(&shell.settings().assistant_url);
                self.key.clear();
                self.save_key(shell);
                (self.url, self.model) = Default::default();
                self.save(is_own, shell);
            }
        });
    }

    fn save(&mut self, is_own: bool, shell: &mut Shell) {
        if is_own {
            shell.change_settings(|settings| {
                self.url.trim().clone_into(&mut settings.assistant_url);
                self.model.trim().clone_into(&mut settings.assistant_model);
            });
        }
        if self.save_key(shell) {
            shell.toast(Tone::Good, tr!("The assistant's settings are saved."));
            *self = Self::new(shell);
        }
    }

    fn save_key(&self, shell: &mut Shell) -> bool {
        shell.report(shell.machine().save_key(&self.url, &self.key)).is_some()
    }
}

/// The `assistant` section of `class.json`.
pub fn class_form(ui: &mut Ui, lesson: &Lesson, class: &mut ClassSettings) {
    ui.heading(tr!("Assistant"));
    ui.label(tr!("The lesson needs no assistant. With an address here, students' questions and code go to that server. A key does not belong in this file: students enter it in their settings."));
    let assistant = &mut class.assistant;
    server_fields(ui, &mut assistant.url, &mut assistant.model);
    section(ui, tr!("How it may help, whichever server is used"));
    tabs(ui, &mut assistant.level, &Level::ALL.map(|level| (level, level.label())));
    ui.collapsing(tr!("Step by step"), |ui| {
        let label = |level: Option<Level>| level.map_or_else(|| tr!("As above"), Level::label);
        for step in &lesson.steps {
            let before = assistant.level_set_for(step);
            let mut level = before;
            ui.horizontal_wrapped(|ui| {
                let choice =
                    ComboBox::from_id_salt(&step.id).width(150.0).selected_text(label(level));
                let choice = choice.show_ui(ui, |ui| {
                    for choice in std::iter::once(None).chain(Level::ALL.map(Some)) {
                        ui.selectable_value(&mut level, choice, label(choice));
                    }
                });
                choice.response.labelled_by(ui.label(step.heading()).id);
            });
            if level != before {
                assistant.set_level(step, level);
            }
        }
    });
}

/// Gives whether the address was changed.
fn server_fields(ui: &mut Ui, url: &mut String, model: &mut String) -> bool {
    let changed =
        field(ui, tr!("Address of the server"), TextEdit::singleline(url).hint_text(EXAMPLE_URL));
    if let Some(error) = check_url(url).err().filter(|_| !url.trim().is_empty()) {
        ui.colored_label(palette(ui).warning, error.to_string());
    }
    field(ui, tr!("Model"), TextEdit::singleline(model));
    changed
}

fn field(ui: &mut Ui, label: String, edit: TextEdit) -> bool {
    ui.weak(&label);
    let edit = edit.desired_width(f32::INFINITY).margin(6).char_limit(MAX_FIELD_LENGTH);
    ui.add(edit).accessible_name(label).changed()
}
