//! Texts that are put together from many neighbours. As atoms they would be millions, so they
//! are kept as lists of letters.

use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::ImmutableString;

use super::Survey;
use super::atoms::{Atom, FALSE, LONGEST_TEXT, MISSING, TRUE, UNIT, truth};
use super::lists::List;
use super::values::Value;
use crate::automaton::Node;

/// Enough for a cell and four neighbours of six states.
const MOST_TEXTS: usize = 8_000;

impl Survey {
    pub(super) fn is_text(&mut self, value: &Value) -> bool {
        matches!(value, Value::Letters(_))
            || self.is_always(value, |atom| matches!(atom, Atom::Text(_)))
    }

    pub(super) fn letters(&mut self, text: &Value) -> Option<Rc<List>> {
        if let Value::Letters(letters) = text {
            return Some(letters.clone());
        }
        self.is_text(text).then_some(())?;
        let text = self.plain(text)?;
        let lists = self.forest.map(text, |leaf| {
            let text = self.atoms.as_text(leaf).unwrap_or_default();
            let letters = text.chars().map(|letter| self.atoms.leaf(Atom::Char(letter))).collect();
            self.atoms.leaf(Atom::List(letters))
        })?;
        self.unpack(lists)?.into_list()
    }

    /// `first + second`
    pub(super) fn join_texts(&mut self, first: &Value, second: &Value) -> Option<Value> {
        if let (Value::Plain(first), Value::Plain(second)) = (first, second)
            && self.leaves(*first).len() * self.leaves(*second).len() <= MOST_TEXTS
        {
            let joined = self.join_leaves(*first, *second, |text| text.len() <= LONGEST_TEXT)?;
            let fits = self.forest.map(joined, |leaf| truth(leaf != UNIT))?;
            return self.require(fits).map(|()| Value::Plain(joined));
        }
        let (first, second) = (self.letters(first)?, self.letters(second)?);
        self.append(&first, &second)?.into_list().map(Value::Letters)
    }

    /// The text as an atom where it is one of `wanted`. Elsewhere it is a text that is none of them.
    pub(super) fn spell_among(
        &mut self,
        letters: &List,
        wanted: &BTreeSet<ImmutableString>,
    ) -> Option<Node> {
        let may_lead_to_one = |start: &str| {
            let next = wanted.range(ImmutableString::from(start)..).next();
            next.is_some_and(|next| next.starts_with(start))
        };
        let other = self.atoms.leaf(Atom::Text("?".repeat(LONGEST_TEXT + 1).into()));
        let spelt = self.spell_while(letters, may_lead_to_one)?;
        self.forest.map(spelt, |leaf| if leaf == UNIT { other } else { leaf })
    }

    /// The text as atoms, which is possible once little is left of it.
    pub(super) fn spell(&mut self, letters: &List) -> Option<Node> {
        // No letter has more than four bytes.
        (letters.slots.len() <= LONGEST_TEXT / 4).then(|| self.spell_while(letters, |_| true))?
    }

    fn spell_while(&mut self, letters: &List, goes_on: impl Fn(&str) -> bool) -> Option<Node> {
        let empty = self.atoms.leaf(Atom::Text("".into()));
        let mut text = empty;
        for (is_filled, letter) in letters.slots.iter().filter(|(is_filled, _)| *is_filled != FALSE)
        {
            let letter = self.plain(letter)?;
            let piece = self.choose_leaves(*is_filled, letter, empty)?;
            text = self.join_leaves(text, piece, &goes_on)?;
            (self.leaves(text).len() <= MOST_TEXTS).then_some(())?;
        }
        Some(text)
    }

    /// A text with a text or a letter after it. What is not `kept` becomes `()`, and stays so.
    fn join_leaves(
        &mut self,
        first: Node,
        second: Node,
        kept: impl Fn(&str) -> bool,
    ) -> Option<Node> {
        let pairs = self.leaves(first).len() * self.leaves(second).len();
        self.forest.spend(4 * pairs)?;
        self.forest.combine([first, second], |[first, second]| {
            let joined = match (self.atoms.get(first)?, self.atoms.get(second)?) {
                (Atom::Text(first), Atom::Text(second)) => format!("{first}{second}"),
                (Atom::Text(first), Atom::Char(second)) => format!("{first}{second}"),
                (Atom::Unit, _) => return Some(UNIT),
                _ => return Some(MISSING),
            };
            Some(if kept(&joined) { self.atoms.leaf(Atom::Text(joined.into())) } else { UNIT })
        })
    }

    /// `letters == text`
    pub(super) fn equal_texts(&mut self, letters: &List, text: Node) -> Option<Node> {
        let wanted = self.leaves(text).filter_map(|leaf| self.atoms.as_text(leaf)).collect();
        let spelt = self.spell_among(letters, &wanted)?;
        self.equal_leaves([spelt, text])
    }

    pub(super) fn equal_leaves(&mut self, nodes: [Node; 2]) -> Option<Node> {
        self.forest.combine(nodes, |[left, right]| match left == right {
            true => Some(TRUE),
            false => left.label().and(right.label()).map(|_| FALSE),
        })
    }
}
