//! Rhai's standard library, without what could block, leave the app or outrun the watchdog.
//!
//! A function is replaced here if one call of it could do any amount of work, hides errors, or
//! can panic.

use std::any::TypeId;
use std::cmp::Ordering;

use rhai::packages::{self, Package};
use rhai::{
    Array, Dynamic, FnPtr, FuncRegistration, ImmutableString, Map, Module, NativeCallContext,
};

use super::engine::register;
use super::numbers::{self, as_decimal};
use crate::base::Diagnostic;
use crate::script::error::{Outcome, fail};
use crate::script::limits::{MAX_BYTES_HELD, MAX_TEXT_LENGTH, Reason, charge, stop};
use crate::script::values;
use crate::tr;

pub fn module() -> Module {
    let mut module = Module::new();
    packages::CorePackage::init(&mut module);
    packages::BitFieldPackage::init(&mut module);
    packages::LogicPackage::init(&mut module);
    packages::BasicMathPackage::init(&mut module);
    packages::BasicArrayPackage::init(&mut module);
    packages::BasicMapPackage::init(&mut module);
    packages::MoreStringPackage::init(&mut module);
    // Otherwise Rhai searches for them one by one on each first call.
    module.register_lazy_functions();
    refuse_some(&mut module);
    replace_for_texts(&mut module);
    replace_for_lists(&mut module);
    replace_searching(&mut module);
    replace_sorting(&mut module);
    super::callbacks::replace(&mut module);
    numbers::add_properties(&mut module);
    module.build_index();
    module
}

/// A function that changes the value before its dot.
fn changing(name: &str) -> FuncRegistration {
    FuncRegistration::new(name).with_purity(false)
}

fn refuse_some(module: &mut Module) {
    let (text, list) = (TypeId::of::<ImmutableString>(), TypeId::of::<Array>());
    for number in [TypeId::of::<i64>(), TypeId::of::<f64>()] {
        register(module, "sleep", &[number], |_, _| {
            let message = tr!("A script cannot sleep, because the whole game would stand still.");
            let hint = tr!("To do something later, use `game.start_timer(name, milliseconds)`.");
            Err(Diagnostic::new(message).with_hint(hint).into())
        });
    }
    for name in ["parse_json", "to_blob"] {
        register(module, name, &[text], move |_, _| {
            fail(tr!("Scripts here have no `{word}`.", word = name))
        });
    }
    for name in ["sort", "retain", "drain"] {
        register(module, name, &[list, text], move |_, _| {
            fail(tr!("`{function}` needs a function, not a text.", function = name))
        });
    }
}

fn replace_for_texts(module: &mut Module) {
    for name in ["to_string", "to_debug"] {
        for kind in [TypeId::of::<Array>(), TypeId::of::<Map>()] {
            register(module, name, &[kind], |_, given| {
                let text = values::show(given[0], MAX_TEXT_LENGTH);
                // Rhai answers an error here by writing the value out itself, with no limit.
                charge(text.len() / 2).ok();
                Ok(text.into())
            });
        }
    }
    register(module, "to_json", &[TypeId::of::<Map>()], |_, given| {
        Ok(values::to_data(given[0])?.to_string().into())
    });
    add_padding::<char>(module);
    add_padding::<ImmutableString>(module);
    add_replacing::<char, char>(module);
    add_replacing::<char, ImmutableString>(module);
    add_replacing::<ImmutableString, char>(module);
    add_replacing::<ImmutableString, ImmutableString>(module);
}

fn add_padding<Filler: ToString + Clone + 'static>(module: &mut Module) {
    let pad = |text: &mut ImmutableString, length: i64, filler: Filler| -> Outcome<()> {
        if length > MAX_TEXT_LENGTH as i64 {
            return Err(stop(Reason::LongText));
        }
        let missing = (length.max(0) as usize).saturating_sub(text.chars().count());
        charge(missing / 8)?;
        *text += filler.to_string().chars().cycle().take(missing).collect::<String>();
        Ok(())
    };
    changing("pad").set_into_module(module, pad);
}

