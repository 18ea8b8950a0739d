//! Runs a file of checks on a program.
//!
//! A checks file is a guest of the program: it can call what the other files offer, but they see
//! nothing of it. Only it has the assertions. A failed assertion is noted outside the script
//! before it stops the check, so no script can undo it.

mod assertions;
mod call;
mod changes;
mod context;
mod games;
mod probe;
mod result;
mod runner;
mod screen;
mod shrink;

use std::rc::Rc;

use rhai::FnPtr;

pub use call::FailedCall;
pub use probe::Probe;
pub use result::{CheckResult, Failure, Picture, Role, Status};

use crate::analysis::reference::Entry;
use crate::analysis::{Environment, HOOKS};
use crate::base::{Diagnostic, Source};
use crate::script::api::{Api, Call, Given};
use crate::script::error::{Outcome, fail};
use crate::script::file::File;
use crate::script::{self, Program};
use crate::{tr, tr_later};
use context::Context;
use runner::Runner;

/// The group in the reference of the functions that only a checks file has.
pub const GROUP: &str = tr_later!("In checks");

const MAX_CHECKS: usize = 200;
const MAX_CASES: i64 = 1_000;

/// Which checks to run, and how.
#[derive(Clone, Copy, Debug)]
pub struct Plan<'a> {
    /// Picks the games of generated checks.
    pub seed: u64,
    /// The name of the one check to run.
    pub only: Option<&'a str>,
    /// Whether to look for the smallest board that fails a generated check.
    pub shrinks: bool,
    /// Whether to run a failing case once more, to record its call into the student's step.
    pub records_calls: bool,
    /// Whether to leave out the checks after the first that fails.
    pub fails_fast: bool,
}

/// What the top of a checks file registers.
struct Check {
    name: String,
    line: usize,
    body: Test,
}

enum Test {
    Fixed(FnPtr),
    Generated { cases: i64, set_up: FnPtr, test: FnPtr },
}

thread_local! {
    static API: Rc<Api> = {
        let mut api = Api::default();
        api.group(GROUP);
        add(&mut api);
        games::add(&mut api);
        screen::add(&mut api);
        assertions::add(&mut api);
        changes::add(&mut api);
        Rc::new(api)
    };
}

/// The results in the order of the file. The error is a checks file that does not load.
pub fn run(program: &Program, checks: &Source, plan: Plan) -> Result<Vec<CheckResult>, Diagnostic> {
    let (file, checks) = load(program, checks)?;
    let mut runner = Runner::new(program, file, plan);
    let is_wanted = |check: &&Check| plan.only.is_none_or(|name| name == check.name);
    let mut results: Vec<CheckResult> = Vec::new();
    for check in checks.iter().filter(is_wanted) {
        if plan.fails_fast && results.last().is_some_and(|last| last.failure.is_some()) {
            break;
        }
        results.push(runner.run(check));
    }
    Ok(results)
}

/// Compiles a checks file and runs its top, which registers its checks.
fn load(program: &Program, source: &Source) -> Result<(Rc<File>, Vec<Check>), Diagnostic> {
    let file = program.linker().guest(source, Some(api()))?;
    let (started, context) =
        Context::run(program, 0, false, || program.linker().start_guest(&file));
    started.map(|()| (file, context.checks))
}

/// What the analysis must know of all that scripts and checks can call. No script runs for it.
pub fn environment() -> Environment {
    script::environment(&api().entries)
}

/// Every hook, function and property, group by group.
pub fn reference() -> Vec<Entry> {
    [&HOOKS[..], &environment().entries].concat()
}

fn api() -> Rc<Api> {
    API.with(Rc::clone)
}

#[rustfmt::skip]
fn add(api: &mut Api) {
    api.function("check(name, test)", tr_later!("At the top of a checks file, adds a check. `test` \
            is a closure, written `|| { … }`."),
        |call| register(call, Test::Fixed(closure(call.at(1))?)));
    api.function("check_generated(name, count, set_up, test)", tr_later!("Adds a check on `count` \
            new games with different seeds. Both closures get the game; `set_up` may give another. \
            When `test` fails, cells and listed things are taken away while it still does, so it \
            must work out what it expects from the game it gets."),
        |call| register(call, Test::Generated { cases: call.at(1).between(1, MAX_CASES)?, set_up: closure(call.at(2))?, test: closure(call.at(3))? }));
}

fn closure(given: Given) -> Outcome<FnPtr> {
    let closure = given.value.read_lock::<FnPtr>().map(|closure| closure.clone());
    closure.map_or_else(|| given.refuse(tr!("a closure, written || { … }")), Ok)
}

fn register(call: &Call, body: Test) -> Outcome {
    let check = Check { name: call.at(0).text()?.into(), line: call.line, body };
    let refusal = Context::with(|context| match context.checks.len() {
        _ if context.is_in_check => Some(tr!("A check cannot stand inside another check.")),
        MAX_CHECKS.. => Some(tr!("A file can have at most {most} checks.", most = MAX_CHECKS)),
        _ => {
            context.checks.push(check);
            None
        }
    })?;
    refusal.map_or(Ok(().into()), fail)
}
