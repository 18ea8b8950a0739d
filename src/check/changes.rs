//! The assertion that a function has changed nothing but what its task allows.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rhai::Dynamic;
use serde_json::json;

use super::Failure;
use super::assertions::{copy_of, differing_cells, stop};
use super::call::host_values;
use super::context::Context;
use crate::game::{Data, Game, ThingId, Value};
use crate::script::api::{Api, Call};
use crate::script::error::{Outcome, fail_unknown};
use crate::script::{limits, values};
use crate::{tr, tr_later};

const CELLS: &str = "cells";
const MAX_SHOWN_LENGTH: usize = 200;
/// Things can point at each other in long chains. Deeper ones are not compared.
const MAX_DEPTH: usize = 12;

#[rustfmt::skip]
pub(super) fn add(api: &mut Api) {
    api.function("expect_unchanged(game, before, except?)", tr_later!("Fails if the game differs \
            from `before`, an earlier `game.copy()`. `except` lists what may differ, such as \
            `[\"cells\", \"energy\", \"core.hp\", \"enemies\", \"enemies.hp\"]`. Effects, messages, \
            chance, and fields that the student has added never count."), expect_unchanged);
}

fn expect_unchanged(call: &Call) -> Outcome {
    let (now, before) = (copy_of(call.at(0))?, copy_of(call.at(1))?);
    let mut except = match call.has(2) {
        true => call.at(2).each(|name| Ok(name.text()?.to_string()))?,
        false => Vec::new(),
    };
    let (of_host, of_host_before) = (properties(&now), properties(&before));
    let known = of_host.keys().copied().chain([CELLS]).chain(now.fields.keys().map(String::as_str));
    for name in except.iter().map(|path| path.split('.').next().unwrap_or_default()) {
        if known.clone().all(|other| other != name) {
            return fail_unknown(tr!("The game has nothing called \"{name}\".", name), name, known);
        }
    }
    except.extend(Context::program()?.students_fields()?);
    let counts = |name: &str| except.iter().all(|path| path != name);

    if counts(CELLS)
        && now.board.size() == before.board.size()
        && let Some(failure) = differing_cells(&now, &before)
    {
        let message = tr!("A cell has changed, but the task does not ask for that.");
        return stop(call, Failure { message, ..failure });
    }
    let of_host = of_host.into_iter().zip(of_host_before.into_values());
    let mut changed = of_host.filter(|((name, now), before)| counts(name) && now != before);
    let change = match changed.next() {
        Some(((name, now), before)) => Some(Change { place: format!("game.{name}"), before, now }),
        None => first_change_in_fields(&now, &before, &except)?,
    };
    let Some(Change { place, before, now }) = change else { return Ok(Dynamic::UNIT) };
    let shown = |data| values::from_data(data).map(|it| Some(values::show(&it, MAX_SHOWN_LENGTH)));
    let message = tr!("`{place}` has changed, but the task does not ask for that.", place);
    let (expected, actual) = (shown(&before)?, shown(&now)?);
    stop(call, Failure { message, expected, actual, ..Failure::default() })
}

struct Change {
    /// As a script would write it: `game.enemies[1].hp`.
    place: String,
    before: Data,
    now: Data,
}

/// What the host keeps for every game and that decides how it goes on, but for the cells.
fn properties(game: &Game) -> BTreeMap<&'static str, Data> {
    let lists = [
        ("marks", json!(game.marked().collect::<Vec<_>>())),
        ("timers", json!(game.timers.names().collect::<Vec<_>>())),
    ];
    host_values(game).into_iter().chain(lists).collect()
}

/// A value in both games.
struct Pair<'a> {
    place: String,
    /// The place as `except` names it: `enemies.hp`.
    path: String,
    now: &'a Value,
    before: &'a Value,
}

fn first_change_in_fields(now: &Game, before: &Game, except: &[String]) -> Outcome<Option<Change>> {
    let field = |(name, before)| {
        let (place, path) = (format!("game.{name}"), String::clone(name));
        Pair { place, path, now: now.fields.get(name).unwrap_or(&Value::Nothing), before }
    };
    let mut open: VecDeque<Pair> = before.fields.iter().map(field).collect();
    let mut compared = BTreeSet::new();
    while let Some(pair) = open.pop_front() {
        limits::charge(1)?;
        let may_differ = except.contains(&pair.path);
        let item = |index: usize, now, before| Pair {
            place: format!("{}[{index}]", pair.place),
            path: pair.path.clone(),
            now,
            before,
        };
        match (pair.now, pair.before) {
            _ if pair.place.matches(['.', '[']).count() > MAX_DEPTH => {}
            // The list may gain and lose items, but the things that stay in it must not change.
            (Value::List(items), Value::List(earlier)) if may_differ => {
                limits::charge(items.len() + earlier.len())?;
                let earlier: BTreeMap<ThingId, &Value> = earlier.iter().filter_map(by_id).collect();
                let stayed = |(index, now)| Some(item(index, now, *earlier.get(&by_id(now)?.0)?));
                open.extend(items.iter().enumerate().filter_map(stayed));
            }
            (Value::List(items), Value::List(earlier)) if items.len() == earlier.len() => {
                let both = items.iter().zip(earlier.iter()).enumerate();
                open.extend(both.map(|(index, (now, before))| item(index, now, before)));
            }
            (Value::List(items), Value::List(earlier)) => {
                let (now, before) = (items.len().into(), earlier.len().into());
                return Ok(Some(Change { place: format!("{}.len()", pair.place), before, now }));
            }
            (Value::Thing { thing }, Value::Thing { thing: earlier })
                if !may_differ || pair.place.ends_with(']') =>
            {
                let both = now.things.get(*thing).zip(before.things.get(*earlier));
                let Some((thing, earlier)) = both.filter(|_| compared.insert((*thing, *earlier)))
                else {
                    continue;
                };
                open.extend(earlier.fields.iter().map(|(name, before)| Pair {
                    place: format!("{}.{name}", pair.place),
                    path: format!("{}.{name}", pair.path),
                    now: thing.fields.get(name).unwrap_or(&Value::Nothing),
                    before,
                }));
            }
            (value, earlier) if may_differ || value == earlier => {}
            (value, earlier) => {
                let (now, before) = (now.things.to_data(value), before.things.to_data(earlier));
                return Ok(Some(Change { place: pair.place, before, now }));
            }
        }
    }
    Ok(None)
}

fn by_id(value: &Value) -> Option<(ThingId, &Value)> {
    if let Value::Thing { thing } = value { Some((*thing, value)) } else { None }
}