fn add_replacing<Old: ToString + Clone + 'static, New: ToString + Clone + 'static>(
    module: &mut Module,
) {
    let replace = |text: &mut ImmutableString, old: Old, new: New| -> Outcome<()> {
        let (old, new) = (old.to_string(), new.to_string());
        charge(text.len() / 4)?;
        if text.matches(&old).count().saturating_mul(new.len()) > MAX_TEXT_LENGTH {
            return Err(stop(Reason::LongText));
        }
        *text = text.replace(&old, &new).into();
        Ok(())
    };
    changing("replace").set_into_module(module, replace);
}

fn replace_for_lists(module: &mut Module) {
    let pad = |list: &mut Array, length: i64, item: Dynamic| -> Outcome<()> {
        let missing = length.saturating_sub(list.len() as i64);
        if missing > MAX_BYTES_HELD / size_of::<Dynamic>() as i64 {
            return Err(stop(Reason::Memory));
        }
        (0..missing).try_for_each(|_| charge(1).map(|()| list.push(item.clone())))
    };
    changing("pad").set_into_module(module, pad);
    for (name, kept) in [("retain", true), ("drain", false)] {
        let split =
            move |context: NativeCallContext, list: &mut Array, test: FnPtr| -> Outcome<Array> {
                let mut stays = Vec::with_capacity(list.len());
                for (index, item) in (0i64..).zip(list.iter_mut()) {
                    stays.push(passes(name, &context, &test, item, index)? == kept);
                }
                let mut stays = stays.into_iter();
                Ok(list.extract_if(.., |_| stays.next() == Some(false)).collect())
            };
        changing(name).set_into_module(module, split);
    }
}

/// Whether a test that `caller` was given is true for an item of a list.
pub(super) fn passes(
    caller: &str,
    context: &NativeCallContext,
    test: &FnPtr,
    item: &mut Dynamic,
    index: i64,
) -> Outcome<bool> {
    let answer =
        test.call_raw_with_extra_args(caller, context, Some(item), [], [index.into()], Some(0))?;
    Ok(answer.as_bool() == Ok(true))
}

/// Rhai's own look `==` up anew for each item, which takes as long as several operations.
fn replace_searching(module: &mut Module) {
    let index_of = |context: NativeCallContext, list: &mut Array, item: Dynamic| {
        position(&context, list, &item)
    };
    module.set_native_fn("index_of", index_of);
    module.set_native_fn("contains", move |context: NativeCallContext, list: &mut Array, item| {
        index_of(context, list, item).map(|index| index >= 0)
    });
    for (name, answer) in [("==", true), ("!=", false)] {
        module.set_native_fn(
            name,
            move |context: NativeCallContext, first: &mut Array, second: Array| {
                same_items(&context, first, &second).map(|same| same == answer)
            },
        );
    }
    changing("dedup").set_into_module(
        module,
        |context: NativeCallContext, list: &mut Array| -> Outcome<()> {
            let repeats = list.windows(2).map(|pair| is_same(&context, &pair[0], &pair[1]));
            let mut repeats = std::iter::once(false).chain(repeats.collect::<Outcome<Vec<_>>>()?);
            list.retain(|_| repeats.next() == Some(false));
            Ok(())
        },
    );
}

/// Where the item is first, or -1.
pub(super) fn position(
    context: &NativeCallContext,
    list: &[Dynamic],
    item: &Dynamic,
) -> Outcome<i64> {
    for (index, other) in (0..).zip(list) {
        if is_same(context, other, item)? {
            return Ok(index);
        }
    }
    Ok(-1)
}

fn same_items(context: &NativeCallContext, first: &Array, second: &Array) -> Outcome<bool> {
    let mut pairs = first.iter().zip(second);
    let mut is_equal = first.len() == second.len();
    while is_equal && let Some((first, second)) = pairs.next() {
        is_equal = is_same(context, first, second)?;
    }
    Ok(is_equal)
}

