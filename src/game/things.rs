//! The values that scripts keep in a game.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Data;

/// A value in a field. A map is never copied: it becomes a [`Thing`] that values point to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Nothing,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Arc<str>),
    List(Arc<Vec<Value>>),
    Thing { thing: ThingId },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ThingId(pub u32);

/// A map that lives in the game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Thing {
    pub fields: BTreeMap<Arc<str>, Value>,
    /// A map that began empty is a lookup table, and takes any key.
    pub is_table: bool,
}

/// All things of a game. Copies of a game share a thing until one of them changes it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Things {
    all: BTreeMap<ThingId, Arc<Thing>>,
    made: u32,
}

/// Things may point at each other in circles, so writing them out stops at this many values.
const MAX_WRITTEN: usize = 50_000;
const MAX_WRITTEN_DEPTH: usize = 12;

impl Value {
    /// The items, if it is a list.
    pub(crate) fn items(&self) -> Option<&[Self]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    /// Copies of a game share a list until one of them asks for this.
    pub(crate) fn items_mut(&mut self) -> Option<&mut Vec<Self>> {
        if let Self::List(items) = self { Some(Arc::make_mut(items)) } else { None }
    }

    /// Roughly how many bytes it takes, without the things it points to.
    pub fn weight(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Text(text) => text.len(),
                Self::List(items) => items.iter().map(Self::weight).sum(),
                _ => 0,
            }
    }
}

impl Thing {
    /// Where it is, if it has the whole numbers `x` and `y`.
    pub fn place(&self) -> Option<(i64, i64)> {
        match (self.fields.get("x")?, self.fields.get("y")?) {
            (Value::Int(x), Value::Int(y)) => Some((*x, *y)),
            _ => None,
        }
    }
}

impl Things {
    pub fn add(&mut self, thing: Thing) -> ThingId {
        self.made = self.made.wrapping_add(1);
        self.all.insert(ThingId(self.made), Arc::new(thing));
        ThingId(self.made)
    }

    pub fn get(&self, id: ThingId) -> Option<&Thing> {
        self.all.get(&id).map(Arc::as_ref)
    }

    pub fn get_mut(&mut self, id: ThingId) -> Option<&mut Thing> {
        self.all.get_mut(&id).map(Arc::make_mut)
    }

    /// Oldest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (ThingId, &Thing)> {
        self.all.iter().map(|(id, thing)| (*id, thing.as_ref()))
    }

    pub(super) fn has_all_of(&self, value: &Value) -> bool {
        match value {
            Value::List(items) => items.iter().all(|item| self.has_all_of(item)),
            Value::Thing { thing } => self.all.contains_key(thing) && thing.0 <= self.made,
            _ => true,
        }
    }

    pub(super) fn keep_reachable<'a>(&mut self, roots: impl Iterator<Item = &'a Value>) {
        let mut reached = BTreeSet::new();
        let mut open: Vec<&Value> = roots.map(|root| -> &Value { root }).collect();
        while let Some(value) = open.pop() {
            match value {
                Value::List(items) => open.extend(items.iter()),
                Value::Thing { thing } if reached.insert(*thing) => {
                    open.extend(
                        self.get(*thing).into_iter().flat_map(|thing| thing.fields.values()),
                    );
                }
                _ => {}
            }
        }
        self.all.retain(|id, _| reached.contains(id));
    }

    pub(super) fn weight(&self) -> usize {
        let field = |(name, value): (&Arc<str>, &Value)| 32 + name.len() + value.weight();
        self.all.values().map(|thing| 64 + thing.fields.iter().map(field).sum::<usize>()).sum()
    }

    /// The value with its things written out as maps. What is too deep or too long becomes "…".
    pub fn to_data(&self, value: &Value) -> Data {
        self.write_out(value, MAX_WRITTEN_DEPTH, &mut { MAX_WRITTEN })
    }

    fn write_out(&self, value: &Value, depth: usize, room: &mut usize) -> Data {
        *room = room.saturating_sub(1);
        match value {
            Value::Nothing => Data::Null,
            Value::Bool(value) => Data::from(*value),
            Value::Int(value) => Data::from(*value),
            Value::Float(value) => Data::from(*value),
            Value::Text(text) => Data::from(&**text),
            _ if depth == 0 || *room == 0 => Data::from("…"),
            Value::List(items) => {
                items.iter().map(|item| self.write_out(item, depth - 1, room)).collect()
            }
            Value::Thing { thing } => {
                let fields = self.get(*thing).into_iter().flat_map(|thing| &thing.fields);
                fields
                    .map(|(name, value)| (&**name, self.write_out(value, depth - 1, room)))
                    .collect()
            }
        }
    }
}
