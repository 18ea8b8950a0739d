//! Script functions for the panel beside the board.

use rhai::Dynamic;

use super::call::{Entries, Given};
use super::{Api, Call};
use crate::game::{Button, Data, Dialog, Layout, Tool, View, ViewSize, Widget, join_action};
use crate::script::error::{Outcome, fail, fail_unknown};
use crate::script::handles::ThingHandle;
use crate::script::{limits, values};
use crate::{tr, tr_later};

const MAX_WIDGETS: usize = 200;
const MAX_DRAWINGS: usize = 10_000;
/// Enough for a ghost that covers the largest board, and for a short label on each drawing.
const MAX_SIZE: ViewSize = ViewSize { shapes: 100_000, letters: 100_000 };
/// A tool's preview shows at most this many rows and columns.
const MAX_PICTURE_SIZE: usize = 40;

const LAYOUTS: [(&str, Layout); 3] =
    [("side", Layout::Side), ("below", Layout::Below), ("device", Layout::Device)];

#[rustfmt::skip]
pub(super) fn add(api: &mut Api) {
    api.group(tr_later!("The panel"));
    api.property("view.width", tr_later!("How many pixels wide board and panel are together."),
        |call| Ok(call.view()?.screen.width.into()), None);
    api.property("view.layout", tr_later!("Where the panel goes: \"side\" or \"below\". \"device\" \
            shows a small display with one button, which sends \"press\", \"double_press\" and \
            \"long_press\"."),
        layout, Some(set_layout));
    api.function("view.heading(text)", tr_later!("A heading."),
        |call| widget(call, Widget::Heading(call.at(0).shown())));
    api.function("view.text(text)", tr_later!("A paragraph."), |call| widget(call, Widget::Text(call.at(0).shown())));
    api.function("view.badge(text, colour)", tr_later!("A coloured label."),
        |call| widget(call, Widget::Badge { text: call.at(0).shown(), colour: call.at(1).colour()? }));
    api.function("view.stat(label, value)", tr_later!("A figure with its name."),
        |call| widget(call, Widget::Stat { label: call.at(0).shown(), value: call.at(1).shown() }));
    api.function("view.bar(label, value, most, colour)", tr_later!("A bar that is full at `most`."), |call| {
        let (label, colour) = (call.at(0).shown(), call.at(3).colour()?);
        widget(call, Widget::Bar { label, value: call.at(1).number()?, max: call.at(2).number()?, colour })
    });
    api.function("view.energy_bar()", tr_later!("The bar for `game.energy`."), |call| widget(call, Widget::EnergyBar));
    api.function("view.legend()", tr_later!("The states with their looks."), |call| widget(call, Widget::Legend));
    api.function("view.button(label, action, options?)", tr_later!("A button that runs \
            `on_action`. Options: `value`, `key`, `note`, `enabled`, `primary`."), button);
    api.function("view.tool(label, name, options?)", tr_later!("A button that sets `game.tool`. \
            Options: `key`, `note`, `enabled`, and `pattern` and `state` for a preview."), tool);
    api.function("view.dialog(title, text)", tr_later!("A box over the board. The buttons added \
            after it are in it."), |call| {
        let dialog = Dialog { title: call.at(0).shown(), text: call.at(1).shown(), buttons: Vec::new() };
        change_view(call, |view| view.dialog = Some(dialog))
    });
}

pub(super) fn change_view(call: &Call, change: impl FnOnce(&mut View)) -> Outcome {
    limits::charge(20)?;
    let handle = call.view()?;
    let view = &mut *handle.view.borrow_mut();
    change(view);
    let widgets =
        view.widgets.len() + view.dialog.as_ref().map_or(0, |dialog| dialog.buttons.len());
    if widgets > MAX_WIDGETS || view.drawings.len() > MAX_DRAWINGS {
        return fail(tr!(
            "The screen can show at most {widgets} items in the panel and {drawings} on the board.",
            widgets = MAX_WIDGETS,
            drawings = MAX_DRAWINGS,
        ));
    }
    Ok(Dynamic::UNIT)
}

