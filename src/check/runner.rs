//! Runs one check after another, each case on fresh state and under its own watchdog.

use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::{Dynamic, FnPtr};

use super::call::is_blank;
use super::context::Context;
use super::{Check, CheckResult, FailedCall, Failure, Picture, Plan, Role, Test, shrink};
use crate::automaton::Place;
use crate::base::{Diagnostic, Rng};
use crate::game::Game;
use crate::script::error::Outcome;
use crate::script::file::File;
use crate::script::handles::GameHandle;
use crate::script::limits::{self, Budget, Stopwatch};
use crate::script::{Invocation, Printed, Program, dialect, recorder, trace};
use crate::tr;

/// For all cases of a generated check together, so that slow code cannot take minutes.
const MAX_OPERATIONS: i64 = 30_000_000;
/// The same for time, as a number of single runs.
const MAX_RUNS_OF_TIME: u32 = 5;

/// After this many, the smallest board so far has to do.
const SHRINKING_OPERATIONS: i64 = 3_000_000;

/// What copying a game for one more try counts as.
const COST_OF_A_TRY: i64 = 500;

pub(super) struct Runner<'a> {
    program: &'a Program,
    file: Rc<File>,
    plan: Plan<'a>,
    /// Operations of the present check.
    used: i64,
    stopwatch: Stopwatch,
    /// How often the last attempt has called the student's step.
    calls: usize,
    /// An endless loop would hold up every later check for as long again.
    runaway: Option<Diagnostic>,
}

/// Runs one of the closures of a checks file.
trait Work<T>: FnOnce(&Program, &Rc<File>) -> Outcome<T> {}

impl<T, F: FnOnce(&Program, &Rc<File>) -> Outcome<T>> Work<T> for F {}

