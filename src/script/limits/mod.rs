//! The watchdog, which stops scripts that run away. It counts operations and bytes, which are
//! the same on every machine. A limit on time stands behind them, for work that they miss.
//!
//! Rhai calls [`tick`] for each operation, and the host's functions [`charge`] for their work.
//! Once a script is stopped, every later operation fails too, so nothing can catch the stop.
//! `docs/authors/limits.md` states the limits.

mod allocator;
mod clock;
pub(super) mod forbidden;
mod messages;
pub(super) mod nesting;

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use rhai::{Dynamic, EvalAltResult, Position};

use super::error::Outcome;
use super::running::{self, Script};
use allocator::{METER, Meter, stack_address};
pub(crate) use clock::Stopwatch;
pub use clock::with_time_limit;
pub(super) use messages::diagnostic;

/// How many operations one entry into the scripts may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Budget {
    /// A hook, the top of a file, a check or a bot's move.
    Hook = 6_000_000,
    /// One answer of `next_cell`. Answers are cached, so a caller that paid for them would pay
    /// by what ran before it. It pays nothing but time.
    Rule = 20_000,
}

/// Why a script was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    Operations,
    Copying,
    Memory,
    LongText,
    Nesting,
    Calls,
    Time,
    /// Rhai itself failed.
    Panic,
}

pub(crate) const MAX_BYTES_HELD: i64 = 128 << 20;
pub(crate) const MAX_TEXT_LENGTH: usize = 500_000;
pub(crate) const MAX_VALUE_DEPTH: usize = 64;
pub(crate) const MAX_CALLS: usize = 100;

/// The bytes that a script may copy for each operation of its budget.
const BYTES_AN_OPERATION: u64 = 256;

/// The stopwatch is asked once in this many operations. One on large values can be slow, so each
/// counts once for every megabyte that the script holds.
const OPERATIONS_A_POLL: i64 = 32;

/// Well above what copying [`MAX_VALUE_DEPTH`] levels takes, and well below what fills a stack.
const MAX_DESCENTS: u32 = 256;

/// What the calls in progress may take. In a browser this measures a stack in the program's
/// memory, beside which the browser has [its own](browser_stack_is_full).
const MAX_STACK: usize = if cfg!(target_arch = "wasm32") { 1200 << 10 } else { 2 << 20 };

#[derive(Clone, Copy)]
struct Watch {
    /// Below zero once the script is stopped.
    left: i64,
    budget: i64,
    stop: Option<Reason>,
    until_poll: i64,
}

/// The calls in progress.
#[derive(Clone, Copy)]
struct Depth {
    calls: usize,
    /// The bytes of stack that they had taken when the last one began, at `address`, or 0.
    stack: usize,
    address: usize,
}

/// The line to name for a stop.
#[derive(Clone)]
pub(crate) struct Place {
    pub script: Rc<Script>,
    pub position: Position,
    /// Whether this is the loop that used up the budget.
    pub is_loop: bool,
}

/// How much had been used at some moment.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    left: i64,
    turnover: u64,
}

thread_local! {
    /// `None` outside scripts.
    static WATCH: Cell<Option<Watch>> = const { Cell::new(None) };
    static DEPTH: Cell<Depth> = const { Cell::new(Depth { calls: 0, stack: 0, address: 0 }) };
    /// One for the outermost run and all that it calls.
    static STOPWATCH: RefCell<Stopwatch> = RefCell::default();
    static PLACE: RefCell<Option<Place>> = const { RefCell::new(None) };
}

/// Runs `work` on a budget. A hook inside another run uses that run's budget up too.
pub(crate) fn guard<T>(budget: Budget, work: impl FnOnce() -> T) -> T {
    forbidden::assert_allowed();
    let (outer, before, depth) = (WATCH.get(), METER.replace(Meter::ZERO), DEPTH.get());
    let payer = outer.filter(|_| budget == Budget::Hook);
    let granted = payer.map_or(i64::MAX, |payer| payer.left).min(budget as i64);
    let until_poll = outer.map_or(OPERATIONS_A_POLL, |outer| outer.until_poll);
    WATCH.set(Some(Watch { left: granted, budget: budget as i64, stop: None, until_poll }));
    if outer.is_none() {
        STOPWATCH.take();
    }
    let result = if payer.is_some() {
        with_room(work)
    } else {
        DEPTH.set(Depth { calls: 0, ..depth });
        nesting::apart(|| with_room(work))
    };
    let (inner, meter) = (WATCH.get(), METER.get());
    let used = granted - left();
    WATCH.set(
        outer.zip(inner).map(|(outer, Watch { until_poll, .. })| Watch { until_poll, ..outer }),
    );
    METER.set(before.fresh());
    DEPTH.set(depth);
    PLACE.take();
    if inner.is_some_and(|inner| inner.stop == Some(Reason::Time)) {
        drop(stop(Reason::Time));
    }
    if payer.is_some() {
        let (held, turnover) = (before.held + meter.held, before.turnover + meter.turnover);
        METER.set(Meter { held, turnover, ..before }.fresh());
        spend(used);
    }
    result
}

