//! Comparisons that refuse values of different kinds, where plain Rhai would answer `false`.

use std::ops::{Range, RangeInclusive};

use rhai::{Dynamic, EvalAltResult, EvalContext, FnPtr, ImmutableString, Position};

use crate::base::Diagnostic;
use crate::script::error::{Outcome, missing_call, missing_return};
use crate::script::handles::ThingHandle;
use crate::script::values;
use crate::tr;

const OPERATORS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Type {
    Nothing,
    Number,
    Text,
    Truth,
    List,
    Map,
    Other,
}

/// The operator with this name, if it compares.
pub fn is_comparison(name: &str) -> Option<&'static str> {
    OPERATORS.into_iter().find(|operator| *operator == name)
}

pub fn compare(
    context: &mut EvalContext,
    operator: &str,
    position: Position,
    left: Dynamic,
    right: Dynamic,
) -> Outcome {
    if let (Ok(left), Ok(right)) = (left.as_int(), right.as_int()) {
        return Ok(Dynamic::from_bool(match operator.as_bytes() {
            [b'=', _] => left == right,
            [b'!', _] => left != right,
            [b'<'] => left < right,
            [b'>'] => left > right,
            [b'<', _] => left <= right,
            _ => left >= right,
        }));
    }
    let asks_equal = matches!(operator.as_bytes(), [b'=', _]);
    let is_equality = asks_equal || matches!(operator.as_bytes(), [b'!', _]);
    if is_equality
        && let (Ok(left), Ok(right)) =
            (left.as_immutable_string_ref(), right.as_immutable_string_ref())
    {
        return Ok(Dynamic::from_bool((*left == *right) == asks_equal));
    }
    let (mut left, mut right) = (left.flatten(), right.flatten());
    let kinds = [kind_of(&left), kind_of(&right)];
    if is_equality && kinds.contains(&Type::Nothing) {
        return Ok(Dynamic::from_bool((kinds[0] == kinds[1]) == asks_equal));
    }
    if kinds[0] != kinds[1] {
        let problem = Dynamic::from(mismatch(&left, &right, kinds));
        return Err(EvalAltResult::ErrorRuntime(problem, position).into());
    }
    let mut answer = context.call_native_fn_raw(operator, false, &mut [&mut left, &mut right]);
    if let Err(error) = &mut answer {
        error.set_position(position);
    }
    answer
}

fn kind_of(value: &Dynamic) -> Type {
    if value.is_unit() {
        Type::Nothing
    } else if value.is_int() || value.is_float() {
        Type::Number
    } else if value.is::<ImmutableString>() || value.is_char() {
        Type::Text
    } else if value.is_bool() {
        Type::Truth
    } else if value.is_array() {
        Type::List
    } else if value.is_map() || value.is::<ThingHandle>() {
        Type::Map
    } else {
        Type::Other
    }
}

fn mismatch(left: &Dynamic, right: &Dynamic, kinds: [Type; 2]) -> Diagnostic {
    let has_range = right.is::<Range<i64>>() || right.is::<RangeInclusive<i64>>();
    let has_function = left.is::<FnPtr>() || right.is::<FnPtr>();
    let text = [left, right]
        .into_iter()
        .find_map(|side| side.read_lock::<ImmutableString>().map(|it| it.clone()));
    let is_quoted = text.is_some_and(|it| it.parse::<f64>().is_ok() || it.parse::<bool>().is_ok());
    let (left, right) = (values::describe(left), values::describe(right));
    let message =
        tr!("This compares {left} with {right}, which are different kinds of value.", left, right);
    let has = |kind| kinds.contains(&kind);
    let hint = if has(Type::Nothing) {
        missing_return()
    } else if has_function {
        missing_call()
    } else if has(Type::List) {
        tr!("To compare how long a list is, use `.len()`. To look for an item, use `in`.")
    } else if has_range {
        tr!("To ask whether a number lies in a range, write `x in 2..=3`.")
    } else if has(Type::Map) {
        tr!("Take one field of the object, with a dot and the field's name.")
    } else if is_quoted {
        tr!("Numbers, `true` and `false` are written without quotes.")
    } else if has(Type::Truth) {
        tr!(
            "What is true or false can be the whole condition: `if done { … }` or `if !done { … }`."
        )
    } else if has(Type::Text) {
        tr!("A text is only ever equal to a text, and a number to a number.")
    } else {
        tr!("`print(value)` shows what a value is.")
    };
    Diagnostic::new(message).with_hint(hint)
}
