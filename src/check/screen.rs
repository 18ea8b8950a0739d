//! The functions with which a check looks at the screen and at effects.

use serde_json::json;

use super::context::Context;
use crate::game::{Colour, Data, Drawing, Effect, EffectKind, Layout, Screen, View, Widget};
use crate::script::api::{Api, Call};
use crate::script::error::Outcome;
use crate::script::values;
use crate::tr_later;

#[rustfmt::skip]
pub(super) fn add(api: &mut Api) {
    api.function("game.effects()", tr_later!("The effects so far, as objects with `kind` (\"beam\", \
            \"burst\", \"ripple\" or \"popup\"), `x`, `y`, `colour` and their other parameters."),
        |call| values::from_data(&call.game()?.read().effects.iter().map(effect).collect()));
    api.function("view_of(game, width)", tr_later!("What `draw` shows on a screen this many pixels \
            wide: an object with `layout`, the enabled `actions` and `tools`, all `texts`, `stats` by \
            label, the title of the `dialog` or \"\", and `drawings`, which are objects with a \
            `kind`."), view_of);
    api.function("view_of(game, width, x, y)", tr_later!("The same with the pointer on a cell."), view_of);
}

fn view_of(call: &Call) -> Outcome {
    let (game, width) = (call.at(0).game()?, call.at(1).amount()?);
    let pointer = if call.has(2) { Some(call.place(2)?) } else { None };
    let now = game.read().clone();
    let view = Context::program()?.view_of(&now, Screen { width, pointer, seat: now.seat })?;
    let actions = view.buttons().filter(|button| button.enabled);
    let tools = view.tools().map(|tool| &tool.button).filter(|button| button.enabled);
    values::from_data(&json!({
        "layout": match view.layout {
            Layout::Side => "side",
            Layout::Below => "below",
            Layout::Device => "device",
        },
        "actions": actions.map(|button| button.action.as_str()).collect::<Data>(),
        "tools": tools.map(|button| button.action.as_str()).collect::<Data>(),
        "texts": texts(&view),
        "stats": view.widgets.iter().filter_map(stat).collect::<Data>(),
        "dialog": view.dialog.as_ref().map_or("", |dialog| &dialog.title),
        "drawings": view.drawings.iter().map(drawing).collect::<Data>(),
    }))
}

fn texts(view: &View) -> Vec<&String> {
    let mut texts: Vec<&String> = view.dialog.iter().flat_map(|it| [&it.title, &it.text]).collect();
    for widget in &view.widgets {
        match widget {
            Widget::Heading(text) | Widget::Text(text) | Widget::Badge { text, .. } => {
                texts.push(text)
            }
            Widget::Stat { label, value } => texts.extend([label, value]),
            Widget::Bar { label, .. } => texts.push(label),
            Widget::EnergyBar | Widget::Legend | Widget::Button(_) | Widget::Tool(_) => {}
        }
    }
    for button in view.buttons().chain(view.tools().map(|tool| &tool.button)) {
        texts.extend(std::iter::once(&button.label).chain(&button.note));
    }
    let labels = view.drawings.iter().filter_map(|drawing| match drawing {
        Drawing::Label { text, .. } => Some(text),
        _ => None,
    });
    texts.into_iter().chain(labels).chain(&view.caption).collect()
}

fn stat(widget: &Widget) -> Option<(&str, String)> {
    match widget {
        Widget::Stat { label, value } => Some((label, value.clone())),
        Widget::Bar { label, value, .. } => Some((label, value.to_string())),
        _ => None,
    }
}

fn drawing(drawing: &Drawing) -> Data {
    let (kind, colour, details) = match drawing {
        Drawing::Thing { x, y, symbol, colour, size, bar, .. } => {
            let (x, y) = (number(*x), number(*y));
            let bar = bar.map(|(left, most)| [number(left), number(most)]);
            ("thing", colour, json!({ "x": x, "y": y, "symbol": symbol, "size": size, "bar": bar }))
        }
        Drawing::Ghost { cells, colour } => {
            let cells: Data = cells.iter().map(|(x, y)| json!({ "x": x, "y": y })).collect();
            ("ghost", colour, json!({ "cells": cells }))
        }
        Drawing::Area { x, y, width, height, colour } => {
            ("area", colour, json!({ "x": x, "y": y, "width": width, "height": height }))
        }
        Drawing::Outline { corners, colour } => ("outline", colour, json!({ "corners": corners })),
        Drawing::Circle { x, y, radius, colour } => {
            ("circle", colour, json!({ "x": number(*x), "y": number(*y), "radius": radius }))
        }
        Drawing::Label { x, y, text, colour } => {
            ("label", colour, json!({ "x": number(*x), "y": number(*y), "text": text }))
        }
    };
    of_kind(kind, *colour, details)
}

fn effect(effect: &Effect) -> Data {
    let (kind, mut details) = match &effect.kind {
        EffectKind::Beam { to_x, to_y } => ("beam", json!({ "to_x": to_x, "to_y": to_y })),
        EffectKind::Burst => ("burst", json!({})),
        EffectKind::Ripple { radius } => ("ripple", json!({ "radius": radius })),
        EffectKind::Popup(text) => ("popup", json!({ "text": text })),
    };
    (details["x"], details["y"]) = (effect.x.into(), effect.y.into());
    of_kind(kind, effect.colour, details)
}

fn of_kind(kind: &str, colour: Colour, mut details: Data) -> Data {
    let named = Colour::NAMED.iter().find(|(_, named)| *named == colour);
    details["colour"] =
        named.map_or_else(|| String::from(colour).into(), |(name, _)| (*name).into());
    details["kind"] = kind.into();
    details
}

/// A whole number where it is one, so that it can be used as a place.
fn number(value: f64) -> Data {
    if value.fract() == 0.0 { (value as i64).into() } else { value.into() }
}