/// How one closure ended.
struct Run<T> {
    /// A failure comes with the line of its assertion or error.
    result: Result<T, (usize, Box<Failure>)>,
    given: Option<String>,
    printed: Vec<Printed>,
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a Program, file: Rc<File>, plan: Plan<'a>) -> Self {
        Self {
            program,
            file,
            plan,
            used: 0,
            stopwatch: Stopwatch::default(),
            calls: 0,
            runaway: None,
        }
    }

    pub fn run(&mut self, check: &Check) -> CheckResult {
        (self.used, self.stopwatch) = (0, Stopwatch::default());
        let (failure, printed) = match (self.runaway.clone(), &check.body) {
            (Some(problem), _) => (Some(not_run(problem)), Vec::new()),
            (None, Test::Fixed(test)) => {
                let run = self.call(self.plan.seed, test, None);
                self.with_call(run, self.plan.seed, testing(test, None)).ending()
            }
            (None, Test::Generated { cases, set_up, test }) => {
                self.generated(check, *cases, set_up, test).ending()
            }
        };
        if let Some(failure) = failure.as_ref().filter(|failure| failure.ran_away) {
            self.runaway.clone_from(&failure.problem);
        }
        let file = self.file.source.name.clone();
        CheckResult { name: check.name.clone(), file, line: check.line, failure, printed }
    }

    fn generated(
        &mut self,
        check: &Check,
        cases: i64,
        set_up: &FnPtr,
        test: &FnPtr,
    ) -> Run<Dynamic> {
        let mix = |seed: u64, byte: u8| Rng::new(seed ^ u64::from(byte)).bits();
        let mut seeds = Rng::new(check.name.bytes().fold(self.plan.seed, mix));
        for _ in 0..cases {
            let seed = seeds.bits();
            let run = self.attempt(seed, setting_up(set_up, seed));
            let Run { result, given, printed } =
                self.with_call(run, seed, setting_up(set_up, seed));
            let game = match result {
                Ok(game) => game,
                Err(failure) => return Run { result: Err(failure), given, printed },
            };
            let run = self.call(seed, test, Some(&game));
            if run.result.is_err() {
                return self.smallest_failure(seed, test, game, run).after(given);
            }
            if self.used > MAX_OPERATIONS || self.is_out_of_time() {
                return Run { result: Err((check.line, Box::new(self.too_slow(check)))), ..run };
            }
        }
        Run { result: Ok(Dynamic::UNIT), given: None, printed: Vec::new() }
    }

    /// Shrinks a game while the same assertion or error stops the test, and runs the result last.
    fn smallest_failure(
        &mut self,
        seed: u64,
        test: &FnPtr,
        game: Game,
        first: Run<Dynamic>,
    ) -> Run<Dynamic> {
        let ran_away = first.result.as_ref().is_err_and(|(_, failure)| failure.ran_away);
        if ran_away || !self.plan.shrinks {
            return self.with_call(first, seed, testing(test, Some(&game))).showing(game);
        }
        let limit = self.used + SHRINKING_OPERATIONS;
        let smallest = shrink::smallest(game, |candidate| {
            (self.used < limit && !self.is_out_of_time())
                .then(|| self.call(seed, test, Some(candidate)).fails_like(&first))
        });
        let last = self.call(seed, test, Some(&smallest));
        // A test that keeps count in a variable of its file may not fail again.
        let run = if last.result.is_err() { last } else { first };
        self.with_call(run, seed, testing(test, Some(&smallest))).showing(smallest)
    }

    fn call(&mut self, seed: u64, closure: &FnPtr, game: Option<&Game>) -> Run<Dynamic> {
        self.attempt(seed, testing(closure, game))
    }

    fn attempt<T>(&mut self, seed: u64, work: impl Work<T>) -> Run<T> {
        self.program.take_printed();
        let guarded = || {
            limits::guard(Budget::Hook, || {
                let granted = limits::left();
                let work = || trace::run(|| work(self.program, &self.file));
                (dialect::watching_indices(work), granted, limits::left())
            })
        };
        let ((((outcome, wrapped_index), granted, left), calls), context) =
            Context::run(self.program, seed, true, || recorder::count(guarded));
        self.calls = calls;
        self.used += granted - left + COST_OF_A_TRY;
        let result = match (context.failure, outcome) {
            (None, Ok(value)) => Ok(value),
            (Some(failure), _) => Err(failure),
            (None, Err(error)) => {
                let problem = self.file.problem(&error);
                trace::note_problem(&problem);
                Err((problem.line, Failure { ran_away: left < 0, ..problem.into() }))
            }
        };
        let result = result.map_err(|(line, mut failure)| {
            failure.given.extend(context.given.clone());
            failure.hint = failure.hint.or(wrapped_index);
            failure.show_given(context.board);
            (line, Box::new(failure))
        });
        Run { result, given: context.given, printed: self.program.take_printed() }
    }

    /// If the last attempt has failed, runs its `work` again to see what the student's step got.
    fn with_call<T>(&self, mut run: Run<T>, seed: u64, work: impl Work<T>) -> Run<T> {
        let Err((_, failure)) = &mut run.result else { return run };
        let has_step = self.program.linker().all.iter().any(|file| file.source.is_students);
        if !has_step || !self.plan.records_calls || trace::is_wanted() {
            return run;
        }
        if let Some(invocation) = self.failed_call(failure, seed, work) {
            let mut call =
                FailedCall::new(self.program, &self.file.source, &failure.message, invocation);
            let game = call.invocation.game.clone();
            if failure.problem.is_none()
                && let Some(board) = game.clone().or_else(|| self.program.new_game(seed).ok())
            {
                call.outcome = call.replay(self.program, board).outcome;
            }
            failure.show_given(game.filter(|game| !is_blank(game)));
            if let Some(given) = failure.pictures.iter_mut().find(|it| it.role == Role::Given) {
                given.highlights = call.places();
            }
            failure.call = Some(Box::new(call));
        }
        self.program.take_printed();
        run
    }

    fn failed_call<T>(
        &self,
        failure: &Failure,
        seed: u64,
        work: impl Work<T>,
    ) -> Option<Invocation> {
        let fails = || limits::guard(Budget::Hook, || work(self.program, &self.file).is_err());
        let record = || recorder::record(self.calls, failure.ran_away, fails);
        let ((fails_again, log), _) = Context::run(self.program, seed, true, record);
        if !fails_again {
            return None;
        }
        let [expected, actual] = [Role::Expected, Role::Actual].map(|role| {
            let pictures = failure.pictures.iter().filter(|picture| picture.role == role);
            pictures.flat_map(|picture| picture.highlights.clone()).collect::<BTreeSet<Place>>()
        });
        let suspects = expected.union(&actual).copied().chain(log.cell_read);
        let of_rule = |game| self.program.call_of_rule(&game, suspects, failure.problem.is_some());
        let of_rule = log.generation.and_then(of_rule);
        of_rule.or_else(|| FailedCall::culprit(self.program, log.calls, &(&expected ^ &actual)))
    }

    fn is_out_of_time(&mut self) -> bool {
        self.stopwatch.has_used(MAX_RUNS_OF_TIME)
    }

    fn too_slow(&self, check: &Check) -> Failure {
        let message = tr!("The watchdog stopped this check: its boards took too long in all.");
        let hint = tr!(
            "Look for work that your script does again and again, such as a loop over the whole board inside another."
        );
        let problem = Diagnostic::at(&self.file.source, check.line, 1, message).with_hint(hint);
        Failure { ran_away: true, ..problem.into() }
    }
}

