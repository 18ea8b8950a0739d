//! Script functions that draw on the game's seeded chance.

use super::{Api, Call};
use crate::script::error::{Outcome, fail};
use crate::{tr, tr_later};

#[rustfmt::skip]
pub(super) fn add(api: &mut Api) {
    api.group(tr_later!("Chance"));
    api.function("game.random(low, high)", tr_later!("A whole number from `low` to `high`, both included."), random);
    api.function("game.chance(share)", tr_later!("True by chance. A share of 0.25 is one time in four."),
        |call| call.at(0).number().and_then(|share| call.change(|game| game.chance.happens(share))));
    api.function("game.pick(list)", tr_later!("One item of a list, by chance."), pick);
    api.function("game.shuffled(list)", tr_later!("The list in a new order, by chance."), |call| {
        let mut list = call.at(0).list()?;
        call.change(|game| game.chance.shuffle(&mut list)).map(|_| list.into())
    });
}

fn random(call: &Call) -> Outcome {
    let (low, high) = (call.at(0).int()?, call.at(1).int()?);
    if high < low {
        return call.at(1).refuse(tr!("at least {low}", low));
    }
    call.change(|game| game.chance.between(low, high))
}

fn pick(call: &Call) -> Outcome {
    let mut list = call.at(0).list()?;
    if list.is_empty() {
        return fail(tr!("There is nothing to pick: the list is empty."));
    }
    call.change(|game| list.swap_remove(game.chance.between(0, list.len() as i64 - 1) as usize))
}
