//! A lesson's live session: each edit is linted and checked, and the game takes it up.

use std::sync::Arc;

use super::{Checked, LiveGame, Pipeline, Student};
use crate::base::{Diagnostic, Severity, Source};
use crate::lesson::{Playable, Progress, StandIn, Step, Work, open_step};
use crate::service::game::Request;
use crate::service::tasks::Assemble;
use crate::service::{Pending, Service};

pub struct LiveLesson {
    service: Service,
    pipeline: Pipeline,
    /// Whether the game has yet to take up the student's work.
    game_lags: bool,
    assembling: Pending<Playable>,
    /// The work that is being assembled, and the files of it that are not tried again.
    assembled: (Work, Vec<StandIn>),
    /// The student's files that the game runs without, and the work that they were found in.
    stand_ins: Vec<StandIn>,
    tried: Work,
    /// What the game was last told of the open step, if it has a scene for each.
    scene: Option<Source>,
}

impl LiveLesson {
    pub fn new(service: &Service) -> Self {
        let (assembling, assembled, stand_ins, tried, scene) = Default::default();
        let (service, pipeline) = (service.clone(), Pipeline::new(service));
        Self { service, pipeline, game_lags: true, assembling, assembled, stand_ins, tried, scene }
    }

    /// Call it when the student's work or their step has changed.
    pub fn take_up(&mut self, student: &Student) {
        let Student { lesson, work, progress, .. } = student;
        self.game_lags = true;
        self.pipeline.lint(vec![lesson.sources(work, student.step())]);
        // An untouched step fails anyway, so it waits until it is opened.
        let is_begun = |step: &&Step| {
            let is_edited = work.text(&step.file) != Some(&step.starter);
            step.id != student.step().id && (is_edited || progress.of(step).passes)
        };
        let steps = std::iter::once(student.step()).chain(lesson.steps.iter().filter(is_begun));
        self.pipeline.check(steps.map(|step| lesson.job(step, work)).collect());
    }

    /// Call it when a step has been borrowed or given back, or a check has been opened in the game.
    pub(crate) fn outdate_game(&mut self) {
        self.game_lags = true;
    }

    /// Has the game take up the student's files, if it lags behind them.
    pub fn update_game(&mut self, student: &Student, game: &LiveGame) {
        if !std::mem::take(&mut self.game_lags) {
            return;
        }
        if game.may_show_call()
            && let Some(mode) = student.lesson.job(student.step(), &student.work).mode()
        {
            game.send(Request::ReloadCheck(Arc::new(mode.clone())));
        }
        let (running, still_broken) = (game.own_mode().cloned(), self.still_broken(student));
        let mut work = student.work.clone();
        for (path, starter) in student.lesson.starters() {
            if still_broken.iter().any(|stand_in| stand_in.file == path) {
                let mut sources = running.iter().flat_map(|mode| &mode.sources);
                let in_use = sources.find(|source| source.name == path);
                work.set(path, in_use.map_or(starter, |source| &source.text));
            }
        }
        let (lesson, progress) = (student.lesson.clone(), student.progress.clone());
        // Another window may have saved another step as the current one.
        let progress = Progress { current: Some(student.step().id.clone()), ..progress };
        self.assembling = self.service.call(Assemble { lesson, work, progress, running });
        self.assembled = (student.work.clone(), still_broken);
    }

    /// A file that failed is not tried again until it or the helpers change. Otherwise an endless
    /// loop in it would hold up every edit of the other steps.
    fn still_broken(&self, student: &Student) -> Vec<StandIn> {
        let is_same = |path: &str| student.work.text(path) == self.tried.text(path);
        let is_borrowed = |path: &str| {
            let mut steps = student.lesson.steps.iter();
            steps.any(|step| step.file == path && student.progress.of(step).borrowed)
        };
        let holds = |it: &&StandIn| {
            let causes = [&it.file, &it.problem.file, &student.lesson.helpers.name];
            causes.iter().all(|path| is_same(path)) && !is_borrowed(&it.file)
        };
        self.stand_ins.iter().filter(holds).cloned().collect()
    }

    /// Takes in what the runners have found. Gives `true` when the present step comes to pass.
    pub fn poll(&mut self, student: &mut Student, game: &mut LiveGame) -> bool {
        if let Some(playable) = self.assembling.poll() {
            (self.tried, self.stand_ins) = std::mem::take(&mut self.assembled);
            let mode = playable.map(|Playable { mode, stand_ins }| {
                self.stand_ins.splice(..0, stand_ins);
                mode
            });
            match mode {
                Ok(mode) if open_step::of(&mode) != self.scene.as_ref() => {
                    self.scene = open_step::of(&mode).cloned();
                    game.start(mode, None);
                }
                mode => game.reload(mode),
            }
        }
        let has_come_to_pass = self.pipeline.poll().is_some_and(|it| student.note_checks(it));
        // The game's change is what the student looks for, so it has the processor first.
        if game.frame().is_none() || !self.assembling.is_busy() {
            self.pipeline.advance();
        }
        has_come_to_pass
    }

    pub fn stand_ins(&self) -> &[StandIn] {
        &self.stand_ins
    }

    pub(crate) fn pipeline(&self) -> &Pipeline {
        &self.pipeline
    }

    /// The present step's results, if they are for the student's work as it is.
    pub fn fresh_results(&self, student: &Student) -> Option<&Checked> {
        self.pipeline.fresh(&student.step().checks.name)
    }

    /// Whether the step's file or the helpers have a mistake that shows without running them.
    pub fn has_error(&self, student: &Student) -> bool {
        self.own_lints(student).any(|problem| problem.severity == Severity::Error)
    }

    fn own_lints<'a>(&'a self, student: &'a Student) -> impl Iterator<Item = &'a Diagnostic> {
        let is_own = |it: &&Diagnostic| student.lesson.starters().any(|(path, _)| path == it.file);
        self.pipeline.lints().iter().filter(is_own)
    }

    /// What the editor is to mark, or `None` while that is not known.
    pub fn problems(&self, student: &Student, game: &LiveGame) -> Option<Vec<Diagnostic>> {
        if self.pipeline.is_linting() {
            return None;
        }
        let mut problems: Vec<_> = self.own_lints(student).cloned().collect();
        // One mistake is enough at a time: the later ones often follow from it.
        if !self.has_error(student) {
            let results = self.fresh_results(student);
            problems.extend(results.and_then(|it| it.problems().next()).cloned());
        }
        if !self.game_lags && !self.assembling.is_busy() && !game.is_reloading() {
            problems.extend(self.stand_ins.iter().map(|it| it.problem.clone()));
            problems.extend(game.problem().filter(|_| self.stand_ins.is_empty()).cloned());
        }
        Some(problems)
    }
}
