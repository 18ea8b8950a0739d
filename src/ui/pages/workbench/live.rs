//! The student's game, kept running while its scripts change.

use egui::{Context, Frame, Panel, Ui};

use super::student::Student;
use crate::base::Diagnostic;
use crate::game::{Game, Memory};
use crate::lesson::{Playable, StandIn, Work};
use crate::mode::{Mode, Session};
use crate::tr;
use crate::ui::Shell;
use crate::ui::game::{GamePane, Place};
use crate::ui::waiting::Waiting;
use crate::ui::widgets::{Tone, banner, problem_card};

#[derive(Default)]
pub struct LiveGame {
    pub pane: Option<GamePane>,
    /// Why there is no game.
    refusal: Option<Diagnostic>,
    /// The student's files that the game runs without.
    pub stand_ins: Vec<StandIn>,
    /// The work that the stand-ins were found in.
    tried: Work,
    /// Trying the files out can take the watchdog's whole second, so it is done in the background.
    assembling: Waiting<(Playable, Work)>,
}

impl LiveGame {
    pub fn session(&self) -> Option<&Session> {
        self.pane.as_ref().map(GamePane::session)
    }

    /// Has the game take up the student's files as they are now.
    pub fn follow(&mut self, student: &Student) {
        let (lesson, mut work) = (student.lesson.clone(), student.work.clone());
        let progress = student.progress.clone();
        let running = self.session().map(|session| session.mode().clone());
        let still_broken = self.still_broken(student);
        for (path, starter) in lesson.starters() {
            if still_broken.iter().any(|stand_in| stand_in.file == path) {
                let in_use =
                    running.iter().flat_map(|mode| &mode.sources).find(|it| it.name == path);
                work.set(path, in_use.map_or(starter, |source| &source.text));
            }
        }
        let tried = student.work.clone();
        self.assembling.start(move || {
            let mut playable = lesson.playable(&work, &progress, running.as_ref());
            playable.stand_ins.extend(still_broken);
            (playable, tried)
        });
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
            [&it.file, &it.problem.file, &student.lesson.helpers.name]
                .iter()
                .all(|path| is_same(path))
                && !is_borrowed(&it.file)
        };
        self.stand_ins.iter().filter(holds).cloned().collect()
    }

    /// Plays on from a check's board.
    pub fn show(&mut self, game: Game) {
        if let Some(pane) = &mut self.pane {
            pane.show(game);
        }
    }

    /// A check's board belongs to its step, so the student's own game comes back.
    pub fn leave_step(&mut self) {
        if let Some(pane) = &mut self.pane {
            pane.leave_check();
        }
    }

    pub fn is_following(&self) -> bool {
        self.assembling.is_busy()
    }

    pub fn tick(&mut self, ctx: &Context, shell: &Shell) {
        let Some((Playable { mode, stand_ins }, tried)) = self.assembling.poll(ctx) else { return };
        (self.stand_ins, self.tried) = (stand_ins, tried);
        match &mut self.pane {
            Some(pane) if pane.session().mode().sources == mode.sources => {}
            Some(pane) => pane.reload(Ok(mode)),
            None => self.start(mode, shell),
        }
    }

    fn start(&mut self, mode: Mode, shell: &Shell) {
        match Session::start(mode, shell.seed(), Memory::default()) {
            Ok(session) => (self.pane, self.refusal) = (Some(GamePane::new(session)), None),
            Err(problem) => self.refusal = Some(problem),
        }
    }

    /// Gives a line that the student wants to see. `in_front` is the file in the editor.
    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell, in_front: Option<&str>) -> Option<Place> {
        let place_of =
            |problem: &Diagnostic| Place { file: problem.file.clone(), line: problem.line };
        let mut asked = None;
        // Of several broken files, the one that the editor does not show already.
        if let Some(stand_in) = self.stand_ins.iter().min_by_key(|it| Some(&*it.file) == in_front) {
            let panel = Panel::bottom("stand-in").frame(Frame::NONE.inner_margin(6));
            panel.resizable(false).show_separator_line(false).show(ui, |ui| {
                let show = |ui: &mut Ui| ui.link(tr!("Show the problem")).clicked();
                if banner(ui, Tone::Warning, &stand_in.notice, show) {
                    asked = Some(place_of(&stand_in.problem));
                }
            });
        }
        if let Some(pane) = &mut self.pane {
            return pane.ui(ui, shell).jump.or(asked);
        }
        match &self.refusal {
            Some(problem) => problem_card(ui, problem).then(|| place_of(problem)).or(asked),
            None => {
                ui.centered_and_justified(|ui| ui.weak(tr!("The game is starting.")));
                asked
            }
        }
    }
}
