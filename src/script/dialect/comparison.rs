//! Comparisons that refuse values of different kinds, where plain Rhai would answer `false`.

use rhai::{Dynamic, EvalAltResult, EvalContext, ImmutableString, Position};

use crate::base::Diagnostic;
use crate::script::error::{Outcome, missing_return};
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
    let (left, right) = (values::describe(left), values::describe(right));
    let message =
        tr!("This compares {left} with {right}, which are different kinds of value.", left, right);
    let has = |kind| kinds.contains(&kind);
    let hint = if has(Type::Nothing) {
        missing_return()
    } else if has(Type::Text) {
        tr!("A text is only ever equal to a text. A cell's state is a text, such as `\"alive\"`.")
    } else if has(Type::Truth) {
        tr!("`true` and `false` are no numbers. To test a span, write `0 <= x && x < 9`.")
    } else if has(Type::List) {
        tr!("To compare how long a list is, use `.len()`. To look for an item, use `in`.")
    } else {
        tr!("Compare one field of it, such as `enemy.x`.")
    };
    Diagnostic::new(message).with_hint(hint)
}
