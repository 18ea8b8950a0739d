//! Intrinsics: nodes put into a parsed script, at which the host gets to look at what happens.
//!
//! Rhai has no callbacks for entering a function or comparing two values, and forgets the line of
//! a stopped script. An intrinsic is one of its "custom syntax" nodes that no script can type.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Dynamic, Engine, EvalAltResult, EvalContext, Expr, Expression, Position};

use super::comparison;
use crate::script::error::Outcome;
use crate::script::limits::{self, nesting};
use crate::script::{running, trace};
use crate::tr;

pub const KEY: &str = "\0";

#[derive(Clone)]
pub enum Intrinsic {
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
    /// Around a chain before `??`, with the position of the key that a plain map may lack.
    Optional(Position),
    /// While tracing, before each statement.
    Line(Position),
    /// While tracing, around the value that a statement is about.
    Note(Arc<str>),
}

/// The real body of a function, whose body in Rhai's eyes is just the intrinsic.
pub struct Body {
    pub name: Arc<str>,
    /// In operations, beyond those of its statements.
    pub cost: usize,
    pub block: Expr,
    pub start: Position,
    pub end: Position,
}

thread_local! {
    static WRAPPED: RefCell<Option<(Arc<str>, usize, i64)>> = const { RefCell::new(None) };
}

/// Lets an engine run scripts with intrinsics.
pub(super) fn serve(engine: &mut Engine) {
    engine.register_custom_syntax_with_state_raw(KEY, |_, _, _| Ok(None), false, run);
}

/// Runs `work`, and gives a hint if a negative index came up in it: `row[-1]` is no error in Rhai.
pub fn watching_indices<T>(work: impl FnOnce() -> T) -> (T, Option<String>) {
    WRAPPED.take();
    let result = work();
    let hint = WRAPPED.take().map(|(file, line, index)| {
        tr!(
            "Line {line} of {file} asks a list for item {index}. Rhai counts negative \
             places from the end, so that is an item of the other side.",
            line,
            file,
            index,
        )
    });
    (result, hint)
}

pub fn run(context: &mut EvalContext, inputs: &[Expression], state: &Dynamic) -> Outcome {
    let Some(intrinsic) = state.read_lock::<Intrinsic>() else { return Ok(Dynamic::UNIT) };
    match (&*intrinsic, inputs) {
        (Intrinsic::Compare(operator, position), [left, right]) => {
            // The right side may change a variable that a closure shares.
            let left = context.eval_expression_tree(left)?.flatten();
            let right = context.eval_expression_tree(right)?;
            comparison::compare(context, operator, *position, left, right)
        }
        (Intrinsic::Body(body), _) => run_body(context, body),
        (Intrinsic::Loop(position), [inner]) => run_loop(context, *position, inner),
        (Intrinsic::Line(position), _) => {
            trace::reach_line(context.scope(), *position);
            Ok(Dynamic::UNIT)
        }
        (Intrinsic::Optional(key), [chain]) => {
            context.eval_expression_tree(chain).or_else(|error| match *error {
                EvalAltResult::ErrorPropertyNotFound(_, at) if at == *key => Ok(Dynamic::UNIT),
                _ => Err(error),
            })
        }
        (Intrinsic::Items, [list]) => {
            let list = context.eval_expression_tree(list)?;
            Ok(if list.is_read_only() { list.clone() } else { list })
        }
        (intrinsic, [inner]) => {
            let value = context.eval_expression_tree(inner);
            let value = value.and_then(|value| look_at(intrinsic, &value).map(|()| value));
            value.map_err(|error| placed(error, inner.position()))
        }
        _ => Ok(Dynamic::UNIT),
    }
}

fn run_body(context: &mut EvalContext, body: &Body) -> Outcome {
    limits::call(|| {
        limits::charge(body.cost)?;
        let is_traced = trace::enter_function(&body.name);
        let result = context.eval_expression_tree(&Expression::from(&body.block));
        if is_traced {
            trace::leave_function(context.scope(), body.end, &result);
        }
        result.map_err(|error| placed(error, body.start))
    })
}

fn run_loop(context: &mut EvalContext, position: Position, inner: &Expression) -> Outcome {
    let start = limits::mark();
    let result = context.eval_expression_tree(inner).map_err(|error| placed(error, position));
    result.inspect_err(|_| limits::note_loop(position, start))
}

/// Gives an error a position if it has none, and tells the watchdog before Rhai forgets it.
fn placed(mut error: Box<EvalAltResult>, position: Position) -> Box<EvalAltResult> {
    error.set_position(error.position().or_else(position));
    limits::note_place(error.unwrap_inner().position().or_else(error.position()));
    error
}

fn look_at(intrinsic: &Intrinsic, value: &Dynamic) -> Outcome<()> {
    match intrinsic {
        Intrinsic::Plain => Ok(()),
        Intrinsic::Index(position) => {
            if let Ok(index @ ..0) = value.as_int()
                && let Some(file) = running::script()
            {
                WRAPPED.set(Some((file.name.clone(), position.line().unwrap_or(0), index)));
            }
            Ok(())
        }
        Intrinsic::Note(name) => {
            trace::note_value(name, value);
            Ok(())
        }
        _ => {
            if matches!(intrinsic, Intrinsic::Moving { shifts: true }) {
                limits::charge_pass();
            }
            nesting::inspect(value)
        }
    }
}
