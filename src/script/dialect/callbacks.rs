//! Functions of Rhai's library that would call the wrong thing when they are given a name.

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Module, NativeCallContext};

use super::library::{passes, position};
use crate::script::error::Outcome;
use crate::script::running;

pub fn replace(module: &mut Module) {
    // Rhai's own would call `clear` for the text "clear".
    module.set_native_fn("index_of", position_of_text);
    module.set_native_fn("index_of", |context: NativeCallContext, list: &mut Array, text| {
        position_of_text(context, list, text, 0)
    });
    for name in ["reduce", "reduce_rev"] {
        let from = move |context: NativeCallContext, list: &mut Array, by: FnPtr, start| {
            reduce(name, &context, list, &by, start)
        };
        module.set_native_fn(name, from);
        module.set_native_fn(name, move |context: NativeCallContext, list: &mut Array, by| {
            from(context, list, by, Dynamic::UNIT)
        });
    }
}

fn scripts_have(name: &str, parameters: usize) -> bool {
    running::script()
        .is_some_and(|script| script.callable.borrow().contains(&(name.to_owned(), parameters)))
}

/// A text that is not in the list may be the name of one of the scripts' functions, as a test.
fn position_of_text(
    context: NativeCallContext,
    list: &mut Array,
    text: ImmutableString,
    start: i64,
) -> Outcome<i64> {
    let length = list.len() as i64;
    let skipped = if start < 0 { start.saturating_add(length).max(0) } else { start.min(length) };
    let found = position(&context, &list[skipped as usize..], &text.clone().into())?;
    if found >= 0 || !(0..=2).any(|count| scripts_have(&text, count)) {
        return Ok(if found < 0 { found } else { skipped + found });
    }
    let test = FnPtr::new(text)?;
    for (index, item) in (0_i64..).zip(list).skip(skipped as usize) {
        if passes("index_of", &context, &test, item, index)? {
            return Ok(index);
        }
    }
    Ok(-1)
}

/// Rhai's own tries `item.name(result)` first, which here is `name(item, result)`.
fn reduce(
    name: &str,
    context: &NativeCallContext,
    list: &mut Array,
    by: &FnPtr,
    start: Dynamic,
) -> Outcome {
    let takes_both = !by.is_anonymous() && scripts_have(by.fn_name(), by.curry().len() + 2);
    let step = |result, (index, item): (usize, &mut Dynamic)| match takes_both {
        true => by.call_raw(context, None, [result, item.clone()]),
        false => {
            let index = [(index as i64).into()];
            by.call_raw_with_extra_args(name, context, Some(item), [result], index, Some(1))
        }
    };
    let mut items = list.iter_mut().enumerate();
    if name == "reduce" { items.try_fold(start, step) } else { items.rev().try_fold(start, step) }
}
