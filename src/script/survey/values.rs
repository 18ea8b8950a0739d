//! What an expression gives for all neighbourhoods, and choosing between such values.

use std::rc::Rc;

use rhai::{Dynamic, FnPtr};

use super::Survey;
use super::atoms::{Atom, DEEPEST_LIST, FALSE, MISSING, MOST_ITEMS, TRUE, UNIT, truth};
use super::calls::Closure;
use super::lists::List;
use super::maps::Map;
use crate::automaton::{Node, Number, Real};

#[derive(Clone)]
pub enum Value {
    /// A diagram of atoms.
    Plain(Node),
    /// A whole number with too many values for that.
    Wide(Number),
    /// The same for a floating-point number.
    Real(Real),
    List(Rc<List>),
    Map(Rc<Map>),
    /// A text with too many values for a diagram, as the list of its letters.
    Letters(Rc<List>),
    /// Something other than a plain value where the slot is filled, and `()` elsewhere.
    Maybe(Rc<Slot>),
    /// What `chars` gives for such a text. It is good only for a `for` loop.
    Items(Rc<List>),
    Around,
    Function(Rc<Closure>),
    /// Of different kinds for different neighbourhoods, or too large. It can only be thrown away.
    Unknown,
}

/// A place in a list or a map: the condition on which it is filled, and its item.
pub type Slot = (Node, Value);

/// How large a value is.
#[derive(Clone, Copy, Default)]
pub struct Bulk {
    size: usize,
    depth: usize,
}

impl Bulk {
    /// Of a list or a map, unless it is too large.
    pub fn of<'a>(slots: impl Iterator<Item = &'a Slot>) -> Option<Self> {
        let mut bulk = Self { size: 0, depth: 1 };
        for item in slots.map(|(_, item)| item.bulk()) {
            bulk = Self { size: bulk.size + item.size + 1, depth: bulk.depth.max(item.depth + 1) };
        }
        (bulk.depth <= DEEPEST_LIST && bulk.size <= MOST_ITEMS).then_some(bulk)
    }
}

impl Value {
    pub const MISSING: Self = Self::Plain(MISSING);
    pub const UNIT: Self = Self::Plain(UNIT);

    /// Whether the two are the same at a glance.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Plain(a), Self::Plain(b)) => a == b,
            (Self::Wide(a), Self::Wide(b)) => a == b,
            (Self::Real(a), Self::Real(b)) => a == b,
            (Self::List(a), Self::List(b)) | (Self::Letters(a), Self::Letters(b)) => {
                Rc::ptr_eq(a, b)
            }
            (Self::Maybe(a), Self::Maybe(b)) => Rc::ptr_eq(a, b),
            (Self::Map(a), Self::Map(b)) => Rc::ptr_eq(a, b),
            (Self::Function(a), Self::Function(b)) => Rc::ptr_eq(a, b),
            (Self::Around, Self::Around) | (Self::Unknown, Self::Unknown) => true,
            _ => false,
        }
    }

    /// Whether it is not the same for all neighbourhoods.
    pub fn differs(&self) -> bool {
        let differs = |(is_filled, item): &Slot| *is_filled != TRUE || item.differs();
        match self {
            Self::List(list) => list.slots.iter().any(differs),
            Self::Map(map) => map.slots.values().any(differs),
            _ => self.as_leaf().is_none(),
        }
    }

    pub fn into_list(self) -> Option<Rc<List>> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    /// How many items it has, with those inside them.
    pub fn size(&self) -> usize {
        self.bulk().size
    }

    /// The value as a slot that is empty where it is `()`, if it can be told at a glance.
    pub fn as_slot(&self) -> Slot {
        match self {
            Self::Maybe(slot) => Slot::clone(slot),
            Self::Plain(UNIT) => (FALSE, Self::MISSING),
            _ => (TRUE, self.clone()),
        }
    }

    fn bulk(&self) -> Bulk {
        match self {
            Self::List(list) | Self::Letters(list) => list.bulk,
            Self::Maybe(slot) => slot.1.bulk(),
            Self::Map(map) => map.bulk,
            _ => Bulk::default(),
        }
    }

    /// Its atom, if that is the same for all neighbourhoods.
    fn as_leaf(&self) -> Option<Node> {
        match self {
            Self::Plain(node) => node.label().map(|_| *node),
            _ => None,
        }
    }
}

impl Survey {
    pub(super) fn value_of(&mut self, constant: &Dynamic) -> Option<Value> {
        if let Some(pointer) = constant.read_lock::<FnPtr>() {
            return (!pointer.is_curried()).then(|| Closure::named(pointer.fn_name()));
        }
        let leaf = self.atoms.take_in(constant)?;
        self.unpack(leaf)
    }

    /// A value that is no list or map, as a diagram.
    pub(super) fn plain(&mut self, value: &Value) -> Option<Node> {
        match value {
            Value::Plain(node) => Some(*node),
            Value::Wide(number) => self.forest.diagram(*number, |value| self.atoms.int(value)),
            Value::Letters(letters) => self.spell(letters),
            Value::Maybe(slot) => {
                let given = self.plain(&slot.1)?;
                self.choose_leaves(slot.0, given, UNIT)
            }
            _ => None,
        }
    }

    /// Lets the neighbourhoods drop out for which something else than a plain value is `()`.
    pub(super) fn given(&mut self, value: &Value) -> Option<Value> {
        let Value::Maybe(slot) = value else { return Some(value.clone()) };
        self.require(slot.0).map(|()| slot.1.clone())
    }

