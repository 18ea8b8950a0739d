//! Script functions that reach beyond one game: levels, memory, codes and bots.

use std::sync::Arc;

use rhai::{Array, Dynamic};

use super::{Api, Call};
use crate::game::{BotQuestion, Data, Request};
use crate::script::error::{Outcome, fail, fail_unknown};
use crate::script::{limits, values};
use crate::{tr, tr_later};

const MAX_QUESTIONS: usize = 8;
/// In bytes of JSON: one code, or the facts for one bot.
const MAX_DATA_SIZE: usize = 200_000;
/// In bytes of JSON: all that a mode remembers, with room for several copies that were joined.
const MAX_MEMORY_SIZE: usize = 1_000_000;

#[rustfmt::skip]
pub(super) fn add(api: &mut Api) {
    api.group(tr_later!("Beyond one game"));
    api.property("game.levels", tr_later!("The mode's `levels/*.json` as a list of objects, in the \
            order of their file names."),
        |call| call.game()?.program().stage().levels.iter().map(values::from_data).collect::<Outcome<Array>>().map(Dynamic::from), None);
    api.function("game.remember(name, value)", tr_later!("Keeps a value for later games, such as a \
            best score."), remember);
    api.function("game.recall(name, otherwise)", tr_later!("What was remembered under that name, \
            or `otherwise`."), recall);
    api.function("game.share(data)", tr_later!("Shows the data as a code to pass on. Opening the code runs `on_code`."),
        |call| request(call, Request::Share(limited(values::to_data(call.value(0))?)?)));
    api.function("game.quit()", tr_later!("Leaves the mode."), |call| request(call, Request::Quit));
    api.property("game.bots", tr_later!("The names of the mode's bots and of the student's."),
        |call| Ok(call.game()?.program().stage().bots.iter().cloned().map(Dynamic::from).collect::<Array>().into()), None);
    api.function("game.ask_bot(name, facts)", tr_later!("Asks a bot for a move. It sees the board \
            and `facts`; its answer comes to `on_bot`."), ask_bot);
    api.function("operations_left()", tr_later!("How many operations the watchdog still allows. A \
            bot can think until few are left."),
        |_| Ok(limits::left().into()));
}

fn size_of_json(data: &impl serde::Serialize) -> Outcome<usize> {
    let size = serde_json::to_string(data).map_or(0, |json| json.len());
    limits::charge(size / 4)?;
    Ok(size)
}

fn too_much<T>(limit: usize) -> Outcome<T> {
    fail(tr!("That is too much data: the limit is {most} kB.", most = limit / 1000))
}

fn limited(data: Data) -> Outcome<Data> {
    if size_of_json(&data)? > MAX_DATA_SIZE { too_much(MAX_DATA_SIZE) } else { Ok(data) }
}

fn remember(call: &Call) -> Outcome {
    let before = call.game()?.read().memory.clone();
    let mut memory = (*before).clone();
    memory.insert(call.at(0).text()?.into(), values::to_data(call.value(1))?);
    // Joining can take a memory past the limit, and it must still be able to shrink then.
    let size = size_of_json(&memory)?;
    if size > MAX_MEMORY_SIZE && size > size_of_json(&before)? {
        return too_much(MAX_MEMORY_SIZE);
    }
    call.change(|game| game.memory = Arc::new(memory))
}

fn recall(call: &Call) -> Outcome {
    let memory = call.game()?.read().memory.clone();
    memory
        .get(call.at(0).text()?.as_str())
        .map_or_else(|| Ok(call.value(1).flatten_clone()), values::from_data)
}

/// A later wish of the same kind replaces an earlier one.
fn request(call: &Call, request: Request) -> Outcome {
    call.change(|game| {
        game.requests
            .retain(|earlier| std::mem::discriminant(earlier) != std::mem::discriminant(&request));
        game.requests.push(request);
    })
}

fn ask_bot(call: &Call) -> Outcome {
    let (bot, game) = (call.at(0).text()?.to_string(), call.game()?);
    let facts: Data = limited(values::to_data(call.value(1))?)?;
    let bots = &game.program().stage().bots;
    if !bots.contains(&bot) {
        let message = tr!("There is no bot \"{name}\".", name = bot);
        return fail_unknown(message, &bot, bots.iter().map(String::as_str));
    }
    if game.read().questions.len() >= MAX_QUESTIONS {
        return fail(tr!(
            "At most {most} questions to bots can be open at once.",
            most = MAX_QUESTIONS
        ));
    }
    call.change(|game| {
        let seed = game.chance.bits();
        game.questions.push(BotQuestion { bot, facts, seed });
    })
}