fn setting_up(set_up: &FnPtr, seed: u64) -> impl Work<Game> {
    move |program: &Program, file: &Rc<File>| {
        // A `new_game` in the case has the case's seed, and must not repeat this game's dice.
        let fresh = GameHandle::new(program, program.new_game(Rng::new(seed).bits())?);
        let arguments = vec![Dynamic::from(fresh.clone())];
        let given: Dynamic = file.enter(|engine, ast| set_up.call(engine, ast, arguments))?;
        Ok(given.flatten().try_cast::<GameHandle>().unwrap_or(fresh).finished())
    }
}

fn testing(test: &FnPtr, game: Option<&Game>) -> impl Work<Dynamic> {
    move |program: &Program, file: &Rc<File>| {
        let handle = game.map(|game| Dynamic::from(GameHandle::new(program, game.clone())));
        file.enter(|engine, ast| test.call(engine, ast, Vec::from_iter(handle)))
    }
}

fn not_run(runaway: Diagnostic) -> Failure {
    let message = tr!("This check did not run, because the watchdog had to stop an earlier one.");
    Failure { ran_away: true, ..Diagnostic { message, hint: None, ..runaway }.into() }
}

impl<T> Run<T> {
    fn ending(self) -> (Option<Failure>, Vec<Printed>) {
        (self.result.err().map(|(_, failure)| *failure), self.printed)
    }

    fn fails_like(&self, other: &Self) -> bool {
        let (Err((line, failure)), Err((other_line, other))) = (&self.result, &other.result) else {
            return false;
        };
        let file = |failure: &Failure| failure.problem.as_ref().map(|problem| problem.file.clone());
        line == other_line && file(failure) == file(other) && !failure.ran_away
    }

    /// Shows the board that the test began with, unless the test chose one itself or gave the
    /// student's step another.
    fn showing(mut self, game: Game) -> Self {
        if let Err((_, failure)) = &mut self.result
            && failure.call.as_ref().is_none_or(|call| call.invocation.game.is_none())
        {
            failure.show_given(Some(game));
        }
        self
    }

    /// Puts what the set-up said before what the test said.
    fn after(mut self, given: Option<String>) -> Self {
        if let Err((_, failure)) = &mut self.result {
            failure.given.splice(..0, given);
        }
        self
    }
}

impl Failure {
    /// Leaves out a board that the other pictures show anyway.
    fn show_given(&mut self, game: Option<Game>) {
        let Some(given) = game.map(|game| Picture::new(Role::Given, game, Vec::new())) else {
            return;
        };
        let shows_it = |picture: &Picture| {
            picture.game.board == given.game.board && picture.game.things == given.game.things
        };
        let is_in_all = !self.pictures.is_empty() && self.pictures.iter().all(shows_it);
        if !is_in_all && self.pictures.iter().all(|picture| picture.role != Role::Given) {
            self.pictures.insert(0, given);
        }
    }
}
