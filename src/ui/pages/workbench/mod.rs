//! The screen where students spend a lesson: steps, task, editor, checks and the running game.

mod answer;
mod assistant;
mod catch;
mod confetti;
mod game;
mod guide;
mod layout;
mod needs;
mod order;
mod passed;
mod steps;

use egui::{Context, Ui};

use self::assistant::AssistantPanel;
use self::catch::CatchPanel;
use self::confetti::Confetti;
use self::guide::GuideTab;
use self::layout::Pane;
use self::needs::{Needs, Origin};
use crate::base::language;
use crate::classroom::{ClassSettings, lessons};
use crate::lesson::{Journal, LessonError, Progress};
use crate::live::{Checked, LiveLesson, Student};
use crate::remote::api::work::Status;
use crate::service::Service;
use crate::service::game::Request;
use crate::tr;
use crate::ui::drawer::Drawer;
use crate::ui::editor::{Editor, OpenFile, Pace};
use crate::ui::game::GamePane;
use crate::ui::widgets::Tone;
use crate::ui::{Page, Route, Shell};

pub struct Workbench {
    student: Student,
    editor: Editor,
    drawer: Drawer,
    session: LiveLesson,
    game_pane: GamePane,
    /// The language that the lesson's texts are in.
    language: String,
    /// The editor's revision that the student's work holds. `None` if it is to be read anew.
    revision: Option<u64>,
    /// The pane in front, where there is no room for all.
    pane: Pane,
    guide: GuideTab,
    assistant: AssistantPanel,
    catch: CatchPanel,
    needs: Needs,
    compares: bool,
    confetti: Confetti,
}

