//! The game that a student plays: their own files, and the references they have borrowed.

use serde::{Deserialize, Serialize};

use super::manifest::replace;
use super::{Lesson, Progress, Step, Work, open_step};
use crate::base::{Diagnostic, Source};
use crate::game::Screen;
use crate::mode::Mode;
use crate::tr;
use crate::workspace::path::file_name;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Playable {
    pub mode: Mode,
    pub stand_ins: Vec<StandIn>,
}

/// A file of the student's that the game runs without.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StandIn {
    pub file: String,
    pub problem: Diagnostic,
    /// A sentence that says what runs in its place.
    pub notice: String,
}

/// One of the student's files, and what can stand in for it.
struct Part<'a> {
    /// The helpers belong to no step.
    step: Option<&'a Step>,
    own: Result<Source, Diagnostic>,
    fallback: Source,
    notice: String,
}

impl Lesson {
    /// The game with all of the student's files that work. A broken one gives way to its text in
    /// the `running` game, or else to its starter, so that it holds up neither the other files
    /// nor the start of the app.
    pub fn playable(&self, work: &Work, progress: &Progress, running: Option<&Mode>) -> Playable {
        let helpers = Part::new(None, work.helpers(self), self.helpers.clone(), running);
        let own_steps = self.steps.iter().filter(|step| !progress.of(step).borrowed);
        let steps = own_steps.map(|step| {
            let starter = step.source(&step.file, &step.starter);
            Part::new(Some(step), work.solution(step), starter, running)
        });
        let mut parts: Vec<Part> = std::iter::once(helpers).chain(steps).collect();

        let loads = self.drop_files_that_do_not_load(&mut parts);
        if running.is_none() {
            self.drop_files_that_fail(&mut parts, starts);
        } else if !loads {
            self.drop_files_that_fail(&mut parts, |mode| mode.program().map(drop));
        }
        let mut mode = self.assemble(&parts, parts.len());
        open_step::set(&mut mode, &self.steps[progress.place_in(self)]);
        Playable { mode, stand_ins: parts.into_iter().filter_map(Part::stand_in).collect() }
    }

    /// Gives whether the rest loads.
    fn drop_files_that_do_not_load(&self, parts: &mut [Part]) -> bool {
        while let Err(problem) = self.assemble(parts, parts.len()).program() {
            let is_named =
                |part: &&mut Part| part.own.is_ok() && part.fallback.name == problem.file;
            let Some(part) = parts.iter_mut().find(is_named) else { return false };
            part.own = Err(problem);
        }
        true
    }

    /// An error can show up far from the file that causes it, so this adds one file at a time.
    fn drop_files_that_fail(&self, parts: &mut [Part], trial: fn(&Mode) -> Result<(), Diagnostic>) {
        if trial(&self.assemble(parts, parts.len())).is_ok() {
            return;
        }
        for index in 0..parts.len() {
            let is_changed = |own: &Source| own.text != parts[index].fallback.text;
            if parts[index].own.as_ref().is_ok_and(is_changed)
                && let Err(problem) = trial(&self.assemble(parts, index + 1))
            {
                parts[index].own = Err(problem);
            }
        }
    }

    /// The game with the student's own text for the first `own` parts, where that is sound.
    fn assemble(&self, parts: &[Part], own: usize) -> Mode {
        let mut mode = self.mode.clone();
        for (index, part) in parts.iter().enumerate() {
            let source = part.own.as_ref().ok().filter(|_| index < own).unwrap_or(&part.fallback);
            match part.step {
                Some(step) => replace(&mut mode, step, source.clone()),
                None => mode.sources.push(source.clone()),
            }
        }
        mode
    }
}

impl<'a> Part<'a> {
    fn new(
        step: Option<&'a Step>,
        own: Result<Source, Diagnostic>,
        starter: Source,
        running: Option<&Mode>,
    ) -> Self {
        let mut in_use = running.into_iter().flat_map(|mode| &mode.sources);
        let last_good = in_use.find(|it| it.name == starter.name && it.text != starter.text);
        let file = file_name(&starter.name);
        let notice = match last_good {
            Some(_) => tr!(
                "{file} does not work yet, so the game runs on with its last good version.",
                file
            ),
            None => tr!(
                "{file} does not work yet, so the game runs with its starter. Your file is unchanged.",
                file
            ),
        };
        Self { step, own, fallback: last_good.cloned().unwrap_or(starter), notice }
    }

    fn stand_in(self) -> Option<StandIn> {
        Some(StandIn { problem: self.own.err()?, file: self.fallback.name, notice: self.notice })
    }
}

fn starts(mode: &Mode) -> Result<(), Diagnostic> {
    let program = mode.program()?;
    let mut game = program.new_game(0)?;
    program.start(&mut game)?;
    program.draw(&game, Screen::default()).map(drop)
}
