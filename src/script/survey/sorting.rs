//! Sorting without moving items step by step, which would tie each of them to all others.

use super::Survey;
use super::atoms::{Atom, FALSE, MISSING, truth};
use super::calls::Closure;
use super::lists::List;
use super::values::Value;
use crate::automaton::Node;

/// Sorting by counts makes a slot for each item and each value that any item can have.
const MOST_SLOTS: usize = 500;

impl Survey {
    /// The values that a list's items can have, in order, if they are few whole numbers or texts.
    pub(super) fn few_values(&mut self, list: &List) -> Option<Vec<Node>> {
        let mut values = Vec::new();
        for (_, item) in &list.slots {
            let Value::Plain(item) = item else { return None };
            values.extend(self.leaves(*item).filter(|leaf| *leaf != MISSING));
        }
        values.sort_by_key(|leaf| (self.atoms.as_int(*leaf), self.atoms.as_text(*leaf)));
        values.dedup();
        let all = |is_kind: fn(&Atom) -> bool| {
            values.iter().all(|leaf| self.atoms.get(*leaf).is_some_and(is_kind))
        };
        let is_one_kind =
            all(|atom| matches!(atom, Atom::Int(_))) || all(|atom| matches!(atom, Atom::Text(_)));
        (is_one_kind && values.len() * list.slots.len() <= MOST_SLOTS).then_some(values)
    }

    /// The sorted list has each value as often as the list has it.
    pub(super) fn sort_by_counts(&mut self, list: &List, values: &[Node]) -> Option<Value> {
        let mut slots = Vec::new();
        for &value in values {
            let mut count = self.atoms.int(0);
            for (is_filled, item) in &list.slots {
                let item = self.plain(item)?;
                let is_it = self.is_leaf(item, value)?;
                let counts = self.choose_leaves(*is_filled, is_it, FALSE)?;
                count = self.count_up(count, counts)?;
            }
            for before in 0..list.slots.len() as i64 {
                let has_more = self.is_above(count, before)?;
                slots.extend((has_more != FALSE).then_some((has_more, Value::Plain(value))));
            }
        }
        Value::list_of_slots(slots, true)
    }

    /// Compares all pairs, and puts each item after as many as come before it. Unless three items
    /// beat each other in a circle, any stable sort ends the same.
    pub(super) fn sort_by(&mut self, list: &List, by: &Closure) -> Option<Value> {
        let slots = &list.slots;
        // For two items, where they swap and where they stay. Neither holds if one is not there.
        let mut pairs: Vec<Vec<[Node; 2]>> = vec![Vec::new(); slots.len()];
        for (second, (has_second, later)) in slots.iter().enumerate() {
            for (has_first, earlier) in &slots[..second] {
                let has_both = self.choose_leaves(*has_first, *has_second, FALSE)?;
                let compare =
                    |survey: &mut Self| survey.swaps(by, [earlier.clone(), later.clone()]);
                let swaps = self.branch(has_both, compare, |_| Some(Value::Plain(FALSE)))?;
                let swaps = self.condition(&swaps)?;
                pairs[second].push([swaps, self.choose_leaves(swaps, FALSE, has_both)?]);
            }
        }
        self.require_no_circle(&pairs)?;

        let mut sorted = vec![(FALSE, Value::MISSING); slots.len()];
        for (i, (is_filled, item)) in slots.iter().enumerate() {
            let mut place = self.atoms.int(0);
            let earlier = pairs[i].iter().map(|[_, stays]| *stays);
            for comes_before in earlier.chain(pairs[i + 1..].iter().map(|later| later[i][0])) {
                place = self.count_up(place, comes_before)?;
            }
            let place = self.choose_leaves(*is_filled, place, MISSING)?;
            for leaf in self.leaves(place) {
                let Some(number) = self.atoms.as_int(leaf) else { continue };
                let (is_here, found) = (self.is_leaf(place, leaf)?, &mut sorted[number as usize].1);
                *found = self.choose(is_here, item, found);
            }
        }
        let length = self.length(list)?;
        for (place, (is_filled, _)) in (0..).zip(&mut sorted) {
            *is_filled = self.is_above(length, place)?;
        }
        Value::list_without_gaps(sorted)
    }

    fn require_no_circle(&mut self, pairs: &[Vec<[Node; 2]>]) -> Option<()> {
        for third in pairs {
            for (second, to_third) in pairs.iter().zip(third) {
                for (to_second, across) in second.iter().zip(third) {
                    for way in [0, 1] {
                        let both = self.choose_leaves(to_second[way], to_third[way], FALSE)?;
                        let is_circle = self.choose_leaves(both, across[1 - way], FALSE)?;
                        let is_clear = self.not(is_circle)?;
                        self.require(is_clear)?;
                    }
                }
            }
        }
        Some(())
    }

    /// Whether the later item goes first, as the watchdog's `sorted_by` decides it.
    fn swaps(&mut self, by: &Closure, [earlier, later]: [Value; 2]) -> Option<Value> {
        let answer = self.compare(by, [earlier.clone(), later.clone()])?;
        if let Value::Plain(answer) = answer
            && self.is_always(&Value::Plain(answer), |atom| atom.as_real().is_some())
        {
            let is_above = |leaf| self.atoms.get(leaf).and_then(Atom::as_real) > Some(0.0);
            return self.forest.map(answer, |leaf| truth(is_above(leaf))).map(Value::Plain);
        }
        if matches!(answer, Value::Wide(_)) {
            let zero = Value::Plain(self.atoms.int(0));
            return self.operate(">", [answer, zero]);
        }
        let stays = self.condition(&answer)?;
        let ask_again = |survey: &mut Self| survey.compare(by, [later, earlier]);
        self.branch(stays, |_| Some(Value::Plain(FALSE)), ask_again)
    }

    /// Rhai compares other pairs, so a comparison must not change anything.
    fn compare(&mut self, by: &Closure, items: [Value; 2]) -> Option<Value> {
        let before = self.path.variables.clone();
        self.forest.spend(before.len())?;
        let answer = self.call_closure(by, &items)?;
        before.iter().zip(&self.path.variables).all(|(old, new)| old.is(new)).then_some(answer)
    }
}
