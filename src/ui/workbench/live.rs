//! The student's game, kept running while its scripts change.

use egui::{Context, Frame, Panel, Ui};

use super::student::Student;
use crate::game::{Game, Memory};
use crate::lesson::{Playable, StandIn};
use crate::mode::{Mode, Session};
use crate::script::Problem;
use crate::tr;
use crate::ui::Shell;
use crate::ui::game::{GamePane, Place};
use crate::ui::waiting::Waiting;
use crate::ui::widgets::{Tone, banner, problem_card};

#[derive(Default)]
pub struct LiveGame {
    pub pane: Option<GamePane>,
    shows_check: bool,
    /// Why there is no game.
    refusal: Option<Problem>,
    /// The student's files that the game runs without.
    pub stand_ins: Vec<StandIn>,
    /// Trying the files out can take the watchdog's whole second, so it is done in the background.
    assembling: Waiting<Playable>,
}

impl LiveGame {
    pub fn session(&self) -> Option<&Session> {
        self.pane.as_ref().map(GamePane::session)
    }

    /// Has the game take up the student's files as they are now.
    pub fn follow(&mut self, student: &Student) {
        let (lesson, work) = (student.lesson.clone(), student.work.clone());
        let progress = student.progress.clone();
        let running = self.session().map(|session| session.mode().clone());
        self.assembling.start(move || lesson.playable(&work, &progress, running.as_ref()));
    }

    /// Plays on from a check's board.
    pub fn show(&mut self, game: Game) {
        if let Some(pane) = &mut self.pane {
            pane.show(game);
            self.shows_check = true;
        }
    }

    /// A check's board belongs to its step, so the next step gets a new game.
    pub fn leave_step(&mut self) {
        self.pane.take_if(|_| std::mem::take(&mut self.shows_check));
    }

    pub fn is_following(&self) -> bool {
        self.assembling.is_busy()
    }

    pub fn tick(&mut self, ctx: &Context, shell: &Shell) {
        let Some(Playable { mode, stand_ins }) = self.assembling.poll(ctx) else { return };
        self.stand_ins = stand_ins;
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
        let place_of = |problem: &Problem| Place { file: problem.file.clone(), line: problem.line };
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
        let refusal = self.refusal.as_ref();
        refusal.filter(|problem| problem_card(ui, problem)).map(place_of).or(asked)
    }
}
