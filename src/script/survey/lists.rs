//! Lists. Each item is a value of its own, so eight neighbours in a list stay eight small
//! diagrams and do not become one with a leaf for each of their arrangements.
//!
//! An item that is added for only some neighbourhoods leaves a gap for the others. The gaps are
//! closed only if a script needs places, since that makes each item depend on all before it.

use std::cell::OnceCell;
use std::rc::Rc;

use super::Survey;
use super::atoms::{FALSE, MISSING, TRUE, truth};
use super::values::{Bulk, Slot, Value};
use crate::automaton::Node;

pub struct List {
    pub slots: Vec<Slot>,
    /// Whether an empty slot can come before a filled one.
    has_gaps: bool,
    is_full: bool,
    pub bulk: Bulk,
    length: OnceCell<Node>,
    without_gaps: OnceCell<Rc<List>>,
}

impl List {
    fn new(slots: Vec<Slot>, has_gaps: bool) -> Option<Self> {
        let bulk = Bulk::of(slots.iter())?;
        let is_full = slots.iter().all(|(is_filled, _)| *is_filled == TRUE);
        let (length, without_gaps) = Default::default();
        Some(Self { slots, has_gaps, is_full, bulk, length, without_gaps })
    }
}

impl Value {
    pub fn list(items: Vec<Value>) -> Option<Self> {
        Self::list_without_gaps(items.into_iter().map(|item| (TRUE, item)).collect())
    }

    pub fn list_without_gaps(slots: Vec<Slot>) -> Option<Self> {
        Self::list_of_slots(slots, false)
    }

    pub fn list_of_slots(slots: Vec<Slot>, has_gaps: bool) -> Option<Self> {
        List::new(slots, has_gaps).map(|list| Self::List(Rc::new(list)))
    }
}

impl Survey {
    pub(super) fn length(&mut self, list: &List) -> Option<Node> {
        if let Some(length) = list.length.get() {
            return Some(*length);
        }
        let mut length = self.atoms.int(0);
        for (is_filled, _) in &list.slots {
            length = self.count_up(length, *is_filled)?;
        }
        Some(*list.length.get_or_init(|| length))
    }

    /// A count, and one more where a condition holds.
    pub(super) fn count_up(&mut self, count: Node, condition: Node) -> Option<Node> {
        self.forest.combine([count, condition], |[count, condition]| match condition {
            FALSE => Some(count),
            TRUE => self.atoms.as_int(count).map(|count| self.atoms.int(count + 1)),
            _ => None,
        })
    }

    pub(super) fn is_above(&mut self, count: Node, limit: i64) -> Option<Node> {
        self.forest.map(count, |count| truth(self.atoms.as_int(count) > Some(limit)))
    }

    pub(super) fn push(&mut self, list: &List, item: &Value) -> Option<Value> {
        self.append(list, &List::new(vec![(TRUE, item.clone())], false)?)
    }

    pub(super) fn append(&mut self, list: &List, more: &List) -> Option<Value> {
        self.forest.spend(list.slots.len() + more.slots.len())?;
        let slots = list.slots.iter().chain(&more.slots).cloned().collect();
        Value::list_of_slots(slots, more.has_gaps || !list.is_full)
    }

    pub(super) fn choose_list(&mut self, condition: Node, yes: &List, no: &List) -> Option<Value> {
        let places = 0..yes.slots.len().max(no.slots.len());
        let slots = places.map(|i| self.choose_slot(condition, yes.slots.get(i), no.slots.get(i)));
        Value::list_of_slots(slots.collect::<Option<_>>()?, yes.has_gaps || no.has_gaps)
    }

    /// `list[index]`
    pub(super) fn item(&mut self, list: &Rc<List>, index: Node) -> Option<Value> {
        match self.atoms.as_int(index) {
            Some(index @ 0..) if !list.is_full => self.nth(list.slots.iter(), index),
            Some(index) if !list.is_full => self.nth(list.slots.iter().rev(), -1 - index),
            _ => {
                let (places, list) = (self.places(list, index)?, self.without_gaps(list)?);
                self.select(places, |survey, place| {
                    Some(list.slots.get(survey.atoms.as_int(place)? as usize)?.1.clone())
                })
            }
        }
    }

    /// The item that has `skipped` others before it.
    fn nth<'a>(&mut self, slots: impl Iterator<Item = &'a Slot>, skipped: i64) -> Option<Value> {
        let [mut seen, wanted] = [0, skipped].map(|count| self.atoms.int(count));
        let (mut is_found, mut found) = (FALSE, Value::MISSING);
        for (is_filled, item) in slots {
            let is_next = self.is_leaf(seen, wanted)?;
            let is_it = self.choose_leaves(is_next, *is_filled, FALSE)?;
            found = self.choose(is_it, item, &found);
            is_found = self.choose_leaves(is_it, TRUE, is_found)?;
            let counts = self.choose_leaves(is_found, is_it, *is_filled)?;
            seen = self.count_up(seen, counts)?;
        }
        self.require(is_found).map(|()| found)
    }

    /// The list with what `change` makes of the item at an index.
    pub(super) fn with_item(
        &mut self,
        list: &Rc<List>,
        index: Node,
        mut change: impl FnMut(&mut Self, &Value) -> Option<Value>,
    ) -> Option<Value> {
        let (places, mut slots) =
            (self.places(list, index)?, self.without_gaps(list)?.slots.clone());
        self.forest.spend(slots.len())?;
        for leaf in self.leaves(places) {
            let Some(place) = self.atoms.as_int(leaf) else { continue };
            let (is_it, item) =
                (self.is_leaf(places, leaf)?, &mut slots.get_mut(place as usize)?.1);
            *item = self.branch(is_it, |survey| change(survey, item), |_| Some(item.clone()))?;
        }
        Value::list_without_gaps(slots)
    }

    /// An index as a place from the start. Rhai counts negative ones from the end.
    fn places(&mut self, list: &List, index: Node) -> Option<Node> {
        let (length, mut has_failed) = (self.length(list)?, false);
        let places = self.forest.combine([index, length], |[index, length]| {
            index.label().and(length.label())?;
            let place = match (self.atoms.as_int(index), self.atoms.as_int(length)) {
                (Some(index), Some(length)) if (-length..length).contains(&index) => {
                    self.atoms.int(index.rem_euclid(length))
                }
                _ => MISSING,
            };
            has_failed |= place == MISSING && index != MISSING;
            Some(place)
        })?;
        if has_failed { self.without_missing(places) } else { Some(places) }
    }

    fn without_gaps(&mut self, list: &Rc<List>) -> Option<Rc<List>> {
        if let Some(closed) = if list.has_gaps { list.without_gaps.get() } else { Some(list) } {
            return Some(closed.clone());
        }
        let (mut items, mut length) = (vec![Value::MISSING; list.slots.len()], self.atoms.int(0));
        for (is_filled, item) in &list.slots {
            for leaf in self.leaves(length) {
                let is_here = self.is_leaf(length, leaf)?;
                // If the slot is empty, a later item takes the place.
                let old = &mut items[self.atoms.as_int(leaf)? as usize];
                *old = self.choose(is_here, item, old);
            }
            length = self.count_up(length, *is_filled)?;
        }
        let mut slots = Vec::new();
        for (place, item) in (0..).zip(items) {
            let is_filled = self.is_above(length, place)?;
            slots.extend((is_filled != FALSE).then_some((is_filled, item)));
        }
        let closed = List { length: length.into(), ..List::new(slots, false)? };
        Some(list.without_gaps.get_or_init(|| Rc::new(closed)).clone())
    }
}