/// Runs Rhai so that neither a stop that it swallows nor a panic inside it gets past the caller.
pub(crate) fn contain<T>(work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    let value =
        catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(stop(Reason::Panic)))?;
    charge(0).map(|()| value)
}

/// Runs something of the host's whose memory is not the script's, such as the rule's table.
pub(crate) fn for_the_host<T>(work: impl FnOnce() -> T) -> T {
    let before = METER.get();
    let result = work();
    METER.set(before.fresh());
    result
}

/// Looks at a running script at no cost to it, and gives back the operations that led here.
pub(crate) fn free_of_charge(operations: i64, work: impl FnOnce()) {
    let (watch, meter) = (WATCH.take(), METER.get());
    work();
    WATCH.set(watch.map(|watch| Watch { left: watch.left + operations, ..watch }));
    METER.set(meter);
}

/// Runs the body of a script's function.
pub(crate) fn call(body: impl FnOnce() -> Outcome) -> Outcome {
    let outer = DEPTH.get();
    let stack = match outer.address {
        0 => 0,
        // The distance means nothing if the stack has moved to a new segment in between.
        _ => outer.stack + outer.address.saturating_sub(stack_address()).min(MAX_STACK / 4),
    };
    if outer.calls >= MAX_CALLS || stack > MAX_STACK || browser_stack_is_full(stack) {
        return Err(stop(Reason::Calls));
    }
    let result = with_room(|| {
        DEPTH.set(Depth { calls: outer.calls + 1, stack, address: stack_address() });
        body()
    });
    DEPTH.set(outer);
    result
}

/// Where a web worker cannot get a larger stack, its own has 500 KB, whose end cannot be seen.
/// But a call with very many arguments fails harmlessly if they do not fit on it.
#[cfg(target_arch = "wasm32")]
fn browser_stack_is_full(own_stack: usize) -> bool {
    /// The browser's stack never fills faster than the program's.
    const SURELY_FITS: usize = 256 << 10;
    /// At 8 bytes each, room for the most deeply nested function.
    const ARGUMENTS: u32 = 8_000;
    thread_local! {
        /// `Function.prototype` is a function that does nothing.
        static PROBE: (js_sys::Function, js_sys::Array) =
            (wasm_bindgen::JsCast::unchecked_into(js_sys::Object::get_prototype_of(&js_sys::Object::new().constructor())), js_sys::Array::new_with_length(ARGUMENTS));
    }
    own_stack > SURELY_FITS
        && PROBE.with(|(nothing, arguments)| nothing.apply(nothing, arguments).is_err())
}

#[cfg(not(target_arch = "wasm32"))]
fn browser_stack_is_full(_: usize) -> bool {
    false
}

/// Leaves room for the most deeply nested code and values that one function can have.
pub(crate) fn with_room<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(not(target_arch = "wasm32"))]
    return stacker::maybe_grow(640 << 10, 4 << 20, work);
    #[cfg(target_arch = "wasm32")]
    work()
}

/// How many operations are left.
pub(crate) fn left() -> i64 {
    WATCH.get().map_or(0, |watch| watch.left)
}

/// Counts one operation of the interpreter, and gives the reason to stop if there is one.
pub(crate) fn tick() -> Option<Dynamic> {
    spend(1).map(Dynamic::from)
}

/// Counts work that the host is about to do for a script.
pub(crate) fn charge(operations: usize) -> Outcome<()> {
    spend(operations.min(1 << 30) as i64).map_or(Ok(()), |reason| Err(stop(reason)))
}

