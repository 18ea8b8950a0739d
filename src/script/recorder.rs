//! Notes the calls that enter a student's step from outside it.
//!
//! A check's first run only counts them, which costs next to nothing. If it fails, a second run
//! keeps the last of them.

use std::cell::Cell;

use rhai::Dynamic;

use super::error::Outcome;
use super::invocation::Invocation;
use super::limits::{self, Budget, Reason};
use crate::automaton::Place;
use crate::game::Game;

/// Enough for a check that asks about every cell of a small board.
const MAX_KEPT: usize = 256;

/// How a run ended.
#[derive(Default)]
pub(crate) struct CallLog {
    /// The last calls, oldest first.
    pub calls: Vec<Invocation>,
    /// The game before a generation that came after them. A rule's answers are cached, so its
    /// calls say nothing of which cell was meant, and are left out.
    pub generation: Option<Game>,
    /// The cell that was read last since that generation.
    pub cell_read: Option<Place>,
}

#[derive(Default)]
struct Recorder {
    calls: usize,
    /// `None` while it only counts.
    log: Option<CallLog>,
    /// How many calls the first run made.
    expected: usize,
    stops_at_last: bool,
}

thread_local! {
    static RECORDER: Cell<Option<Box<Recorder>>> = const { Cell::new(None) };
}

/// Also gives how many calls `work` has made.
pub(crate) fn count<T>(work: impl FnOnce() -> T) -> (T, usize) {
    let (result, recorder) = under(Recorder::default(), work);
    (result, recorder.calls)
}

/// Runs again what has made `expected` calls. With `stops_at_last`, the script is stopped as the
/// last one begins, so that an endless loop is not waited for twice.
pub(crate) fn record<T>(
    expected: usize,
    stops_at_last: bool,
    work: impl FnOnce() -> T,
) -> (T, CallLog) {
    let log = Some(CallLog::default());
    let (result, recorder) = under(Recorder { calls: 0, log, expected, stops_at_last }, work);
    (result, recorder.log.unwrap_or_default())
}

fn under<T>(recorder: Recorder, work: impl FnOnce() -> T) -> (T, Box<Recorder>) {
    let outer = RECORDER.replace(Some(Box::new(recorder)));
    let result = work();
    (result, RECORDER.replace(outer).unwrap_or_default())
}

/// Leaves out the calls of `work`.
pub(super) fn paused<T>(work: impl FnOnce() -> T) -> T {
    let recorder = RECORDER.take();
    let result = work();
    RECORDER.set(recorder);
    result
}

/// Notes a call and runs it. The calls inside it are the student's own business.
pub(super) fn call(
    arguments: Vec<Dynamic>,
    capture: impl FnOnce(&[Dynamic]) -> Option<Invocation>,
    run: impl FnOnce(Vec<Dynamic>) -> Outcome,
) -> Outcome {
    let Some(mut recorder) = RECORDER.take() else { return run(arguments) };
    recorder.calls += 1;
    if let Some(log) = &mut recorder.log {
        limits::for_the_host(|| log.generation = None);
        if (recorder.calls..recorder.calls + MAX_KEPT).contains(&recorder.expected) {
            // A small budget of its own, so that the script gets exactly as far as the first time.
            match limits::guard(Budget::Rule, || capture(&arguments)) {
                Some(invocation) => log.calls.push(invocation),
                None => log.calls.clear(),
            }
        }
    }
    let stops = recorder.stops_at_last && recorder.calls == recorder.expected;
    let result = if stops { Err(limits::stop(Reason::Operations)) } else { run(arguments) };
    RECORDER.set(Some(recorder));
    result
}

/// Notes that the rule is about to run on this game.
pub(super) fn note_generation(game: &Game) {
    with_log(|log| (log.generation, log.cell_read) = (Some(game.clone()), None));
}

pub(super) fn note_cell_read(place: Place) {
    with_log(|log| log.cell_read = Some(place));
}

fn with_log(change: impl FnOnce(&mut CallLog)) {
    let mut recorder = RECORDER.take();
    if let Some(log) = recorder.as_mut().and_then(|recorder| recorder.log.as_mut()) {
        limits::for_the_host(|| change(log));
    }
    RECORDER.set(recorder);
}
