//! The tasks that a runner does. Each brings all that it needs, and leaves nothing behind.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::assistant::Trial;
use crate::base::{Diagnostic, Source};
use crate::game::Game;
use crate::lesson::{
    CatchRound, CatchTool, Change, CheckJob, Lesson, Playable, Progress, Report, Verdict,
    Verification, Work,
};
use crate::mode::tournament::{Match, Pairing, Tournament};
use crate::mode::{BotJob, BotReply, Mode};
use crate::script::trace::{self, Trace};
use crate::{analysis, check};

/// A task, with the type of its result.
pub trait Call {
    type Output: 'static;
    fn into_task(self) -> Task;
}

/// Declares [`Task`] and [`Output`], with a variant and a [`Call`] for each line.
macro_rules! tasks {
    ($($name:ident -> $output:ty = $run:expr;)*) => {
        #[derive(Serialize, Deserialize)]
        pub enum Task { $($name(Box<$name>),)* }

        #[derive(Serialize, Deserialize)]
        pub enum Output { $($name(Box<$output>),)* }

        impl Task {
            pub(super) fn run(self) -> Result<Output, Diagnostic> {
                match self {
                    $(Self::$name(task) => {
                        let run: fn(&$name) -> Result<$output, Diagnostic> = $run;
                        Ok(Output::$name(Box::new(run(&task)?)))
                    })*
                }
            }
        }

        impl Output {
            pub(super) fn into_any(self) -> Box<dyn Any> {
                match self { $(Self::$name(output) => output,)* }
            }
        }

        $(impl Call for $name {
            type Output = $output;

            fn into_task(self) -> Task {
                Task::$name(Box::new(self))
            }
        })*
    };
}

tasks! {
    Lint -> Vec<Diagnostic> = |task| Ok(task.run());
    CheckJob -> Report = |job| Ok(job.run());
    TraceCheck -> Trace = |task| Ok(trace::record(|| Ok(task.job.run_only(&task.name))));
    Assemble -> Playable = |it| Ok(it.lesson.playable(&it.work, &it.progress, it.running.as_deref()));
    BotJob -> BotReply = |job| Ok(job.run());
    PlayMatch -> Match = |task| task.tournament.play(task.pairing);
    MarkSteps -> BTreeMap<String, Report> = |task| Ok(task.run());
    Verify -> Verification = |task| Ok(Verification::of(&task.lesson, None, 0));
    ListStates -> Arc<[String]> = |task| Ok(task.mode.program()?.states());
    Catch -> CatchOutcome = Catch::run;
    Trial -> Result<Option<Change>, Diagnostic> = |trial| Ok(trial.run());
}

/// Finds the mistakes that show without running anything. Each list of files is one program.
#[derive(Serialize, Deserialize)]
pub struct Lint(pub Vec<Vec<Source>>);

/// Records the check of this name line by line.
#[derive(Serialize, Deserialize)]
pub struct TraceCheck {
    pub job: CheckJob,
    pub name: String,
}

/// Finds out which of a student's files the game can run.
#[derive(Serialize, Deserialize)]
pub struct Assemble {
    pub lesson: Arc<Lesson>,
    pub work: Work,
    pub progress: Progress,
    pub running: Option<Arc<Mode>>,
}

#[derive(Serialize, Deserialize)]
pub struct PlayMatch {
    pub tournament: Arc<Tournament>,
    pub pairing: Pairing,
}

/// Checks some of a student's steps, which are given as places in the lesson. The reports come
/// by the steps' ids.
#[derive(Serialize, Deserialize)]
pub struct MarkSteps {
    pub lesson: Arc<Lesson>,
    pub work: Work,
    pub steps: Vec<usize>,
    pub seed: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Verify {
    pub lesson: Arc<Lesson>,
}

/// Asks a mode's scripts for the names of its states.
#[derive(Serialize, Deserialize)]
pub struct ListStates {
    pub mode: Mode,
}

/// One move in "Catch the AI", for the step at this place in the lesson.
#[derive(Serialize, Deserialize)]
pub struct Catch {
    pub lesson: Arc<Lesson>,
    pub step: usize,
    pub action: CatchAction,
}

#[derive(Serialize, Deserialize)]
pub enum CatchAction {
    Start,
    ShowExample,
    Place { board: Game, cell: (i64, i64), tool: String },
    Judge(Game),
}

#[derive(Serialize, Deserialize)]
pub enum CatchOutcome {
    Board(Box<Game>, Vec<CatchTool>),
    Verdict(Box<Verdict>),
}

impl Lint {
    fn run(&self) -> Vec<Diagnostic> {
        let environment = check::environment();
        self.0.iter().flat_map(|sources| analysis::lint(sources, &environment)).collect()
    }
}

impl MarkSteps {
    fn run(&self) -> BTreeMap<String, Report> {
        let check =
            |step| self.lesson.job(step, &self.work).with_seed(self.seed).without_calls().run();
        let steps = self.steps.iter().map(|place| &self.lesson.steps[*place]);
        let reports = steps.map(|step| (step.id.clone(), check(step)));
        self.lesson.translations.during(|| reports.collect())
    }
}

impl Catch {
    fn run(&self) -> Result<CatchOutcome, Diagnostic> {
        let step = &self.lesson.steps[self.step];
        let catch = step.catch.as_ref().expect("only a step with a catch shows its board");
        let round = CatchRound::new(&self.lesson, step, catch)?;
        let board = match &self.action {
            CatchAction::Start => round.start()?,
            CatchAction::ShowExample => round.example()?,
            CatchAction::Place { board, cell: (x, y), tool } => round.place(board, *x, *y, tool)?,
            CatchAction::Judge(board) => {
                return Ok(CatchOutcome::Verdict(Box::new(round.judge(board)?)));
            }
        };
        Ok(CatchOutcome::Board(Box::new(board), round.tools()?))
    }
}
