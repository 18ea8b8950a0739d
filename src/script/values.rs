//! Carries values between scripts, the game and plain data.

use std::sync::Arc;

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map};

use super::error::{Outcome, fail};
use super::handles::{GameHandle, ThingHandle, ViewHandle, blame};
use super::limits;
use crate::game::{Data, Subject, Thing, Value};
use crate::tr;

/// How deep lists and maps can lie inside each other in the game or in data.
const MAX_DEPTH: usize = 16;
const MAX_THINGS: usize = 20_000;
pub(crate) const MAX_LIST_LENGTH: usize = 100_000;
const MAX_TEXT_LENGTH: usize = 100_000;

/// A value of the game as a script sees it.
pub(crate) fn read(game: &GameHandle, value: &Value) -> Outcome {
    Ok(match value {
        Value::Nothing => Dynamic::UNIT,
        Value::Bool(value) => (*value).into(),
        Value::Int(value) => (*value).into(),
        Value::Float(value) => (*value).into(),
        Value::Text(text) => {
            limits::charge(text.len() / 64)?;
            (**text).into()
        }
        Value::List(items) => {
            limits::charge(items.len())?;
            items.iter().map(|item| read(game, item)).collect::<Outcome<Array>>()?.into()
        }
        Value::Thing { thing } => Dynamic::from(ThingHandle { game: game.clone(), id: *thing }),
    })
}

/// A script's value as the game keeps it. Its maps become things, made by `line`.
pub(crate) fn store(game: &GameHandle, value: &Dynamic, line: usize) -> Outcome<Value> {
    store_inside(game, value, line, 0)
}

pub(crate) fn check_list_length(length: usize) -> Outcome<()> {
    if length > MAX_LIST_LENGTH {
        return fail(tr!("A list can have at most {most} items here.", most = MAX_LIST_LENGTH));
    }
    Ok(())
}

/// Like [`store`], for a value that is to lie inside `depth` lists and maps.
pub(crate) fn store_inside(
    game: &GameHandle,
    value: &Dynamic,
    line: usize,
    depth: usize,
) -> Outcome<Value> {
    if let Some(thing) = value.read_lock::<ThingHandle>().filter(|thing| thing.game.is(game)) {
        limits::charge(1)?;
        return Ok(Value::Thing { thing: thing.id });
    }
    let inner = |value: &Dynamic| store_inside(game, value, line, depth + 1);
    Ok(match plain(value, depth)? {
        Plain::Nothing => Value::Nothing,
        Plain::Bool(value) => Value::Bool(value),
        Plain::Int(value) => Value::Int(value),
        Plain::Float(value) => Value::Float(value),
        Plain::Text(text) => Value::Text(text.as_str().into()),
        Plain::List(items) => {
            Value::List(Arc::new(items.iter().map(inner).collect::<Outcome<_>>()?))
        }
        Plain::Map(map) => {
            let mut thing = Thing { is_table: map.is_empty(), ..Thing::default() };
            for (name, value) in &map {
                thing.fields.insert(name.as_str().into(), inner(value)?);
            }
            let mut game = game.change()?;
            if game.things.iter().len() >= MAX_THINGS {
                return fail(tr!("A game can hold at most {most} things.", most = MAX_THINGS));
            }
            let id = game.things.add(thing);
            blame(&mut game, Subject::Thing(id), None, line);
            Value::Thing { thing: id }
        }
    })
}

pub(crate) fn to_data(value: &Dynamic) -> Outcome<Data> {
    data_within(value, 0)
}

/// Data that is equal for values with the same content.
pub(crate) fn content(value: &Dynamic) -> Outcome<Data> {
    to_data(value).map(with_whole_numbers)
}

/// In Rhai, `3.0 == 3`.
fn with_whole_numbers(data: Data) -> Data {
    match data {
        Data::Number(ref number) if number.is_f64() => {
            let whole = number.as_f64().filter(|it| it.fract() == 0.0 && it.abs() < 1e15);
            whole.map_or(data, |whole| Data::from(whole as i64))
        }
        Data::Array(items) => items.into_iter().map(with_whole_numbers).collect(),
        Data::Object(map) => {
            map.into_iter().map(|(key, it)| (key, with_whole_numbers(it))).collect()
        }
        other => other,
    }
}

fn data_within(value: &Dynamic, depth: usize) -> Outcome<Data> {
    let inner = |value: &Dynamic| data_within(value, depth + 1);
    Ok(match plain(value, depth)? {
        Plain::Nothing => Data::Null,
        Plain::Bool(value) => value.into(),
        Plain::Int(value) => value.into(),
        Plain::Float(value) => value.into(),
        Plain::Text(text) => text.as_str().into(),
        Plain::List(items) => items.iter().map(inner).collect::<Outcome<_>>()?,
        Plain::Map(map) => {
            let entry = |(name, value): (&_, _)| Ok((ToString::to_string(name), inner(value)?));
            Data::Object(map.iter().map(entry).collect::<Outcome<_>>()?)
        }
    })
}

pub(crate) fn from_data(data: &Data) -> Outcome {
    limits::charge(1)?;
    Ok(match data {
        Data::Null => Dynamic::UNIT,
        Data::Bool(value) => (*value).into(),
        Data::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().unwrap_or(0.0).into(), Dynamic::from)
        }
        Data::String(text) => {
            limits::charge(text.len() / 64)?;
            text.as_str().into()
        }
        Data::Array(items) => items.iter().map(from_data).collect::<Outcome<Array>>()?.into(),
        Data::Object(map) => {
            let entry = |(name, value): (&String, _)| Ok((name.into(), from_data(value)?));
            map.iter().map(entry).collect::<Outcome<Map>>()?.into()
        }
    })
}

