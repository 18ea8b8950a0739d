//! Maps, with a slot for each key that any neighbourhood gives them.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rhai::ImmutableString;

use super::Survey;
use super::atoms::{Atom, FALSE, TRUE, truth};
use super::values::{Bulk, Slot, Value};
use crate::automaton::Node;

pub struct Map {
    pub slots: BTreeMap<ImmutableString, Slot>,
    pub bulk: Bulk,
}

impl Value {
    pub fn map(slots: BTreeMap<ImmutableString, Slot>) -> Option<Self> {
        let bulk = Bulk::of(slots.values())?;
        Some(Self::Map(Rc::new(Map { slots, bulk })))
    }
}

impl Survey {
    /// A value as a key to look for. It may be another text where the map has no such key.
    pub(super) fn key_for(&mut self, map: &Map, key: &Value) -> Option<Node> {
        match key {
            Value::Letters(letters) => {
                self.spell_among(letters, &map.slots.keys().cloned().collect())
            }
            _ => self.plain(key),
        }
    }

    pub(super) fn has_key(&mut self, map: &Map, key: Node) -> Option<Value> {
        self.select(key, |survey, key| {
            let slot = map.slots.get(&survey.atoms.as_text(key)?);
            Some(Value::Plain(slot.map_or(FALSE, |(is_filled, _)| *is_filled)))
        })
    }

    pub(super) fn require_key(&mut self, map: &Map, key: Node) -> Option<()> {
        let has_key = self.has_key(map, key)?;
        let has_key = self.condition(&has_key)?;
        self.require(has_key)
    }

    pub(super) fn keys(&mut self, map: &Map) -> Option<Value> {
        let slot = |(key, (is_filled, _)): (&ImmutableString, &Slot)| {
            (*is_filled, Value::Plain(self.atoms.leaf(Atom::Text(key.clone()))))
        };
        Value::list_of_slots(map.slots.iter().map(slot).collect(), true)
    }

    /// `map[key]`
    pub(super) fn entry(&mut self, map: &Map, key: Node) -> Option<Value> {
        self.require_key(map, key)?;
        self.select(key, |survey, key| Some(map.slots.get(&survey.atoms.as_text(key)?)?.1.clone()))
    }

    /// The map with what `change` makes of the item at a key. For a new key it gets a missing item.
    pub(super) fn with_entry(
        &mut self,
        map: &Map,
        key: Node,
        mut change: impl FnMut(&mut Self, &Value) -> Option<Value>,
    ) -> Option<Value> {
        let is_text = self.forest.map(key, |key| truth(self.atoms.as_text(key).is_some()))?;
        self.require(is_text)?;
        let mut slots = map.slots.clone();
        self.forest.spend(4 * slots.len())?;
        for leaf in self.leaves(key) {
            let Some(name) = self.atoms.as_text(leaf) else { continue };
            let (is_filled, item) = slots.entry(name).or_insert((FALSE, Value::MISSING));
            let is_it = self.is_leaf(key, leaf)?;
            *item = self.branch(is_it, |survey| change(survey, item), |_| Some(item.clone()))?;
            *is_filled = self.choose_leaves(is_it, TRUE, *is_filled)?;
        }
        Value::map(slots)
    }

    pub(super) fn choose_map(&mut self, condition: Node, yes: &Map, no: &Map) -> Option<Value> {
        let keys: BTreeSet<_> = yes.slots.keys().chain(no.slots.keys()).collect();
        let slot = |key: &ImmutableString| {
            Some((key.clone(), self.choose_slot(condition, yes.slots.get(key), no.slots.get(key))?))
        };
        Value::map(keys.into_iter().map(slot).collect::<Option<_>>()?)
    }
}
