//! Records a run line by line, as plain data to browse forwards and back.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use rhai::{Dynamic, EvalAltResult, Position, Scope};
use serde::{Deserialize, Serialize};

use super::error::Outcome;
use super::handles::{GameHandle, ViewHandle};
use super::{limits, running, values};
use crate::base::Diagnostic;
use crate::tr;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    pub moments: Vec<Moment>,
    /// Whether the run went on after [`MAX_MOMENTS`].
    pub cut_short: bool,
    pub problem: Option<Diagnostic>,
}

/// The moment before a line runs, or the end of a function.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    pub file: Arc<str>,
    pub line: usize,
    /// `|…|` for a closure.
    pub function: Arc<str>,
    /// How many calls are in progress outside this one.
    pub depth: usize,
    pub variables: Vec<Variable>,
    /// What the line's `let`, `if` or `switch` then found, such as "n = 3" or "true".
    pub note: String,
    /// Whether this is the end of the function, with its result among the variables.
    pub is_end: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub value: String,
    /// Whether it is new or different since the last moment of the same call.
    pub changed: bool,
}

pub const MAX_MOMENTS: usize = 5_000;
const MAX_VARIABLES: usize = 50;
const MAX_VALUE_LENGTH: usize = 200;

#[derive(Default)]
struct Recorder {
    trace: Trace,
    /// For each call in progress, its name and the index of its last moment.
    calls: Vec<(Arc<str>, Option<usize>)>,
}

/// Which of the runs in the work under [`record`] to keep.
#[derive(Clone, Copy)]
struct Choice {
    seen: usize,
    wanted: usize,
}

thread_local! {
    static CHOICE: Cell<Option<Choice>> = const { Cell::new(None) };
    static RECORDER: RefCell<Option<Recorder>> = const { RefCell::new(None) };
    static KEPT: Cell<Option<Trace>> = const { Cell::new(None) };
}

/// Records the last case of the check that `work` loads and runs, which is the smallest that fails.
/// `work` runs twice, because only then is it known which case is the last.
pub fn record<T>(work: impl Fn() -> Result<T, Diagnostic>) -> Trace {
    let (_, runs) = choosing(0, &work);
    choosing(runs, &work).0
}

/// Records the run with this number, from 1, and also gives how many runs there were.
pub(crate) fn choosing<T>(
    wanted: usize,
    work: impl FnOnce() -> Result<T, Diagnostic>,
) -> (Trace, usize) {
    CHOICE.set(Some(Choice { seen: 0, wanted }));
    let problem = work().err();
    let runs = CHOICE.take().map_or(0, |choice| choice.seen);
    let trace = KEPT.take().unwrap_or_default();
    (Trace { problem: problem.or(trace.problem), ..trace }, runs)
}

/// Whether scripts that are compiled now need the intrinsics for tracing.
pub(crate) fn is_wanted() -> bool {
    CHOICE.get().is_some()
}

/// Marks `work` as one run that a trace may be about.
pub(crate) fn run<T>(work: impl FnOnce() -> T) -> T {
    let choice = CHOICE.get().map(|choice| Choice { seen: choice.seen + 1, ..choice });
    CHOICE.set(choice);
    if choice.is_none_or(|choice| choice.seen != choice.wanted) {
        return work();
    }
    RECORDER.set(Some(Recorder::default()));
    let result = work();
    KEPT.set(RECORDER.take().map(|recorder| recorder.trace));
    result
}

/// Notes the error that the recorded run has ended in.
pub(crate) fn note_problem(problem: &Diagnostic) {
    KEPT.set(KEPT.take().map(|trace| Trace { problem: Some(problem.clone()), ..trace }));
}

/// Leaves `work` out of the trace.
pub(crate) fn paused<T>(work: impl FnOnce() -> T) -> T {
    let recorder = RECORDER.take();
    let result = work();
    RECORDER.set(recorder);
    result
}

/// Gives whether the call is recorded.
pub(crate) fn enter_function(name: &Arc<str>) -> bool {
    RECORDER.with_borrow_mut(|recorder| {
        recorder.as_mut().map(|recorder| recorder.calls.push((name.clone(), None))).is_some()
    })
}