    pub(super) fn leaves(&mut self, node: Node) -> impl ExactSizeIterator<Item = Node> + use<> {
        let outline = self.forest.outline(node);
        (0..outline.leaves.len()).map(move |i| outline.leaves[i])
    }

    /// Where a diagram has this leaf.
    pub(super) fn is_leaf(&mut self, node: Node, wanted: Node) -> Option<Node> {
        self.forest.map(node, |leaf| truth(leaf == wanted))
    }

    /// A value as a condition. Where it is neither true nor false, Rhai has an error.
    pub(super) fn condition(&mut self, value: &Value) -> Option<Node> {
        let node = self.plain(value)?;
        let is_truth = |leaf| leaf == TRUE || leaf == FALSE;
        if self.leaves(node).all(is_truth) {
            return Some(node);
        }
        let is_valid = self.forest.map(node, |leaf| truth(is_truth(leaf)))?;
        self.require(is_valid)?;
        self.is_leaf(node, TRUE)
    }

    pub(super) fn not(&mut self, condition: Node) -> Option<Node> {
        self.is_leaf(condition, FALSE)
    }

    pub(super) fn choose_leaves(&mut self, condition: Node, yes: Node, no: Node) -> Option<Node> {
        self.forest.combine([condition, yes, no], |[condition, yes, no]| match condition {
            TRUE => Some(yes),
            FALSE => Some(no),
            _ => (yes == no).then_some(yes),
        })
    }

    /// `yes` where the condition holds, and `no` elsewhere.
    pub(super) fn choose(&mut self, condition: Node, yes: &Value, no: &Value) -> Value {
        if condition == TRUE || yes.is(no) || no.is(&Value::MISSING) {
            return yes.clone();
        }
        if condition == FALSE || yes.is(&Value::MISSING) {
            return no.clone();
        }
        let chosen = match (yes, no) {
            (Value::Plain(yes), Value::Plain(no)) => {
                self.choose_leaves(condition, *yes, *no).map(Value::Plain)
            }
            (Value::List(yes), Value::List(no)) => self.choose_list(condition, yes, no),
            (Value::Map(yes), Value::Map(no)) => self.choose_map(condition, yes, no),
            (Value::Maybe(_) | Value::Plain(UNIT), _)
            | (_, Value::Maybe(_) | Value::Plain(UNIT)) => self.choose_maybe(condition, yes, no),
            (Value::Letters(_), _) | (_, Value::Letters(_)) => {
                self.choose_letters(condition, yes, no)
            }
            _ => self.choose_number(condition, yes, no),
        };
        chosen.unwrap_or(Value::Unknown)
    }

    pub(super) fn choose_slot(
        &mut self,
        condition: Node,
        yes: Option<&Slot>,
        no: Option<&Slot>,
    ) -> Option<Slot> {
        self.forest.spend(2)?;
        let empty = (FALSE, Value::MISSING);
        let (yes, no) = (yes.unwrap_or(&empty), no.unwrap_or(&empty));
        Some((self.choose_leaves(condition, yes.0, no.0)?, self.choose(condition, &yes.1, &no.1)))
    }

    fn choose_maybe(&mut self, condition: Node, yes: &Value, no: &Value) -> Option<Value> {
        let slot = self.choose_slot(condition, Some(&yes.as_slot()), Some(&no.as_slot()))?;
        Some(if slot.0 == TRUE { slot.1 } else { Value::Maybe(Rc::new(slot)) })
    }

    fn choose_letters(&mut self, condition: Node, yes: &Value, no: &Value) -> Option<Value> {
        let (yes, no) = (self.letters(yes)?, self.letters(no)?);
        self.choose_list(condition, &yes, &no)?.into_list().map(Value::Letters)
    }

    /// For each neighbourhood, the value that belongs to its leaf of `key`. Those without drop out.
    pub(super) fn select(
        &mut self,
        key: Node,
        mut value_for: impl FnMut(&mut Self, Node) -> Option<Value>,
    ) -> Option<Value> {
        let cases: Vec<_> = self
            .leaves(key)
            .map(|leaf| (leaf, value_for(self, leaf).unwrap_or(Value::MISSING)))
            .collect();
        let case = |leaf| &cases[cases.partition_point(|(other, _)| *other < leaf)].1;
        if cases.iter().any(|(leaf, value)| *leaf != MISSING && value.is(&Value::MISSING)) {
            let has_value = self.forest.map(key, |leaf| truth(!case(leaf).is(&Value::MISSING)))?;
            self.require(has_value)?;
        }
        let leaves = self.forest.map(key, |leaf| case(leaf).as_leaf().unwrap_or(MISSING))?;
        let mut selected = Value::Plain(leaves);
        for (leaf, value) in cases.iter().filter(|(_, value)| value.as_leaf().is_none()) {
            let is_it = self.is_leaf(key, *leaf)?;
            selected = self.choose(is_it, value, &selected);
        }
        Some(selected)
    }

    /// Lets the neighbourhoods drop out for which an operation has failed.
    pub(super) fn without_missing(&mut self, node: Node) -> Option<Node> {
        let is_there = self.is_there(node)?;
        self.require(is_there).map(|()| node)
    }

    pub(super) fn is_there(&mut self, node: Node) -> Option<Node> {
        self.forest.map(node, |leaf| truth(leaf != MISSING))
    }

    /// Whether a value is plain, and each of its atoms passes a test.
    pub(super) fn is_always(&mut self, value: &Value, test: fn(&Atom) -> bool) -> bool {
        let Value::Plain(node) = value else { return false };
        self.leaves(*node).all(|leaf| leaf == MISSING || self.atoms.get(leaf).is_some_and(test))
    }
}
