//! Whole lists and maps as atoms, for the operations that only Rhai knows.

use std::collections::{BTreeMap, BTreeSet};

use rhai::ImmutableString;

use super::Survey;
use super::atoms::{Atom, MISSING};
use super::values::{Slot, Value};
use crate::automaton::Node;

impl Survey {
    /// A value as one diagram. That is too large if it has many items that differ.
    pub(super) fn pack(&mut self, value: &Value) -> Option<Node> {
        let is_filled = |item: &Node| *item != MISSING;
        match value {
            Value::List(list) => self.pack_slots(list.slots.iter(), |items| {
                Atom::List(items.iter().copied().filter(is_filled).collect())
            }),
            Value::Map(map) => self.pack_slots(map.slots.values(), |items| {
                let entries = map.slots.keys().cloned().zip(items.iter().copied());
                Atom::Map(entries.filter(|(_, item)| is_filled(item)).collect())
            }),
            _ => self.plain(value),
        }
    }

    /// `atom_for` gets an item for each slot, which is missing if the slot is empty.
    fn pack_slots<'a>(
        &mut self,
        slots: impl Iterator<Item = &'a Slot>,
        atom_for: impl Fn(&[Node]) -> Atom,
    ) -> Option<Node> {
        let mut items = Vec::new();
        for (is_filled, item) in slots {
            let item = self.pack(item)?;
            items.push(self.choose_leaves(*is_filled, item, MISSING)?);
        }
        let together = self.pack_together(&items)?;
        self.forest.map(together, |leaf| match self.atoms.get(leaf) {
            Some(Atom::List(items)) => self.atoms.leaf(atom_for(items)),
            _ => MISSING,
        })
    }

    /// One diagram whose leaves are lists of these diagrams' leaves.
    pub(super) fn pack_together(&mut self, parts: &[Node]) -> Option<Node> {
        self.forest.spend(parts.len())?;
        let fixed = parts.iter().map(|part| part.label().map_or(MISSING, |_| *part));
        let mut together = self.atoms.leaf(Atom::List(fixed.collect()));
        for (place, part) in parts.iter().enumerate().filter(|(_, part)| part.label().is_none()) {
            let pairs = self.leaves(together).len() * self.leaves(*part).len();
            self.forest.spend(pairs * (4 + parts.len() / 4))?;
            together = self.forest.combine([together, *part], |[together, part]| {
                let Atom::List(items) = part.label().and(self.atoms.get(together))? else {
                    return Some(MISSING);
                };
                let mut items = items.to_vec();
                items[place] = part;
                Some(self.atoms.leaf(Atom::List(items.into())))
            })?;
        }
        Some(together)
    }

    /// The opposite of [`pack`](Self::pack).
    pub(super) fn unpack(&mut self, node: Node) -> Option<Value> {
        let (mut longest, mut keys, mut has_others) = (None, None::<BTreeSet<_>>, false);
        for atom in self.leaves(node).filter_map(|leaf| self.atoms.get(leaf)) {
            match atom {
                Atom::Missing => {}
                Atom::List(items) => longest = longest.max(Some(items.len())),
                Atom::Map(entries) => {
                    keys.get_or_insert_default().extend(entries.iter().map(|(key, _)| key.clone()));
                }
                _ => has_others = true,
            }
        }
        match (longest, keys, has_others) {
            (None, None, _) => Some(Value::Plain(node)),
            (Some(longest), None, false) => {
                let slots =
                    (0..longest).map(|place| self.unpack_slot(node, |list| item(list, place)));
                Value::list_without_gaps(slots.collect::<Option<_>>()?)
            }
            (None, Some(keys), false) => {
                let mut slots = BTreeMap::new();
                for key in keys {
                    slots.insert(key.clone(), self.unpack_slot(node, |map| entry(map, &key))?);
                }
                Value::map(slots)
            }
            _ => Some(Value::Unknown),
        }
    }

    fn unpack_slot(&mut self, node: Node, part: impl Fn(&Atom) -> Option<Node>) -> Option<Slot> {
        self.forest.spend(4)?;
        let item = self
            .forest
            .map(node, |leaf| self.atoms.get(leaf).and_then(&part).unwrap_or(MISSING))?;
        Some((self.is_there(item)?, self.unpack(item)?))
    }
}

fn item(list: &Atom, place: usize) -> Option<Node> {
    let Atom::List(items) = list else { return None };
    items.get(place).copied()
}

fn entry(map: &Atom, key: &ImmutableString) -> Option<Node> {
    let Atom::Map(entries) = map else { return None };
    entries.binary_search_by(|(other, _)| other.cmp(key)).ok().map(|place| entries[place].1)
}