impl Workbench {
    /// Without a step, the lesson opens where the student left it.
    pub fn open(name: &str, step: Option<&str>, shell: &mut Shell) -> Result<Self, LessonError> {
        let student = Student::new(&shell.workspace, lessons::load(&shell.workspace, name)?);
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
            drawer: Drawer::new(&shell.service),
            session: LiveLesson::new(&shell.service),
            game_pane: GamePane::new(shell),
            language: language::current(),
            revision: None,
            pane: Pane::Task,
            guide: GuideTab::Task,
            assistant: AssistantPanel::default(),
            catch: CatchPanel::default(),
            needs: Needs::default(),
            compares: false,
            confetti: Confetti::default(),
        };
        workbench.assistant.load_journal(&mut workbench.student);
        workbench.needs.origin = Origin::take(shell.context());
        workbench.go_to(place);
        Ok(workbench)
    }

    fn go_to(&mut self, place: usize) {
        self.assistant.leave_step(&self.student);
        self.catch = CatchPanel::default();
        self.student.go_to(place);
        self.needs.follow(&self.student);
        self.editor.set_files(self.files());
        let (lesson, step) = (&self.student.lesson, self.student.step());
        self.editor
            .set_tabs([&step.file, &lesson.helpers.name, &step.checks.name].map(String::as_str));
        self.drawer.reset();
        // A check's board belongs to its step.
        self.game_pane.game.send(Request::LeaveCheck);
        (self.pane, self.guide, self.revision) = (Pane::Task, GuideTab::Task, None);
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
        self.notice_changes(shell);
        if let Some(wait) = self.student.save_if_due(ctx.time()) {
            ctx.request_repaint_after_secs(wait as f32);
        }
        self.assistant.tick(ctx, &shell.service, &self.student);
        self.game_pane.poll(shell);
        let pace = self.editor.tick(ctx);
        if pace != Pace::Typing && !self.is_current() {
            if self.revision.replace(self.editor.revision()).is_some() {
                self.needs.note_edit(ctx.time());
            }
            self.student.reload_work(self.editor.texts());
            self.session.take_up(&self.student);
        }
        // Half a line may well parse, and would stop the game with an error.
        if pace == Pace::Resting || self.fresh_results().is_some_and(Checked::passed) {
            self.session.update_game(&self.student, &self.game_pane.game);
        }
        if self.session.poll(&mut self.student, &mut self.game_pane.game) {
            self.drawer.show_checks();
            self.confetti.throw(ctx);
        }
        self.drawer.tick(&mut self.editor);
        let problems = self.session.problems(&self.student, &self.game_pane.game);
        if let Some(problems) = problems.filter(|_| self.is_current()) {
            self.editor.set_problems(problems);
        }
        self.report_status(shell);
    }

    /// While the checks run again, the teacher keeps their last results.
    fn report_status(&self, shell: &mut Shell) {
        let Some(syncer) = &mut shell.syncer else { return };
        let Student { lesson, scheme, progress, work, .. } = &self.student;
        let step = self.student.step();
        let status = Status::in_step(lesson, scheme, progress, step);
        let is_begun = work.text(&step.file).is_some_and(|it| it.trim() != step.starter.trim());
        syncer.set_status(match self.session.pipeline().latest(&step.checks.name) {
            Some(checked) => status.with_checks(&checked.report, is_begun),
            None => status,
        });
    }

    fn follow_class(&mut self, shell: &mut Shell) {
        let before = self.student.class.clone();
        self.student.follow_class();
        let (class, name) = (&self.student.class, &self.student.lesson.name);
        self.compares &= !class.hide_solutions;
        if class.lesson != before.lesson && class.lesson != *name {
            let text =
                tr!("Your class is taking another lesson now. You find it on the home screen.");
            shell.toast(Tone::Info, text);
        }
        if class.lessons.get(name) != before.lessons.get(name) {
            self.reload_lesson(&shell.service);
        }
    }

    fn notice_changes(&mut self, shell: &mut Shell) {
        let changed = &shell.changed.clone();
        self.editor.files_changed(changed);
        self.editor.set_comments(shell.inbox.comments(), false);
        let name = self.student.lesson.name.clone();
        let borrowed = self.student.borrowed();
        let own_lesson = format!("lessons/{name}/");
        if self.language != language::current()
            || changed.iter().any(|it| it.starts_with(&own_lesson))
        {
            self.reload_lesson(&shell.service);
        }
        if changed.iter().any(|path| path == ClassSettings::FILE) {
            self.follow_class(shell);
        } else if changed.contains(&Progress::path(&name)) {
            self.student.reload_progress();
        }
        if changed.contains(&Journal::path(&name)) {
            self.assistant.load_journal(&mut self.student);
        }
        if self.student.borrowed() != borrowed {
            self.session.outdate_game();
        }
    }

    /// A lesson that no longer loads stays as it was.
    fn reload_lesson(&mut self, service: &Service) {
        self.language = language::current();
        self.student.save_answers();
        match lessons::load(&self.student.workspace, &self.student.lesson.name) {
            Ok(lesson) => {
                self.student.set_lesson(lesson);
                self.session = LiveLesson::new(service);
                self.go_to(self.student.place());
            }
            Err(error) => self.student.warning = Some(error.to_string()),
        }
    }

    /// Whether the student's work holds the texts in the editor.
    fn is_current(&self) -> bool {
        self.revision == Some(self.editor.revision())
    }

    /// The present step's results, if they are for the text in the editor.
    fn fresh_results(&self) -> Option<&Checked> {
        self.session.fresh_results(&self.student).filter(|_| self.is_current())
    }

    /// Puts what was chosen or moved into the step's file.
    fn write_step(&mut self, ctx: &Context, script: &str) {
        self.editor.write(&self.student.step().file, script, ctx.time());
        ctx.request_repaint();
    }

    fn borrow(&mut self, borrowed: bool) {
        self.student.note(|done| done.borrow(borrowed));
        self.session.outdate_game();
    }
}

/// A question that was sent is in the journal, even if nobody waited for its answer.
impl Drop for Workbench {
    fn drop(&mut self) {
        self.assistant.cancel(&self.student);
    }
}

impl Page for Workbench {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.tick(ui.ctx(), shell);
        let before = (self.revision, self.student.borrowed());
        self.top_bar(ui, shell);
        self.panes(ui, shell);
        self.comparison(ui.ctx());
        self.assistant.dialogs(ui.ctx(), &self.student);
        self.confetti.paint(ui);
        if before != (self.revision, self.student.borrowed()) {
            ui.ctx().request_repaint();
        }
    }

    fn route(&self) -> Option<Route> {
        let (name, step) = (self.student.lesson.name.clone(), self.student.step().key());
        Some(Route::Lesson { name, step: Some(step) })
    }

    fn save(&mut self, _: &mut Shell) {
        self.editor.save();
        self.student.save_answers();
    }
}
