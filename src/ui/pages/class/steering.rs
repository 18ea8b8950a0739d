//! How do I steer? The class settings, which reach everyone at once.

use egui::{ComboBox, Context, Ui};

use crate::classroom::ClassSettings;
use crate::lesson::LessonError;
use crate::live::LiveClass;
use crate::tr;
use crate::ui::Shell;
use crate::ui::class_form::{class_fields, form};
use crate::ui::theme::palette;
use crate::ui::widgets::{self, Tone};

#[derive(Default)]
pub(super) struct Steering {
    /// Settings that are being typed, or that cannot be used.
    draft: Option<ClassSettings>,
    problem: Option<LessonError>,
    #[cfg(not(target_arch = "wasm32"))]
    sharing: crate::ui::assistant::Sharing,
}

impl Steering {
    /// Half an address must not reach the class, so nothing is sent during typing.
    pub fn tick(&mut self, class: &mut LiveClass, context: &Context) {
        if self.problem.is_none()
            && !context.text_edit_focused()
            && let Some(draft) = self.draft.take()
            && let Err(problem) = class.set_settings(draft.clone())
        {
            (self.draft, self.problem) = (Some(draft), Some(problem));
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, class: &LiveClass, shell: &mut Shell) {
        let Some(shared) = class.settings() else {
            ui.weak(tr!("Asking the server."));
            return;
        };
        self.status(ui, class);
        let before = self.draft.as_ref().unwrap_or(&shared);
        let mut settings = before.clone();
        form(ui, |ui| {
            widgets::card(ui, |ui| lesson_card(ui, &mut settings, class, shell));
            if let Some(lesson) = class.lesson(&settings.lesson) {
                class_fields(ui, &lesson, &mut settings);
            }
            #[cfg(not(target_arch = "wasm32"))]
            self.sharing.ui(ui, shell);
        });
        if settings != *before {
            (self.draft, self.problem) = (Some(settings), None);
            ui.ctx().request_repaint();
        }
    }

    fn status(&mut self, ui: &mut Ui, class: &LiveClass) {
        if let Some(reason) = &self.problem {
            let text = tr!("The settings have not reached the class. {reason}", reason);
            if widgets::banner_with_button(ui, Tone::Bad, text, tr!("Take the change back")) {
                *self = Self::default();
            }
        } else if self.draft.is_some() || class.has_unsent_settings() {
            widgets::badge(ui, tr!("Not sent yet"), palette(ui).warning);
        } else {
            widgets::badge(ui, tr!("The class has these settings"), palette(ui).good);
        }
    }
}

fn lesson_card(ui: &mut Ui, settings: &mut ClassSettings, class: &LiveClass, shell: &mut Shell) {
    let label = ui.heading(tr!("Lesson")).id;
    let title = |name: &str| class.lesson(name).map_or(name.to_owned(), |it| it.title.clone());
    let list = ComboBox::from_id_salt("lesson").selected_text(title(&settings.lesson)).truncate();
    let choices = |ui: &mut Ui| {
        for name in class.lesson_names() {
            if ui.selectable_label(name == settings.lesson, title(&name)).clicked() {
                settings.set_lesson(&name);
            }
        }
    };
    list.width(280.0).show_ui(ui, choices).response.labelled_by(label);
    ui.horizontal_wrapped(|ui| {
        if ui.button(tr!("Take over my class.json")).clicked() {
            match shell.report(ClassSettings::find(&shell.workspace)) {
                Some(Some(own)) => {
                    let mut lessons = std::mem::take(&mut settings.lessons);
                    lessons.extend(own.lessons.clone());
                    *settings = ClassSettings { lessons, ..own };
                }
                Some(None) => shell.toast(Tone::Info, tr!("This workspace has no class.json.")),
                None => {}
            }
        }
        if !settings.lessons.is_empty()
            && ui.button(tr!("Send my lessons again")).clicked()
            && let Some(fresh) = shell.report(settings.with_own_lessons(&shell.workspace))
        {
            settings.lessons.extend(fresh.lessons);
        }
        // An earlier lesson stays with the class, since students may still be in it.
        let named: Vec<String> = settings.named_lessons().cloned().collect();
        settings.lessons.retain(|name, _| {
            named.contains(name) || !ui.button(tr!("Take back {lesson}", lesson = name)).clicked()
        });
    });
}
