//! Taps: nodes put into a parsed script, at which the host gets to look at what happens.
//!
//! Rhai has no callbacks for entering a function or comparing two values, and forgets the line of
//! a stopped script. A tap is one of its "custom syntax" nodes that no script can type.

mod comparing;
mod fitting;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Dynamic, Engine, EvalAltResult, EvalContext, Expr, Expression, Position};

use super::file::File;
use super::watchdog::{self, captures};
use super::{Outcome, trace};
use crate::tr;
pub(super) use comparing::is_comparison;
pub(super) use fitting::fit;

const KEY: &str = "\0";

#[derive(Clone)]
enum Tap {
    Body(Rc<Body>),
    /// Around a loop.
    Loop(Position),
    /// In the place of a comparison.
    Compare(&'static str, Position),
    /// Around a computed place in a list.
    Index(Position),
    /// Around a call that moves values out of a list, or shifts all its items.
    Moving {
        shifts: bool,
    },
    /// Around a value that Rhai reads through without allocating.
    Inspect,
    /// Around a variable to make a copy of it, or around a call to give its error a position.
    Plain,
    /// Around the variable that a `for` goes through. A constant's items would stay constant.
    Items,
    /// While tracing, before each statement.
    Line(Position),
    /// While tracing, around the value that a statement is about.
    Note(Arc<str>),
}

/// The real body of a function, whose body in Rhai's eyes is just the tap.
struct Body {
    name: Arc<str>,
    /// In operations, beyond those of its statements.
    cost: usize,
    block: Expr,
    start: Position,
    end: Position,
}

thread_local! {
    static WRAPPED: RefCell<Option<(Arc<str>, usize, i64)>> = const { RefCell::new(None) };
}

/// Lets an engine run scripts with taps.
pub(super) fn serve(engine: &mut Engine) {
    engine.register_custom_syntax_with_state_raw(KEY, |_, _, _| Ok(None), false, run);
}

/// Runs `work`, and gives a hint if a negative index came up in it: `row[-1]` is no error in Rhai.
pub(super) fn watching_indices<T>(work: impl FnOnce() -> T) -> (T, Option<String>) {
    WRAPPED.take();
    let result = work();
    let hint = WRAPPED.take().map(|(file, line, index)| {
        tr!(
            "Line {line} of {file} asks a list for item {index}. Rhai counts negative places from the end, so that is an item of the other side.",
            line = line,
            file = file,
            index = index,
        )
    });
    (result, hint)
}

fn run(context: &mut EvalContext, inputs: &[Expression], state: &Dynamic) -> Outcome {
    let Some(tap) = state.read_lock::<Tap>() else { return Ok(Dynamic::UNIT) };
    match (&*tap, inputs) {
        (Tap::Compare(operator, position), [left, right]) => {
            // The right side may change a variable that a closure shares.
            let left = context.eval_expression_tree(left)?.flatten();
            let right = context.eval_expression_tree(right)?;
            comparing::compare(context, operator, *position, left, right)
        }
        (Tap::Body(body), _) => run_body(context, body),
        (Tap::Loop(position), [inner]) => run_loop(context, *position, inner),
        (Tap::Line(position), _) => {
            trace::reach_line(context.scope(), *position);
            Ok(Dynamic::UNIT)
        }
        (Tap::Items, [list]) => {
            let list = context.eval_expression_tree(list)?;
            Ok(if list.is_read_only() { list.clone() } else { list })
        }
        (tap, [inner]) => {
            let value = context.eval_expression_tree(inner);
            let value = value.and_then(|value| look_at(tap, &value).map(|()| value));
            value.map_err(|error| placed(error, inner.position()))
        }
        _ => Ok(Dynamic::UNIT),
    }
}

fn run_body(context: &mut EvalContext, body: &Body) -> Outcome {
    watchdog::call(|| {
        watchdog::charge(body.cost)?;
        let is_traced = trace::enter_function(&body.name);
        let result = context.eval_expression_tree(&Expression::from(&body.block));
        if is_traced {
            trace::leave_function(context.scope(), body.end, &result);
        }
        result.map_err(|error| placed(error, body.start))
    })
}

fn run_loop(context: &mut EvalContext, position: Position, inner: &Expression) -> Outcome {
    let start = watchdog::mark();
    let result = context.eval_expression_tree(inner).map_err(|error| placed(error, position));
    result.inspect_err(|_| watchdog::note_loop(position, start))
}

/// Gives an error a position if it has none, and tells the watchdog before Rhai forgets it.
fn placed(mut error: Box<EvalAltResult>, position: Position) -> Box<EvalAltResult> {
    error.set_position(error.position().or_else(position));
    watchdog::note_place(error.unwrap_inner().position().or_else(error.position()));
    error
}

fn look_at(tap: &Tap, value: &Dynamic) -> Outcome<()> {
    match tap {
        Tap::Plain => Ok(()),
        Tap::Index(position) => {
            if let Ok(index @ ..0) = value.as_int()
                && let Some(file) = File::running()
            {
                WRAPPED.set(Some((file.name.clone(), position.line().unwrap_or(0), index)));
            }
            Ok(())
        }
        Tap::Note(name) => {
            trace::note_value(name, value);
            Ok(())
        }
        _ => {
            if matches!(tap, Tap::Moving { shifts: true }) {
                watchdog::charge_pass();
            }
            captures::inspect(value)
        }
    }
}
