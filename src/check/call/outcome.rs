//! Says what a call gave and what it changed.

use std::collections::BTreeSet;

use super::given::parts_of;
use super::show::{Focus, listed};
use crate::game::{Data, Game, View};
use crate::script::{Invocation, Returned};
use crate::tr;

const MAX_CHANGES: usize = 5;
const MAX_LENGTH: usize = 120;
/// An old value that is longer is not repeated.
const SHORT: usize = 30;

pub(super) fn sentences(call: &Invocation, returned: &Returned, focus: &Focus) -> Vec<String> {
    let mut changes = changes(call, returned, focus);
    if changes.len() > MAX_CHANGES {
        let count = changes.len() - (MAX_CHANGES - 1);
        changes.truncate(MAX_CHANGES - 1);
        changes.push(tr!("Further changes: {count}.", count));
    }
    changes.extend(returned.view.as_ref().map(drawn));
    let gave = match &returned.value {
        Ok(Data::Null) if !returned.is_wanted && !changes.is_empty() => return changes,
        Ok(Data::Null) if !returned.is_wanted && call.game.is_some() => tr!("It changed nothing."),
        Ok(Data::Null) => tr!("It gave {value}.", value = tr!("nothing, written ()")),
        Ok(value) => {
            tr!("It gave {value}.", value = format!("`{}`", focus.show(value, MAX_LENGTH)))
        }
        Err(description) => tr!("It gave {value}.", value = description),
    };
    [vec![gave], changes].concat()
}

fn changes(
    call: &Invocation,
    Returned { before, after, .. }: &Returned,
    focus: &Focus,
) -> Vec<String> {
    let mut changes = Vec::new();
    let Some(game) = call.game_parameter() else {
        for (name, argument) in &call.arguments {
            let [old, new] =
                [before, after].map(|it| argument.to_data(Some(it)).unwrap_or_default());
            compare(name, &old, &new, focus, &mut changes);
        }
        return changes;
    };
    changes.extend(changed_cells(before, after));
    let (old, new) = (parts_of(before), parts_of(after));
    for name in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
        // Only timers and marks come and go.
        let none = if name.starts_with("timers(") { 0.into() } else { Data::Array(Vec::new()) };
        let (old, new) = (old.get(name).unwrap_or(&none), new.get(name).unwrap_or(&none));
        compare(&format!("{game}.{name}"), old, new, focus, &mut changes);
    }
    if after.messages_said != before.messages_said {
        let text = focus.show(&after.message.as_str().into(), MAX_LENGTH);
        changes.push(tr!("It said {text}.", text));
    }
    let effects = after.effects.iter().map(|effect| (effect.x, effect.y)).collect::<BTreeSet<_>>();
    if !effects.is_empty() {
        changes
            .push(tr!("It showed effects at {places}.", places = listed(&Vec::from_iter(effects))));
    }
    changes
}

fn changed_cells(before: &Game, after: &Game) -> Option<String> {
    let (old, new) = (&before.board.grid, &after.board.grid);
    let all = (0..new.height() as i64).flat_map(|y| (0..new.width() as i64).map(move |x| (x, y)));
    let places: Vec<_> = all.filter(|(x, y)| old.get(*x, *y) != new.get(*x, *y)).collect();
    (!places.is_empty()).then(|| tr!("It changed the cells at {places}.", places = listed(&places)))
}

/// Adds a sentence for each innermost value that differs. `place` is how a script reaches it.
fn compare(place: &str, old: &Data, new: &Data, focus: &Focus, changes: &mut Vec<String>) {
    match (old, new) {
        _ if old == new => {}
        (Data::Object(old), Data::Object(new)) => {
            for name in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
                let [old, new] = [old, new].map(|fields| fields.get(name).unwrap_or(&Data::Null));
                compare(&format!("{place}.{name}"), old, new, focus, changes);
            }
        }
        (Data::Array(old), Data::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                compare(&format!("{place}[{index}]"), old, new, focus, changes);
            }
        }
        _ => {
            let [old, new] = [old, new].map(|value| focus.show(value, MAX_LENGTH));
            changes.push(if old.len() > SHORT {
                tr!("It changed `{place}` to `{new}`.", place, new)
            } else {
                tr!("It changed `{place}` from `{old}` to `{new}`.", place, old, new)
            });
        }
    }
}

fn drawn(view: &View) -> String {
    match &view.dialog {
        Some(_) => tr!("It showed a dialog."),
        None if *view == View::default() => tr!("It added nothing to the screen."),
        None => tr!("It added something to the screen."),
    }
}
