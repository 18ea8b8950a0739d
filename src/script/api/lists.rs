//! Works on a list where it lies in the game, so that its length does not matter.
//!
//! A script never holds a [`ListHandle`]. It exists only inside a chain such as `game.list[5]`,
//! between the getter and the next link.

use std::any::TypeId;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Dynamic, EvalAltResult, Module, NativeCallContext, Position};

use crate::game::{Game, Subject, ThingId, Value};
use crate::script::dialect::{register, register_with_context};
use crate::script::error::Outcome;
use crate::script::handles::{GameHandle, blame};
use crate::script::running::{self, Purpose};
use crate::script::values;

#[derive(Clone)]
pub(super) struct ListHandle(Rc<Address>);

struct Address {
    game: GameHandle,
    /// The thing that has the field, if it is not the game.
    thing: Option<ThingId>,
    field: Arc<str>,
    /// The way from the field's list to a list inside it.
    path: Vec<usize>,
    /// The item that was read. Rhai assigns it back after a method has run on it.
    read: RefCell<Option<Value>>,
}

/// The value of a field for the getter at `position`: a handle if that will do, or else a copy.
pub(super) fn read_field(
    game: &GameHandle,
    thing: Option<ThingId>,
    field: &str,
    value: &Value,
    position: Position,
) -> Outcome {
    if !stays_in_place(value, position) {
        return values::read(game, value);
    }
    Ok(ListHandle::at(game, thing, field.into(), Vec::new()))
}

fn stays_in_place(value: &Value, position: Position) -> bool {
    matches!(value, Value::List(_)) && running::purpose_at(position) == Some(Purpose::InPlace)
}

pub(super) fn add(module: &mut Module) {
    let (list, any) = (TypeId::of::<ListHandle>(), TypeId::of::<Dynamic>());
    let handle = |value: &Dynamic| value.clone_cast::<ListHandle>();
    for prefix in ["", "get$"] {
        register(module, &format!("{prefix}len"), &[list], move |_, given| {
            Ok((handle(given[0]).len() as i64).into())
        });
        register(module, &format!("{prefix}is_empty"), &[list], move |_, given| {
            Ok((handle(given[0]).len() == 0).into())
        });
    }
    register(module, "push", &[list, any], move |line, given| {
        handle(given[0]).push(given[1], line)
    });
    register(module, "pop", &[list], move |line, given| handle(given[0]).pop(line));
    register_with_context(module, "index$get$", &[list, any], move |context, given| {
        handle(given[0]).get(context, given[1])
    });
    register_with_context(module, "index$set$", &[list, any, any], move |context, given| {
        handle(given[0]).set(context, given[1], given[2]).map(Dynamic::from)
    });
}

impl ListHandle {
    fn at(game: &GameHandle, thing: Option<ThingId>, field: Arc<str>, path: Vec<usize>) -> Dynamic {
        let address = Address { game: game.clone(), thing, field, path, read: RefCell::default() };
        Dynamic::from(Self(Rc::new(address)))
    }

    fn len(&self) -> usize {
        self.0.items(&self.0.game.read()).map_or(0, <[Value]>::len)
    }

    /// The item that an index means, and its place from the start. Fails as Rhai's lists do.
    fn item(&self, context: &NativeCallContext, index: &Dynamic) -> Outcome<(usize, Value)> {
        let bracket = context.call_position();
        let inside = match (bracket.line(), bracket.position()) {
            (Some(line), Some(column)) => {
                Position::new(line as u16, (column as u16).saturating_add(1))
            }
            _ => bracket,
        };
        let index = index.as_int().map_err(|kind| {
            let kind = context.engine().map_type_name(kind).into();
            EvalAltResult::ErrorMismatchDataType("i64".into(), kind, inside)
        })?;
        let game = self.0.game.read();
        let items = self.0.items(&game).unwrap_or(&[]);
        let place =
            usize::try_from(if index < 0 { index + items.len() as i64 } else { index }).ok();
        let found = place.and_then(|place| Some((place, items.get(place)?.clone())));
        found.ok_or_else(|| EvalAltResult::ErrorArrayBounds(items.len(), index, inside).into())
    }

    fn get(&self, context: &NativeCallContext, index: &Dynamic) -> Outcome {
        let ((place, item), list) = (self.item(context, index)?, &self.0);
        if stays_in_place(&item, context.call_position()) {
            let path = [&list.path[..], &[place]].concat();
            return Ok(Self::at(&list.game, list.thing, list.field.clone(), path));
        }
        values::read(&list.game, list.read.borrow_mut().insert(item))
    }

    fn set(&self, context: &NativeCallContext, index: &Dynamic, value: &Dynamic) -> Outcome<()> {
        if value.is::<Self>() {
            return Ok(());
        }
        let line = context.call_position().line().unwrap_or(0);
        let new = self.store(value, line)?;
        // The method may have moved or removed the item, so an unchanged one must not come back.
        if self.0.read.take().is_some_and(|read| read == new) {
            return Ok(());
        }
        let (place, old) = self.item(context, index)?;
        if old != new {
            self.change(line, |items| items[place] = new)?;
        }
        Ok(())
    }

    fn push(&self, value: &Dynamic, line: usize) -> Outcome {
        values::check_list_length(self.len() + 1)?;
        let item = self.store(value, line)?;
        self.change(line, |items| items.push(item)).map(|_| Dynamic::UNIT)
    }

    fn pop(&self, line: usize) -> Outcome {
        if self.len() == 0 {
            return Ok(Dynamic::UNIT);
        }
        let item = self.change(line, Vec::pop)?.flatten();
        values::read(&self.0.game, &item.unwrap_or(Value::Nothing))
    }

    fn store(&self, item: &Dynamic, line: usize) -> Outcome<Value> {
        values::store_inside(&self.0.game, item, line, self.0.path.len() + 1)
    }

    /// Gives `None` if the list is no longer there.
    fn change<T>(
        &self,
        line: usize,
        change: impl FnOnce(&mut Vec<Value>) -> T,
    ) -> Outcome<Option<T>> {
        let mut game = self.0.game.change()?;
        if let Some(thing) = self.0.thing {
            blame(&mut game, Subject::Thing(thing), Some(self.0.field.clone()), line);
        }
        Ok(self.0.items_mut(&mut game).map(change))
    }
}

impl Address {
    fn items<'a>(&self, game: &'a Game) -> Option<&'a [Value]> {
        let field = match self.thing {
            Some(thing) => game.things.get(thing)?.fields.get(&self.field)?,
            None => game.fields.get(&*self.field)?,
        };
        self.path.iter().try_fold(field.items()?, |items, index| items.get(*index)?.items())
    }

    fn items_mut<'a>(&self, game: &'a mut Game) -> Option<&'a mut Vec<Value>> {
        let field = match self.thing {
            Some(thing) => game.things.get_mut(thing)?.fields.get_mut(&self.field)?,
            None => game.fields.get_mut(&*self.field)?,
        };
        let items = field.items_mut()?;
        self.path.iter().try_fold(items, |items, index| items.get_mut(*index)?.items_mut())
    }
}
