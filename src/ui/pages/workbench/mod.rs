//! The screen where students spend a lesson: steps, task, editor, checks and the running game.

mod assistant;
mod catch;
mod checker;
mod confetti;
mod guide;
mod layout;
mod live;
mod passed;
mod steps;
mod student;

use egui::{Context, Ui};

use self::assistant::Asking;
use self::catch::Catching;
use self::checker::Checker;
use self::confetti::Confetti;
use self::guide::Guide;
use self::layout::Pane;
use self::live::LiveGame;
use self::student::Student;
use crate::base::{Diagnostic, Severity, language};
use crate::classroom::ClassSettings;
use crate::lesson::{Journal, Lesson, LessonError, Progress};
use crate::tr;
use crate::ui::drawer::{Checked, Drawer};
use crate::ui::editor::{Editor, OpenFile, Pace};
use crate::ui::waiting::Waiting;
use crate::ui::widgets::Tone;
use crate::ui::{Page, Shell};

pub struct Workbench {
    student: Student,
    editor: Editor,
    drawer: Drawer,
    checker: Checker,
    game: LiveGame,
    /// The language that the lesson's texts are in.
    language: String,
    /// The editor's revision that the student's work holds. `None` if it is to be read anew.
    revision: Option<u64>,
    /// Whether the game has yet to take up the student's work.
    game_lags: bool,
    reviewing: Waiting<Vec<Diagnostic>>,
    reviewed: Vec<Diagnostic>,
    /// The pane in front, where there is no room for all.
    pane: Pane,
    guide: Guide,
    asking: Asking,
    catching: Catching,
    compares: bool,
    confetti: Confetti,
}

impl Workbench {
    /// Without a step, the lesson opens where the student left it.
    pub fn open(name: &str, step: Option<&str>, shell: &mut Shell) -> Result<Self, LessonError> {
        let student = Student::new(&shell.workspace, Lesson::load(&shell.workspace, name)?);
        let mut place = student.place();
        match step.map(|step| student.lesson.find(step)) {
            Some(Ok(step)) => {
                place =
                    student.lesson.steps.iter().position(|it| it.id == step.id).unwrap_or(place);
            }
            Some(Err(error)) => shell.toast(Tone::Warning, error.to_string()),
            None => {}
        }
        let mut workbench = Self {
            student,
            editor: Editor::default(),
            drawer: Drawer::default(),
            checker: Checker::default(),
            game: LiveGame::default(),
            language: language::current(),
            revision: None,
            game_lags: true,
            reviewing: Waiting::default(),
            reviewed: Vec::new(),
            pane: Pane::Task,
            guide: Guide::Task,
            asking: Asking::default(),
            catching: Catching::default(),
            compares: false,
            confetti: Confetti::default(),
        };
        workbench.asking.load_journal(&mut workbench.student);
        workbench.go_to(place);
        Ok(workbench)
    }

    fn go_to(&mut self, place: usize) {
        self.asking.leave_step(&self.student);
        self.catching = Catching::default();
        self.student.go_to(place);
        self.editor.set_files(self.files());
        let (lesson, step) = (&self.student.lesson, self.student.step());
        self.editor
            .set_tabs([&step.file, &lesson.helpers.name, &step.checks.name].map(String::as_str));
        self.drawer = Drawer::default();
        self.game.leave_step();
        (self.pane, self.guide, self.revision) = (Pane::Task, Guide::Task, None);
    }

    /// The step's checks, the game's wiring, and all of the student's files. No reference.
    fn files(&self) -> Vec<OpenFile> {
        let Student { workspace, lesson, .. } = &self.student;
        let checks = &self.student.step().checks;
        let note = tr!("These checks test your step. You can read them, but not change them.");
        let mut files = vec![OpenFile::read_only(&checks.name, &checks.text, note)];
        for source in &lesson.mode.sources {
            if lesson.steps.iter().all(|step| step.reference.name != source.name) {
                let note =
                    tr!("This wiring calls your functions. You can read it, but not change it.");
                files.push(OpenFile::read_only(&source.name, &source.text, note));
            }
        }
        let own = lesson.starters();
        files.extend(own.map(|(path, starter)| OpenFile::editable(workspace, path, Some(starter))));
        files
    }

