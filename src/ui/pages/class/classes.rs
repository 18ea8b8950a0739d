//! The classes on this computer: starting, adding, renaming and removing them.

use egui::{Sides, Ui};

use crate::live::class::{Host, HostOptions};
use crate::server::store::{Class, ClassId, Store, StoreError};
use crate::tr;
use crate::ui::theme::{bold, palette};
use crate::ui::widgets::{self, Icon, IconButton, Prompt, Tone};
use crate::ui::{Route, Shell};

pub(super) struct Classes {
    options: HostOptions,
    /// Each with the number of its students.
    list: Result<Vec<(Class, usize)>, StoreError>,
    question: Option<Question>,
}

enum Question {
    /// Of a class, or for a new one.
    Name(Option<ClassId>, Prompt),
    Remove(Class),
}

/// Serves the computer's one class, which it makes if there is none.
pub(super) fn start_only_class(shell: &mut Shell) {
    let Some(options) = shell.start.hosting.clone() else { return };
    // The list of classes tells what has failed.
    let Ok(store) = Store::open(&options.data) else { return };
    let class = match store.classes().as_deref() {
        Ok([]) => shell.report(store.add_class(&tr!("My class"), &[])).map(|(class, ..)| class.id),
        Ok([only]) => Some(only.id),
        _ => None,
    };
    shell.host = class.and_then(|class| shell.report(Host::start(&options, class)));
}

impl Classes {
    pub fn of(shell: &Shell) -> Option<Self> {
        let options = shell.start.hosting.clone().filter(|_| !shell.is_hosting())?;
        Some(Self { list: list(&options), options, question: None })
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.heading(tr!("Classes on this computer"));
        ui.label(tr!("While a class runs, students on your network reach this computer. Their work is kept on it from week to week."));
        match self.list.clone() {
            Ok(list) => list.iter().for_each(|(class, size)| self.row(ui, class, *size, shell)),
            Err(error) => widgets::banner(ui, Tone::Bad, error.to_string()),
        }
        if widgets::framed_button(ui, Icon::Plus, tr!("Add a class")) {
            self.question = Some(Question::Name(None, Prompt::default()));
        }
        let Some(mut question) = self.question.take() else { return };
        let title = match question {
            Question::Name(..) => tr!("Name of the class"),
            Question::Remove(_) => tr!("Remove this class?"),
        };
        if widgets::modal(ui.ctx(), &title, |ui| question.ui(ui, &self.options, shell)) {
            self.question = Some(question);
        } else {
            self.list = list(&self.options);
        }
    }

    fn row(&mut self, ui: &mut Ui, class: &Class, count: usize, shell: &mut Shell) {
        let about = |ui: &mut Ui| {
            widgets::name_label(ui, &class.name, bold(16.0), palette(ui).text);
            ui.weak(tr!("{count} student" | "{count} students", count));
        };
        let buttons = |ui: &mut Ui| {
            let start = IconButton::new(Icon::Play, tr!("Start")).with_text().primary();
            if ui.add(start).accessible_name(tr!("Start {name}", name = class.name)).clicked() {
                shell.host = shell.report(Host::start(&self.options, class.id));
                if shell.is_hosting() {
                    shell.go(Route::StartClass);
                }
            }
            if widgets::icon_button(ui, Icon::Bin, tr!("Remove {name}", name = class.name)) {
                self.question = Some(Question::Remove(class.clone()));
            }
            if widgets::icon_button(ui, Icon::Pen, tr!("Rename {name}", name = class.name)) {
                let name = Prompt::new(class.name.clone());
                self.question = Some(Question::Name(Some(class.id), name));
            }
        };
        widgets::inner_card(ui, |ui| {
            Sides::new().shrink_left().truncate().show(ui, about, buttons)
        });
    }
}

impl Question {
    fn ui(&mut self, ui: &mut Ui, options: &HostOptions, shell: &mut Shell) {
        let store = || Store::open(&options.data);
        let is_done = match self {
            Self::Name(class, name) => {
                let label = ui.label(tr!("What is the class called?")).id;
                let is_entered =
                    name.ui(ui, |ui, it| ui.add(it.hint_text("7b")).labelled_by(label));
                (widgets::primary(ui, tr!("Save")) || is_entered)
                    && name.accept(store().and_then(|store| match class {
                        Some(class) => store.rename_class(*class, &name.text),
                        None => store.add_class(&name.text, &[]).map(drop),
                    }))
            }
            Self::Remove(class) => {
                widgets::name_label(ui, &class.name, bold(16.0), palette(ui).text);
                ui.label(tr!("Its students, their cards and all their work are deleted from this computer. That cannot be undone."));
                ui.button(tr!("Remove for good")).clicked()
                    && shell.report(store().and_then(|it| it.remove_class(class.id))).is_some()
            }
        };
        if is_done {
            ui.close();
        }
    }
}

fn list(options: &HostOptions) -> Result<Vec<(Class, usize)>, StoreError> {
    let store = Store::open(&options.data)?;
    let with_size = |class: Class| store.students(class.id).map(|it| (class, it.len()));
    store.classes()?.into_iter().map(with_size).collect()
}
