//! Lets a whole number serve where Rhai's library wants a decimal.

use rhai::{Dynamic, EvalContext, Module};

use crate::script::error::Outcome;

/// The library's functions that take decimals only.
const FOR_DECIMALS: &str = "sqrt exp ln log hypot sin cos tan sinh cosh tanh asin acos atan asinh \
    acosh atanh to_radians to_degrees floor ceiling round int fraction is_nan is_finite is_infinite";

/// Repeats a call that found no function, with its whole numbers as decimals.
///
/// As a second try, it hides no function of that name that a script has written for whole numbers.
pub fn retry(name: &str, given: &[&mut Dynamic], context: &mut EvalContext) -> Option<Dynamic> {
    let has_decimal = given.iter().any(|value| value.is_float());
    let applies = FOR_DECIMALS.split(' ').any(|it| it == name) || name == "range" && has_decimal;
    if !applies || !given.iter().any(|value| value.is_int()) {
        return None;
    }
    let decimals = given.iter().map(|value| as_decimal(value).map(Dynamic::from));
    let mut decimals = decimals.collect::<Option<Vec<_>>>()?;
    context.call_native_fn_raw(name, false, &mut Vec::from_iter(&mut decimals)).ok()
}

/// Adds the same for properties such as `x.floor`, for which Rhai offers no second try.
pub fn add_properties(module: &mut Module) {
    for name in ["floor", "ceiling", "round", "int"] {
        module.set_getter_fn(name, |whole: &mut i64| Outcome::Ok(*whole as f64));
    }
    module.set_getter_fn("fraction", |_: &mut i64| Outcome::Ok(0.0_f64));
    for (name, answer) in [("is_nan", false), ("is_finite", true), ("is_infinite", false)] {
        module.set_getter_fn(name, move |_: &mut i64| Outcome::Ok(answer));
    }
}

pub fn as_decimal(value: &Dynamic) -> Option<f64> {
    value.as_int().map(|whole| whole as f64).or_else(|_| value.as_float()).ok()
}