    fn tick(&mut self, ctx: &Context, shell: &mut Shell) {
        self.notice_changes(&shell.changed);
        self.student.tick(ctx);
        self.asking.tick(ctx, &self.student);
        let pace = self.editor.tick(ctx);
        if pace != Pace::Typing && self.revision != Some(self.editor.revision()) {
            self.take_up_work();
        }
        // Half a line may well parse, and would stop the game with an error.
        let is_safe = pace == Pace::Resting || self.fresh_results().is_some_and(Checked::passed);
        if self.game_lags && is_safe {
            self.game_lags = false;
            self.game.follow(&self.student);
        }
        // The game's change is what the student looks for, so it has the processor first.
        let is_reloading = self.game.session().is_some() && self.game.is_following();
        self.game.tick(ctx, shell);
        if !is_reloading && self.checker.tick(ctx, &mut self.student) {
            self.drawer.show_checks();
            self.confetti.throw(ctx);
        }
        self.drawer.tick(ctx, &mut self.editor);
        self.update_problems(ctx);
    }

    fn notice_changes(&mut self, changed: &[String]) {
        self.editor.files_changed(changed);
        let name = self.student.lesson.name.clone();
        let borrowed = self.student.borrowed();
        let own_lesson = format!("lessons/{name}/");
        if self.language != language::current()
            || changed.iter().any(|it| it.starts_with(&own_lesson))
        {
            self.reload_lesson();
        }
        if changed.iter().any(|path| path == ClassSettings::FILE) {
            self.student.follow_class();
        } else if changed.contains(&Progress::path(&name)) {
            self.student.reload_progress();
        }
        if changed.contains(&Journal::path(&name)) {
            self.asking.load_journal(&mut self.student);
        }
        self.game_lags |= self.student.borrowed() != borrowed;
    }

    /// A lesson that no longer loads stays as it was.
    fn reload_lesson(&mut self) {
        self.language = language::current();
        self.student.save_answers();
        match Lesson::load(&self.student.workspace, &self.student.lesson.name) {
            Ok(lesson) => {
                self.student.set_lesson(lesson);
                self.checker = Checker::default();
                self.go_to(self.student.place());
            }
            Err(error) => self.student.trouble = Some(error.to_string()),
        }
    }

    fn take_up_work(&mut self) {
        self.revision = Some(self.editor.revision());
        self.student.reload_work(self.editor.texts());
        self.game_lags = true;
        let sources = self.student.lesson.sources(&self.student.work, self.student.step());
        self.reviewing.start(move || crate::analysis::lint(&sources, &crate::check::environment()));
    }

    /// The present step's results, if they are for the text in the editor.
    fn fresh_results(&self) -> Option<&Checked> {
        let is_fresh = self.revision == Some(self.editor.revision())
            && self.checker.is_fresh(&self.student, self.student.place());
        self.checker.results(&self.student).filter(|_| is_fresh)
    }

    fn update_problems(&mut self, ctx: &Context) {
        if let Some(reviewed) = self.reviewing.poll(ctx) {
            self.reviewed = reviewed;
            self.reviewed.retain(|problem| self.editor.is_editable(&problem.file));
        }
        if self.reviewing.is_busy() || self.revision != Some(self.editor.revision()) {
            return;
        }
        let mut problems = self.reviewed.clone();
        // One mistake is enough at a time: the later ones often follow from it.
        if !self.has_error() {
            problems.extend(self.fresh_results().and_then(|it| it.problems().next()).cloned());
        }
        if !self.game_lags && !self.game.is_following() {
            problems.extend(self.game.stand_ins.iter().map(|it| it.problem.clone()));
            let session = self.game.session().filter(|_| self.game.stand_ins.is_empty());
            problems.extend(session.and_then(|session| session.problem()).cloned());
        }
        self.editor.set_problems(problems);
    }

    /// Whether the step's file or the helpers have a mistake that shows without running them.
    fn has_error(&self) -> bool {
        self.reviewed.iter().any(|problem| problem.severity == Severity::Error)
    }

    fn borrow(&mut self, borrowed: bool) {
        self.student.note(|done| done.borrow(borrowed));
        self.game_lags = true;
    }
}

/// A question that was sent is in the journal, even if nobody waited for its answer.
impl Drop for Workbench {
    fn drop(&mut self) {
        self.asking.cancel(&self.student);
    }
}

impl Page for Workbench {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.tick(ui.ctx(), shell);
        let before = (self.revision, self.game_lags);
        self.top_bar(ui, shell);
        self.panes(ui, shell);
        self.comparison(ui.ctx());
        self.asking.dialogs(ui.ctx(), &self.student);
        self.confetti.paint(ui);
        if before != (self.revision, self.game_lags) {
            ui.ctx().request_repaint();
        }
    }

    fn route(&self) -> Option<crate::ui::Route> {
        let (name, step) = (self.student.lesson.name.clone(), self.student.step().key());
        Some(crate::ui::Route::Lesson { name, step: Some(step) })
    }

    fn save(&mut self, _: &mut Shell) {
        self.editor.save();
        self.student.save_answers();
    }
}