/// The fields of a plain map or of a thing.
pub(crate) fn fields_of(value: &Dynamic) -> Outcome<Option<Map>> {
    if let Some(map) = value.read_lock::<Map>() {
        return Ok(Some(map.clone()));
    }
    let Some(handle) = value.read_lock::<ThingHandle>() else { return Ok(None) };
    let game = handle.game.read();
    let fields = game.things.get(handle.id).into_iter().flat_map(|thing| &thing.fields);
    let entry = |(name, value): (&Arc<str>, _)| {
        limits::charge(2)?;
        Ok(((**name).into(), read(&handle.game, value)?))
    };
    fields.map(entry).collect::<Outcome<_>>().map(Some)
}

/// The map `#{x, y}`.
pub(crate) fn place(x: i64, y: i64) -> Dynamic {
    Map::from([("x".into(), x.into()), ("y".into(), y.into())]).into()
}

/// The outermost layer of a value that can be kept.
enum Plain {
    Nothing,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(ImmutableString),
    List(Array),
    Map(Map),
}

fn plain(value: &Dynamic, depth: usize) -> Outcome<Plain> {
    limits::charge(2)?;
    if depth >= MAX_DEPTH {
        return fail(tr!(
            "Lists and objects can lie at most {most} deep inside each other here.",
            most = MAX_DEPTH
        ));
    }
    if let Ok(number) = value.as_int() {
        Ok(Plain::Int(number))
    } else if let Ok(truth) = value.as_bool() {
        Ok(Plain::Bool(truth))
    } else if let Some(text) = value.read_lock::<ImmutableString>() {
        limits::charge(text.len() / 16)?;
        if text.len() > MAX_TEXT_LENGTH {
            return fail(tr!(
                "A text can have at most {most} letters here.",
                most = MAX_TEXT_LENGTH
            ));
        }
        Ok(Plain::Text(text.clone()))
    } else if let Some(items) = value.read_lock::<Array>() {
        check_list_length(items.len())?;
        Ok(Plain::List(items.clone()))
    } else if let Some(map) = fields_of(value)? {
        limits::charge(10 + map.keys().map(|name| name.len() / 16).sum::<usize>())?;
        Ok(Plain::Map(map))
    } else if let Ok(number) = value.as_float() {
        match number.is_finite() {
            true => Ok(Plain::Float(number)),
            false => fail(tr!("This number is not finite. Was something divided by zero?")),
        }
    } else if let Ok(letter) = value.as_char() {
        Ok(Plain::Text(letter.to_string().into()))
    } else if value.is_unit() {
        Ok(Plain::Nothing)
    } else {
        fail(tr!(
            "Only numbers, texts, true, false, lists and objects can be kept, but this is {value}.",
            value = describe(value)
        ))
    }
}

/// A value in a beginner's words, such as `the text "3"`.
pub(crate) fn describe(value: &Dynamic) -> String {
    if value.is_unit() {
        tr!("nothing, written ()")
    } else if let Some(text) = value.read_lock::<ImmutableString>() {
        tr!("the text \"{text}\"", text = text.chars().take(40).collect::<String>())
    } else if value.is_int() || value.is_float() {
        tr!("the number {number}", number = value)
    } else if value.is_char() {
        tr!("the letter '{letter}'", letter = value)
    } else if value.is_bool() {
        value.to_string()
    } else if value.is_array() {
        tr!("a list")
    } else if value.is_map() || value.is::<ThingHandle>() {
        tr!("an object")
    } else if value.is::<GameHandle>() {
        tr!("the game")
    } else if value.is::<ViewHandle>() {
        tr!("the view")
    } else if value.is::<FnPtr>() {
        tr!("a function")
    } else if value.is::<std::ops::Range<i64>>() || value.is::<std::ops::RangeInclusive<i64>>() {
        tr!("a range")
    } else {
        tr!("another kind of value")
    }
}

/// A value as a script would write it, cut short after about `room` letters.
pub(crate) fn show(value: &Dynamic, room: usize) -> String {
    let mut text = String::new();
    write(value, &mut text, room, 8);
    text
}

/// Like [`show`], but a text stands without its quotes.
pub(crate) fn as_text(value: &Dynamic, room: usize) -> String {
    match value.read_lock::<ImmutableString>() {
        Some(text) => text.chars().take(room).collect(),
        None if value.is_char() => value.to_string(),
        None => show(value, room),
    }
}

fn write(value: &Dynamic, out: &mut String, room: usize, depth: usize) {
    let mut write_all = |open, close, items: &mut dyn Iterator<Item = (Option<&str>, &Dynamic)>| {
        out.push_str(open);
        for (index, (name, item)) in items.enumerate() {
            out.push_str(if index == 0 { "" } else { ", " });
            if out.len() > room || depth == 0 {
                out.push('…');
                break;
            }
            out.extend(
                name.into_iter().flat_map(|name| name.chars().take(room).chain(": ".chars())),
            );
            write(item, out, room, depth - 1);
        }
        out.push(close);
    };
    if let Some(items) = value.read_lock::<Array>() {
        write_all("[", ']', &mut items.iter().map(|item| (None, item)));
    } else if let Some(map) = value.read_lock::<Map>() {
        write_all("#{", '}', &mut map.iter().map(|(name, item)| (Some(name.as_str()), item)));
    } else if let Ok(Some(map)) = fields_of(value) {
        write(&map.into(), out, room, depth);
    } else if let Some(text) = value.read_lock::<ImmutableString>() {
        out.push_str(&format!("{:?}", text.chars().take(room).collect::<String>()));
    } else if value.is_unit()
        || value.is_int()
        || value.is_float()
        || value.is_bool()
        || value.is_char()
    {
        out.push_str(&format!("{value:?}"));
    } else {
        out.push_str(&describe(value));
    }
}