fn is_same(context: &NativeCallContext, first: &Dynamic, second: &Dynamic) -> Outcome<bool> {
    const LOOKING_UP: usize = 5;
    charge(1)?;
    if let (Ok(first), Ok(second)) = (first.as_int(), second.as_int()) {
        Ok(first == second)
    } else if let (Ok(first), Ok(second)) =
        (first.as_immutable_string_ref(), second.as_immutable_string_ref())
    {
        Ok(*first == *second)
    } else if let (Some(first), Some(second)) =
        (first.read_lock::<Array>(), second.read_lock::<Array>())
    {
        charge(2)?;
        same_items(context, &first, &second)
    } else {
        charge(LOOKING_UP)?;
        let pair = &mut [&mut first.clone(), &mut second.clone()];
        Ok(context.call_native_fn_raw("==", false, pair)?.as_bool() == Ok(true))
    }
}

fn replace_sorting(module: &mut Module) {
    for (sort, order) in [("sort", "order"), ("sort_by", "order_by")] {
        let in_place = |context: NativeCallContext, list: &mut Array, by: FnPtr| {
            sorted_by(context, list, by).map(|sorted| *list = sorted)
        };
        changing(sort).set_into_module(module, in_place);
        module.set_native_fn(order, sorted_by);
    }
    for (sort, order, wanted) in
        [("sort", "order", Ordering::Less), ("sort_desc", "order_desc", Ordering::Greater)]
    {
        let sorted = move |list: &mut Array| {
            merge_sort(list.clone(), &mut |a, b| Ok(natural_order(b, a)? == wanted))
        };
        changing(sort).set_into_module(module, move |list: &mut Array| {
            sorted(list).map(|sorted| *list = sorted)
        });
        module.set_native_fn(order, sorted);
    }
}

#[allow(clippy::ptr_arg, reason = "Rhai finds a function by the exact types of its parameters")]
fn sorted_by(context: NativeCallContext, list: &mut Array, by: FnPtr) -> Outcome<Array> {
    let ask = |a: &Dynamic, b: &Dynamic| by.call_raw(&context, None, [a.clone(), b.clone()]);
    merge_sort(list.clone(), &mut |first, second| {
        let answer = ask(first, second)?;
        match (as_decimal(&answer), answer.as_bool()) {
            (Some(difference), _) => Ok(difference > 0.0),
            // A test such as `a < b` is false for equal items, which must keep their order.
            (_, Ok(true)) => Ok(false),
            (_, Ok(false)) => Ok(ask(second, first)?.as_bool() == Ok(true)),
            _ => fail(tr!(
                "The function for sorting must give a number, such as `a.x - b.x`, but it gives {value}.",
                value = values::describe(&answer)
            )),
        }
    })
}

fn natural_order(first: &Dynamic, second: &Dynamic) -> Outcome<Ordering> {
    fn both<T: Ord + Clone + 'static>(first: &Dynamic, second: &Dynamic) -> Option<Ordering> {
        Some(T::cmp(&*first.read_lock::<T>()?, &*second.read_lock::<T>()?))
    }
    charge(1)?;
    let order = both::<i64>(first, second)
        .or_else(|| both::<ImmutableString>(first, second))
        .or_else(|| both::<char>(first, second))
        .or_else(|| both::<bool>(first, second))
        .or_else(|| Some(as_decimal(first)?.total_cmp(&as_decimal(second)?)));
    order.ok_or_else(|| {
        let (first, second) = (values::describe(first), values::describe(second));
        let message = tr!("It is not clear how to sort {first} and {second}.", first, second);
        Diagnostic::new(message)
            .with_hint(tr!("Say what to sort by: `list.sort(|a, b| a.x - b.x)`"))
            .into()
    })
}

/// A stable sort that passes errors on, and ends whatever `swaps` answers.
fn merge_sort(
    mut items: Array,
    swaps: &mut impl FnMut(&Dynamic, &Dynamic) -> Outcome<bool>,
) -> Outcome<Array> {
    if items.len() < 2 {
        return Ok(items);
    }
    let mut merged = Vec::with_capacity(items.len());
    let second_half = items.split_off(items.len() / 2);
    let mut left = merge_sort(items, swaps)?.into_iter().peekable();
    let mut right = merge_sort(second_half, swaps)?.into_iter().peekable();
    while let (Some(first), Some(second)) = (left.peek(), right.peek()) {
        merged.extend(if swaps(first, second)? { right.next() } else { left.next() });
    }
    merged.extend(left.chain(right));
    Ok(merged)
}