/// Adds to what the view would draw, and fails before the window gets too much of it.
pub(crate) fn count_size(call: &Call, more: ViewSize) -> Outcome<()> {
    let handle = call.view()?;
    let before = handle.size.get();
    let size =
        ViewSize { shapes: before.shapes + more.shapes, letters: before.letters + more.letters };
    if size.shapes > MAX_SIZE.shapes || size.letters > MAX_SIZE.letters {
        return fail(tr!(
            "The screen can show at most {shapes} cells of ghosts and corners of outlines, and {letters} letters.",
            shapes = MAX_SIZE.shapes,
            letters = MAX_SIZE.letters,
        ));
    }
    handle.size.set(size);
    Ok(())
}

fn widget(call: &Call, widget: Widget) -> Outcome {
    count_size(call, widget.size())?;
    change_view(call, |view| view.widgets.push(widget))
}

fn layout(call: &Call) -> Outcome {
    let layout = call.view()?.view.borrow().layout;
    Ok(LAYOUTS.iter().find(|(_, known)| *known == layout).map_or("", |(name, _)| name).into())
}

fn set_layout(call: &Call) -> Outcome {
    let name = call.at(0).text()?;
    match LAYOUTS.iter().find(|(known, _)| *known == name) {
        Some((_, layout)) => change_view(call, |view| view.layout = *layout),
        None => {
            let message = tr!("There is no layout \"{name}\".", name);
            fail_unknown(message, &name, LAYOUTS.map(|(name, _)| name))
        }
    }
}

fn button_of(call: &Call, options: &Entries) -> Outcome<Button> {
    Ok(Button {
        label: call.at(0).shown(),
        action: call.at(1).text()?.into(),
        key: options.get("key").map(|key| values::as_text(key.value, 20).to_lowercase()),
        note: options.get("note").map(|note| note.shown()),
        enabled: options.maybe("enabled", Given::truth)?.unwrap_or(true),
        primary: options.maybe("primary", Given::truth)?.unwrap_or(false),
    })
}

fn holds_thing(value: &Dynamic) -> bool {
    value.is::<ThingHandle>()
        || value.as_array_ref().is_ok_and(|items| items.iter().any(holds_thing))
        || value.as_map_ref().is_ok_and(|map| map.values().any(holds_thing))
}

fn button(call: &Call) -> Outcome {
    let options = call.options(2, &["value", "key", "note", "enabled", "primary"])?;
    let mut button = button_of(call, &options)?;
    let value = options.maybe("value", |value| values::to_data(value.value))?;
    if options.get("value").is_some_and(|value| holds_thing(value.value)) {
        return fail(tr!(
            "A button's `value` cannot be a thing in the game, since `on_action` would get a \
             copy. Give its place in its list."
        ));
    }
    if call.game()?.program().takes_values() {
        button.action = join_action(&button.action, &value.unwrap_or(Data::Null));
    } else if value.is_some() {
        return fail(tr!(
            "A button with a `value` needs `fn on_action(game, action, value)` in place \
             of `fn on_action(game, action)`."
        ));
    }
    count_size(call, button.size())?;
    change_view(call, |view| match &mut view.dialog {
        Some(dialog) => dialog.buttons.push(button),
        None => view.widgets.push(Widget::Button(button)),
    })
}

fn tool(call: &Call) -> Outcome {
    let options = call.options(2, &["key", "note", "enabled", "pattern", "state"])?;
    let state = options.maybe("state", |name| call.game()?.program().state_named(&name.text()?))?;
    let pattern = options
        .maybe("pattern", Given::pattern)?
        .or(state.map(|_| vec![vec![true]]))
        .unwrap_or_default();
    let row = |row: &Vec<bool>| {
        row.iter().take(MAX_PICTURE_SIZE).map(|set| u8::from(*set) * state.unwrap_or(1)).collect()
    };
    let picture = pattern.iter().take(MAX_PICTURE_SIZE).map(row).collect();
    widget(call, Widget::Tool(Tool { button: button_of(call, &options)?, picture }))
}
