//! The teacher's page: marking, the tournament, class settings and own lessons.

mod authoring;
mod class;

use std::sync::Arc;

use egui::{ComboBox, Frame, Margin, Ui};

pub use class::{adopt_class_file, is_class_file};

use super::marking::{LiveMarks, MarksView, TournamentView};
use crate::base::language;
use crate::classroom::marking::Setup;
use crate::classroom::{ClassSettings, lessons};
use crate::lesson::{self, Lesson, LessonError};
use crate::live::LiveGradebook;
use crate::mode::Recording;
use crate::tr;
use crate::ui::class_form::form;
use crate::ui::widgets::{self, Tone};
use crate::ui::{Page, PickedFile, Shell, theme, top_bar};
use crate::workspace::{StorageError, Workspace};
use authoring::Authoring;

pub struct Teacher {
    tab: Tab,
    selection: LessonSelection,
    /// The lesson that the teacher has chosen in place of the class's.
    chosen: Option<String>,
    live: LiveMarks,
    gradebook: LiveGradebook,
    view: MarksView,
    tournament: TournamentView,
    authoring: Authoring,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Marks,
    Tournament,
    Class,
    Lessons,
}

/// What the page has read from the teacher's own workspace.
struct LessonSelection {
    language: String,
    names: Vec<String>,
    name: String,
    lesson: Result<Arc<Lesson>, LessonError>,
    class: Result<ClassSettings, StorageError>,
}

impl LessonSelection {
    /// Without a name, it takes the lesson of the class settings.
    fn load(workspace: &Workspace, name: Option<&str>) -> Self {
        let class = ClassSettings::load(workspace);
        let usual = class.as_ref().map_or(lesson::MAIN_LESSON, |class| &class.lesson);
        let name = name.unwrap_or(usual).to_owned();
        let names = lessons::names(workspace);
        let lesson = lessons::load(workspace, &name).map(Arc::new);
        Self { language: language::current(), names, name, lesson, class }
    }
}

fn setup(workspace: &Workspace, lesson: Option<&str>) -> Result<Setup, LessonError> {
    Setup::new(workspace, ClassSettings::find(workspace)?, lesson)
}

impl Teacher {
    pub fn new(shell: &mut Shell) -> Self {
        Self {
            tab: Tab::Marks,
            selection: LessonSelection::load(&shell.workspace, None),
            chosen: None,
            live: LiveMarks::new(setup(&shell.workspace, None), shell),
            gradebook: LiveGradebook::of_files(&shell.workspace),
            view: MarksView::default(),
            tournament: TournamentView::new(),
            authoring: Authoring::default(),
        }
    }

    fn choose(&mut self, workspace: &Workspace, lesson: String) {
        self.chosen = Some(lesson);
        self.reload(workspace);
    }

    fn reload(&mut self, workspace: &Workspace) {
        self.selection = LessonSelection::load(workspace, self.chosen.as_deref());
        self.live.mark_by(setup(workspace, self.chosen.as_deref()));
    }

    fn header(&mut self, ui: &mut Ui, shell: &Shell) {
        let tabs = [
            (Tab::Marks, tr!("Marks")),
            (Tab::Tournament, tr!("Tournament")),
            (Tab::Class, tr!("Class")),
            (Tab::Lessons, tr!("Lessons")),
        ];
        let mut name = self.selection.name.clone();
        ui.horizontal_wrapped(|ui| {
            widgets::tabs(ui, &mut self.tab, &tabs);
            if self.selection.names.len() > 1 {
                if theme::is_narrow(ui.ctx()) {
                    ui.end_row()
                } else {
                    ui.add_space(12.0)
                }
                let label = ui.weak(tr!("Lesson"));
                let choices = |ui: &mut Ui| {
                    for choice in &self.selection.names {
                        ui.selectable_value(&mut name, choice.clone(), choice);
                    }
                };
                let list = ComboBox::from_id_salt("lesson").selected_text(&self.selection.name);
                list.show_ui(ui, choices).response.labelled_by(label.id);
            }
        });
        if name != self.selection.name {
            self.choose(&shell.workspace, name);
        }
    }

    fn content(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.header(ui, shell);
        ui.add_space(6.0);
        if let Some(reason) = self.live.refusal() {
            widgets::banner(ui, Tone::Bad, reason.to_string());
        }
        match self.tab {
            Tab::Marks => {
                if let Some(problem) = self.gradebook.problem() {
                    widgets::banner(ui, Tone::Bad, problem);
                }
                self.view.ui(ui, &mut self.live, &mut self.gradebook, shell);
                if let Some(lesson) = self.view.wanted_lesson.take() {
                    self.choose(&shell.workspace, lesson);
                }
            }
            Tab::Tournament => self.tournament.ui(ui, &self.live, shell),
            Tab::Class => {
                if form(ui, |ui| class::ui(ui, &self.selection, shell)) {
                    self.choose(&shell.workspace, self.selection.name.clone());
                }
            }
            Tab::Lessons => {
                if let Some(name) = form(ui, |ui| self.authoring.ui(ui, &self.selection, shell)) {
                    self.choose(&shell.workspace, name);
                }
            }
        }
    }
}

impl Page for Teacher {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let matters = |path: &String| path == ClassSettings::FILE || path.starts_with("lessons/");
        if shell.changed.iter().any(matters) || self.selection.language != language::current() {
            self.reload(&shell.workspace);
        }
        self.live.tick(shell);
        // Without class settings, the students' work may have decided the lesson.
        if let Some(found) = self.live.found()
            && found.lesson.name != self.selection.name
        {
            self.selection = LessonSelection::load(&shell.workspace, Some(&found.lesson.name));
        }
        self.tournament.tick(&shell.service);
        if let Some(wait) = self.gradebook.tick() {
            ui.ctx().request_repaint_after(wait);
        }
        if self.tournament.shows_match(ui, shell) || self.view.shows_game(ui, shell) {
            return;
        }
        top_bar(ui, shell, &tr!("For teachers"), super::class::teacher_buttons);
        Frame::new().inner_margin(Margin::symmetric(14, 10)).show(ui, |ui| self.content(ui, shell));
    }

    /// Every file but a recorded game, which is there to be watched.
    fn open_file(&mut self, file: &PickedFile, shell: &mut Shell) -> bool {
        if Recording::read(&file.bytes).is_ok() {
            return false;
        }
        if self.view.open_gradebook(file, shell) {
            self.tab = Tab::Marks;
        } else {
            self.live.add_file(file, shell);
        }
        true
    }

    fn save(&mut self, _: &mut Shell) {
        self.gradebook.save();
    }

    fn takes_hand_ins(&self) -> bool {
        true
    }

    fn open_folder(&mut self, folder: Workspace, shell: &mut Shell) {
        self.live.follow(Some(folder), shell);
    }
}