pub(crate) fn leave_function(scope: &Scope, end: Position, result: &Outcome) {
    with_recorder(0, |recorder| {
        if let Ok(value) | Err(EvalAltResult::Return(value, _)) =
            result.as_ref().map_err(AsRef::as_ref)
        {
            let line = result.as_ref().err().map_or(end, |error| error.position());
            recorder.add(scope, line, Some(value));
        }
        recorder.calls.pop();
    });
}

pub(crate) fn reach_line(scope: &Scope, position: Position) {
    with_recorder(2, |recorder| recorder.add(scope, position, None));
}

pub(crate) fn note_value(name: &str, value: &Dynamic) {
    with_recorder(1, |Recorder { trace, calls }| {
        if let Some((_, Some(last))) = calls.last().filter(|_| !trace.cut_short) {
            let value = values::show(value, MAX_VALUE_LENGTH);
            trace.moments[*last].note =
                if name.is_empty() { value } else { format!("{name} = {value}") };
        }
    });
}

/// A traced script must get as far as it does untraced, so the intrinsic's operations are given back.
fn with_recorder(operations: i64, work: impl FnOnce(&mut Recorder)) {
    limits::free_of_charge(operations, || {
        RECORDER.with_borrow_mut(|recorder| recorder.as_mut().map_or((), work))
    });
}

impl Recorder {
    fn add(&mut self, scope: &Scope, position: Position, result: Option<&Dynamic>) {
        let (moments, depth) = (&mut self.trace.moments, self.calls.len().saturating_sub(1));
        self.trace.cut_short |= moments.len() == MAX_MOMENTS;
        let (Some(file), Some((function, last)), false) =
            (running::script(), self.calls.last_mut(), self.trace.cut_short)
        else {
            return;
        };
        let previous = last.map(|last| &moments[last]);
        let Some(line) = position.line().or(previous.map(|moment| moment.line)) else { return };
        let result_shown = result
            .filter(|value| !value.is_unit())
            .map(|value| (tr!("result"), values::show(value, MAX_VALUE_LENGTH)));
        let variable = |(name, value): (String, String)| {
            let is_same = |old: &Variable| old.name == name && old.value == value;
            let changed = previous.is_some_and(|moment| !moment.variables.iter().any(is_same));
            Variable { name, value, changed }
        };
        let variables = result_shown.into_iter().chain(shown(scope));
        let variables = variables.take(MAX_VARIABLES).map(variable).collect();
        *last = Some(moments.len());
        let (file, function, is_end) = (file.name.clone(), function.clone(), result.is_some());
        moments.push(Moment {
            file,
            line,
            function,
            depth,
            variables,
            note: String::new(),
            is_end,
        });
    }
}

/// The variables in the order in which they were made, and then what is in the newest game.
fn shown(scope: &Scope) -> Vec<(String, String)> {
    let (mut variables, mut game) = (Vec::<(String, String)>::new(), Vec::new());
    for (name, _, value) in scope.iter_raw().take(MAX_VARIABLES) {
        let is_hidden = variables.iter().any(|(newer, _)| newer == name);
        match value.read_lock::<GameHandle>() {
            Some(handle) if game.is_empty() => game = parts_of(name, &handle),
            None if !is_hidden && !value.is::<ViewHandle>() => {
                variables.push((name.to_owned(), values::show(value, MAX_VALUE_LENGTH)));
            }
            _ => {}
        }
    }
    variables.reverse();
    variables.extend(game);
    variables
}

fn parts_of(name: &str, handle: &GameHandle) -> Vec<(String, String)> {
    let game = handle.read();
    let built_in = [
        ("energy", game.energy.into()),
        ("phase", Dynamic::from(game.phase.clone())),
        ("turn", game.turns.count.into()),
    ];
    let fields = game
        .fields
        .iter()
        .map(|(field, value)| (field.as_str(), values::read(handle, value).unwrap_or_default()));
    let part = |(field, value)| (format!("{name}.{field}"), values::show(&value, MAX_VALUE_LENGTH));
    built_in.into_iter().chain(fields).take(MAX_VARIABLES).map(part).collect()
}
