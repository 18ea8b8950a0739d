//! Script functions for effects on the board, messages to the player, and `print`.

use std::any::TypeId;

use rhai::Dynamic;

use super::{Api, Call};
use crate::game::{Effect, EffectKind};
use crate::script::dialect::register;
use crate::script::error::Outcome;
use crate::script::{limits, printing, running, values};
use crate::tr_later;

/// Further effects are dropped until the screen has taken these.
const MAX_EFFECTS: usize = 500;

#[rustfmt::skip]
pub(super) fn add(api: &mut Api) {
    api.group(tr_later!("Effects and messages"));
    api.function("game.beam(x, y, to_x, to_y, colour)", tr_later!("Flashes a ray from one cell to another."),
        |call| call.place(2).and_then(|(to_x, to_y)| effect(call, 4, EffectKind::Beam { to_x, to_y })));
    api.function("game.burst(x, y, colour)", tr_later!("Throws sparks from a cell."),
        |call| effect(call, 2, EffectKind::Burst));
    api.function("game.ripple(x, y, radius, colour)", tr_later!("Sends a ring out from a cell."),
        |call| effect(call, 3, EffectKind::Ripple { radius: call.at(2).number()? }));
    api.function("game.popup(x, y, text, colour)", tr_later!("Floats a short text up from a cell."),
        |call| effect(call, 3, EffectKind::Popup(call.at(2).shown())));
    api.function("game.say(text)", tr_later!("Shows the player a message for a moment."), say);
    api.property("game.message", tr_later!("What was said last."), |call| call.read(|game| game.own_message().to_owned()), None);
    api.describe("print(value)", tr_later!("Writes a value to the output, to help you see what your script does."));
    register(api.module_mut(), printing::FUNCTION, &[TypeId::of::<Dynamic>()], |line, values| print(line, values[0]));
}

fn effect(call: &Call, colour: usize, kind: EffectKind) -> Outcome {
    let ((x, y), colour) = (call.place(0)?, call.at(colour).colour()?);
    call.change(|game| {
        if game.effects.len() < MAX_EFFECTS {
            game.effects.push(Effect { x, y, colour, kind, seat: game.seat });
        }
    })
}

fn say(call: &Call) -> Outcome {
    let message = call.at(0).shown();
    limits::charge(message.len() / 8)?;
    call.change(|game| game.say(message))
}

fn print(line: usize, value: &Dynamic) -> Outcome {
    let text = values::as_text(value, 1_000);
    limits::charge(10 + text.len() / 4)?;
    if let Some(file) = running::script() {
        file.output.add(&file.name, line, &text);
    }
    Ok(Dynamic::UNIT)
}
