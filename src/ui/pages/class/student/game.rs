//! A student's game, run on the teacher's side.

use std::sync::Arc;

use egui::Ui;

use super::Viewed;
use crate::classroom::HandIn;
use crate::lesson::{Playable, Progress, StandIn};
use crate::live::LiveGame;
use crate::live::class::work_in;
use crate::service::Pending;
use crate::service::tasks::Assemble;
use crate::ui::Shell;
use crate::ui::game::GamePane;
use crate::ui::widgets::{self, Tone};
use crate::workspace::Workspace;

pub(super) struct StudentGame {
    /// Of the script that was looked at. A lesson may have a scene for each step.
    path: String,
    pane: GamePane,
    /// The work that was last sent to be assembled.
    work: Arc<HandIn>,
    assembling: Pending<Playable>,
    stand_ins: Vec<StandIn>,
}

impl StudentGame {
    pub fn new(viewed: &Viewed, shell: &Shell) -> Self {
        let mut pane = GamePane::new(shell);
        // What a student's game remembers must stay out of the teacher's workspace.
        pane.game = LiveGame::new(&shell.service, &Workspace::in_memory(), shell.start.seed);
        let (work, assembling, stand_ins) = Default::default();
        Self { path: viewed.path.clone(), pane, work, assembling, stand_ins }
    }

    pub fn is_of(&self, viewed: &Viewed) -> bool {
        self.path == viewed.path
    }

    pub fn ui(&mut self, ui: &mut Ui, viewed: &Viewed, shell: &mut Shell) {
        self.pane.poll(shell);
        if let Some(playable) = self.assembling.poll() {
            self.pane.game.reload(playable.map(|Playable { mode, stand_ins }| {
                self.stand_ins = stand_ins;
                mode
            }));
        }
        // One at a time, so that a runaway script holds one runner however fast they type.
        let is_busy = self.assembling.is_busy() || self.pane.game.is_reloading();
        if !is_busy && !Arc::ptr_eq(&self.work, &viewed.work) {
            self.assemble(viewed, shell);
        }
        if let Some(StandIn { file, .. }) = self.stand_ins.first() {
            let file = crate::workspace::path::file_name(file);
            let text = crate::tr!("{file} does not work, so the game runs without it.", file);
            widgets::banner(ui, Tone::Warning, text);
        }
        match self.pane.game.refusal().filter(|_| self.pane.game.frame().is_none()) {
            Some(problem) => drop(widgets::problem_card(ui, problem)),
            None => drop(self.pane.ui(ui, shell)),
        }
    }

    fn assemble(&mut self, viewed: &Viewed, shell: &Shell) {
        let mut progress: Progress = viewed.progress();
        progress.current = viewed.step().map(|step| step.id.clone()).or(progress.current);
        self.work = viewed.work.clone();
        self.assembling = shell.service.call(Assemble {
            lesson: viewed.lesson.clone(),
            work: work_in(&viewed.work, &viewed.lesson),
            progress,
            running: self.pane.game.own_mode().cloned(),
        });
    }
}