/// Counts the work of explaining an error. That must not become the error, so it stops only a
/// script that catches the error and goes on.
pub(crate) fn charge_later(operations: usize) {
    WATCH.set(WATCH.get().map(|watch| Watch { left: watch.left - operations as i64, ..watch }));
}

/// Counts a pass over a list or a text that only Rhai can see, as if it were the longest there is.
pub(crate) fn charge_pass() {
    let meter = METER.get();
    let effort = meter.longest_list as u64 / 8 + meter.longest_text as u64 * 3;
    METER.set(Meter { turnover: meter.turnover + effort, ..meter });
}

/// Tells the watchdog of a text that was made before it began to watch.
pub(crate) fn note_text(length: usize) {
    let meter = METER.get();
    METER.set(Meter { longest_text: meter.longest_text.max(length), ..meter });
}

/// This runs millions of times, also in unoptimised builds, so it calls as little as it can.
fn spend(operations: i64) -> Option<Reason> {
    WATCH.with(|cell| {
        let mut watch = cell.get()?;
        watch.left -= operations;
        let mut megabytes = 0;
        let mut excess = METER.with(|cell| {
            let mut meter = cell.get();
            let excess = excess(&meter, watch.budget);
            megabytes = meter.held >> 20;
            // Any operation may read through the longest text without allocating.
            meter.turnover += meter.longest_text as u64 / 2;
            cell.set(meter.fresh());
            excess
        });
        watch.until_poll -= if megabytes > 1 { megabytes } else { 1 };
        if watch.until_poll <= 0 {
            watch.until_poll = OPERATIONS_A_POLL;
            if STOPWATCH.with_borrow_mut(|stopwatch| stopwatch.has_used(1)) {
                excess = excess.or(Some(Reason::Time));
            }
        }
        if (watch.left < 0 || excess.is_some()) && watch.stop.is_none() {
            watch.stop = excess.or(Some(Reason::Operations));
            watch.left = watch.left.min(-1);
        }
        cell.set(Some(watch));
        watch.stop
    })
}

#[inline(always)]
fn excess(meter: &Meter, budget: i64) -> Option<Reason> {
    if meter.descents > MAX_DESCENTS {
        Some(Reason::Nesting)
    } else if meter.longest_text > 2 * MAX_TEXT_LENGTH {
        // A growing text keeps up to as much room again.
        Some(Reason::LongText)
    } else if meter.held > MAX_BYTES_HELD {
        Some(Reason::Memory)
    } else if meter.turnover > budget as u64 * BYTES_AN_OPERATION {
        Some(Reason::Copying)
    } else {
        None
    }
}

/// Stops the script, and gives the error to pass up.
pub(crate) fn stop(reason: Reason) -> Box<EvalAltResult> {
    let reason = stopped().unwrap_or(reason);
    let halt = |watch: Watch| Watch { left: watch.left.min(-1), stop: Some(reason), ..watch };
    WATCH.set(WATCH.get().map(halt));
    EvalAltResult::ErrorTerminated(Dynamic::from(reason), Position::NONE).into()
}

pub(crate) fn stopped() -> Option<Reason> {
    WATCH.get()?.stop
}

pub(crate) fn place() -> Option<Place> {
    PLACE.with_borrow(Clone::clone)
}

/// Notes where a stopped script was. The first place to be noted is the innermost.
pub(crate) fn note_place(position: Position) {
    if stopped().is_some() && !position.is_none() && place().is_none() {
        PLACE.set(running::script().map(|script| Place { script, position, is_loop: false }));
    }
}

pub(crate) fn mark() -> Mark {
    Mark { left: left(), turnover: METER.get().turnover }
}

/// Blames a loop that has run since `start`, if it is the innermost to have used half the budget.
/// The line that happened to be running may be an innocent helper.
pub(crate) fn note_loop(position: Position, start: Mark) {
    let Some(watch) = WATCH.get() else { return };
    let half = watch.budget / 2;
    let is_guilty = match watch.stop {
        Some(Reason::Operations) => start.left - watch.left > half && watch.left > -half,
        Some(Reason::Copying) => {
            mark().turnover - start.turnover > half as u64 * BYTES_AN_OPERATION
        }
        _ => false,
    };
    if is_guilty && !place().is_some_and(|place| place.is_loop) {
        PLACE.set(running::script().map(|script| Place { script, position, is_loop: true }));
    }
}
