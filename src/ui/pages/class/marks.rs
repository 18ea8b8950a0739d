//! The marks of a live class, from the work on its server.

use std::rc::Rc;
use std::sync::Arc;

use egui::{ComboBox, Ui};

use crate::base::language;
use crate::classroom::ClassSettings;
use crate::classroom::feedback::Gradebook;
use crate::classroom::marking::{Setup, Worksheet};
use crate::lesson::{LessonError, Mark};
use crate::live::LiveClass;
use crate::remote::api::StudentId;
use crate::tr;
use crate::ui::pages::marking::{LiveMarks, MarksView, TournamentView};
use crate::ui::widgets::{self, Tone};
use crate::ui::{PickedFile, Shell};
use crate::workspace::Workspace;

/// It marks only while its results are on the screen, since the teacher's laptop also serves.
pub(super) struct ClassMarks {
    /// With what it marks by, from when the class's settings are known.
    live: Option<(LiveMarks, Basis)>,
    /// The last frame in which it has marked, and the student if it was only one.
    marked: Option<(u64, Option<StudentId>)>,
    /// The lesson that the teacher has chosen in place of the class's.
    chosen: Option<String>,
    shows_tournament: bool,
    view: MarksView,
    tournament: TournamentView,
}

#[derive(Clone, PartialEq)]
struct Basis {
    settings: Rc<ClassSettings>,
    lesson: String,
    language: String,
}

impl ClassMarks {
    pub fn new() -> Self {
        let (live, marked, chosen, shows_tournament, view) = Default::default();
        Self { live, marked, chosen, shows_tournament, view, tournament: TournamentView::new() }
    }

    /// A student's own mode, or a match of the tournament, fills the page.
    pub fn shows_game(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        self.tournament.tick(&shell.service);
        self.tournament.shows_match(ui, shell) || self.view.shows_game(ui, shell)
    }

    /// Takes a gradebook, and while the marks are open, Moodle's worksheet.
    pub fn open_file(&mut self, file: &PickedFile, is_open: bool, shell: &mut Shell) -> bool {
        match &mut self.live {
            _ if Gradebook::recognises(&file.bytes) => self.view.open_gradebook(file, shell),
            Some((live, _)) if is_open => {
                if shell.report(Worksheet::from_bytes(&file.bytes)).is_some() {
                    live.files().iter().for_each(|name| live.remove_file(name, shell));
                    live.add_file(file, shell);
                }
                true
            }
            _ => false,
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, class: &mut LiveClass, shell: &mut Shell) {
        let Some(settings) = class.settings() else { return };
        let mut lesson = self.chosen.clone().unwrap_or_else(|| settings.lesson.clone());
        ui.horizontal_wrapped(|ui| {
            let tabs = [(false, tr!("Table")), (true, tr!("Tournament"))];
            widgets::tabs(ui, &mut self.shows_tournament, &tabs);
            let list = ComboBox::from_id_salt("marked lesson").selected_text(&lesson);
            let choices = |ui: &mut Ui| {
                for name in class.lesson_names() {
                    if ui.selectable_value(&mut lesson, name.clone(), &name).clicked() {
                        self.chosen = Some(name);
                    }
                }
            };
            list.show_ui(ui, choices).response.accessible_name(tr!("Lesson"));
        });
        let is_marking = self.mark(class, &lesson, None, shell);
        let Some((live, _)) = self.live.as_mut().filter(|_| is_marking) else {
            ui.weak(tr!("Asking the server."));
            return;
        };
        if let Some(reason) = live.refusal() {
            widgets::banner(ui, Tone::Bad, reason.to_string());
        }
        match self.shows_tournament {
            true => self.tournament.ui(ui, live, shell),
            false => self.view.ui(ui, live, &mut class.gradebook, shell),
        }
        self.chosen = self.view.wanted_lesson.take().or(self.chosen.take());
    }

    /// One student's mark, once their checks have run. Asking in each frame keeps it up to date.
    pub fn mark_of(
        &mut self,
        class: &mut LiveClass,
        student: StudentId,
        lesson: &str,
        shell: &mut Shell,
    ) -> Result<Option<Mark>, LessonError> {
        let is_marking = self.mark(class, lesson, Some(student), shell);
        let Some((live, _)) = self.live.as_ref().filter(|_| is_marking) else { return Ok(None) };
        let mark = live.marks().and_then(|marks| Some(marks.mark(marks.students.first()?)));
        live.refusal().cloned().map_or(Ok(mark), Err)
    }

    /// Goes on marking the class or one student. Gives `false` while their work is not here yet.
    fn mark(
        &mut self,
        class: &mut LiveClass,
        lesson: &str,
        only: Option<StudentId>,
        shell: &mut Shell,
    ) -> bool {
        let Some(settings) = class.settings() else { return false };
        let basis = Basis { settings, lesson: lesson.to_owned(), language: language::current() };
        let new = || (LiveMarks::of_server(basis.setup(shell), shell), basis.clone());
        let (live, before) = self.live.get_or_insert_with(new);
        if *before != basis {
            live.mark_by(basis.setup(shell));
            *before = basis;
        }
        let frame = shell.context().cumulative_frame_nr();
        let goes_on = self.marked.is_some_and(|(last, whom)| whom == only && frame <= last + 1);
        let work = match only {
            Some(student) => class.work(student).map(|work| vec![(student, work)]),
            None => class.all_work(),
        };
        match work {
            Some(work) => live.set_work(
                work.iter().map(|(id, work)| (id.to_string(), Arc::clone(work))).collect(),
            ),
            None if goes_on => {}
            None => return false,
        }
        if !goes_on {
            // Marks from an earlier look at this tab must not be returned as today's.
            live.forget_marks();
        }
        self.marked = Some((frame, only));
        live.tick(shell);
        true
    }
}

impl Basis {
    /// With a lesson as the students have it, or else as the teacher does.
    fn setup(&self, shell: &Shell) -> Result<Setup, LessonError> {
        let with =
            |workspace| Setup::new(workspace, Some((*self.settings).clone()), Some(&self.lesson));
        let nothing = Workspace::in_memory();
        with(&nothing).or_else(|_| with(&shell.workspace))
    }
}
