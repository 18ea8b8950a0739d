//! The plain values at the leaves of diagrams. Equal values are the same leaf.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map};
use rustc_hash::FxHashMap;

use crate::automaton::Node;

/// Stands where no neighbourhood looks: after an error, or past the end of a list.
pub const MISSING: Node = Node::leaf(0);
pub const FALSE: Node = Node::leaf(1);
pub const TRUE: Node = Node::leaf(2);
pub const UNIT: Node = Node::leaf(3);

/// In bytes.
pub const LONGEST_TEXT: usize = 1_000;
/// In one value, with those of the lists and maps inside it.
pub const MOST_ITEMS: usize = 10_000;
pub const DEEPEST_LIST: usize = 8;

/// For all atoms together. After that there are no new ones, and the survey has no result.
const MOST_BYTES: usize = 64 << 20;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Atom {
    Missing,
    Bool(bool),
    Unit,
    Int(i64),
    /// Its bits.
    Float(u64),
    Char(char),
    Text(ImmutableString),
    Range(Range<i64>),
    InclusiveRange(RangeInclusive<i64>),
    /// Lists and maps are atoms only on their way to Rhai and back.
    List(Rc<[Node]>),
    Map(Rc<[(ImmutableString, Node)]>),
    /// Something else that Rhai's library made, by its place in [`Atoms::others`].
    Other(usize),
}

impl Atom {
    pub fn as_real(&self) -> Option<f64> {
        match self {
            Self::Int(number) => Some(*number as f64),
            Self::Float(bits) => Some(f64::from_bits(*bits)),
            _ => None,
        }
    }
}

pub struct Atoms {
    all: Vec<Atom>,
    leaves: FxHashMap<Atom, Node>,
    others: Vec<Dynamic>,
    bytes: usize,
}

pub fn truth(is_true: bool) -> Node {
    if is_true { TRUE } else { FALSE }
}

impl Atoms {
    pub fn new() -> Self {
        let mut atoms =
            Self { all: Vec::new(), leaves: FxHashMap::default(), others: Vec::new(), bytes: 0 };
        for atom in [Atom::Missing, Atom::Bool(false), Atom::Bool(true), Atom::Unit] {
            atoms.leaf(atom);
        }
        atoms
    }

    pub fn leaf(&mut self, atom: Atom) -> Node {
        if self.are_too_many() {
            return MISSING;
        }
        *self.leaves.entry(atom).or_insert_with_key(|atom| {
            self.bytes += 3 * size_of::<Atom>()
                + match atom {
                    Atom::Text(text) => text.len(),
                    Atom::List(items) => size_of_val(&**items),
                    Atom::Map(entries) => 4 * size_of_val(&**entries),
                    _ => 0,
                };
            self.all.push(atom.clone());
            Node::leaf(self.all.len() - 1)
        })
    }

    pub fn are_too_many(&self) -> bool {
        self.bytes > MOST_BYTES
    }

    pub fn int(&mut self, value: i64) -> Node {
        self.leaf(Atom::Int(value))
    }

    /// `None` for a fork.
    pub fn get(&self, node: Node) -> Option<&Atom> {
        node.label().map(|label| &self.all[label])
    }

    pub fn as_int(&self, node: Node) -> Option<i64> {
        match self.get(node)? {
            Atom::Int(value) => Some(*value),
            _ => None,
        }
    }

    pub fn as_text(&self, node: Node) -> Option<ImmutableString> {
        match self.get(node)? {
            Atom::Text(text) => Some(text.clone()),
            _ => None,
        }
    }

    /// `None` for a value that is too large, or that is more than its plain content.
    pub fn take_in(&mut self, value: &Dynamic) -> Option<Node> {
        self.take_in_at(value, 0, &mut { MOST_ITEMS })
    }

    fn take_in_at(&mut self, value: &Dynamic, depth: usize, room: &mut usize) -> Option<Node> {
        *room = room.checked_sub(1)?;
        if value.is_shared() || value.tag() != 0 || value.is::<FnPtr>() || depth > DEEPEST_LIST {
            return None;
        }
        let atom = if value.is_unit() {
            Atom::Unit
        } else if let Ok(truth) = value.as_bool() {
            Atom::Bool(truth)
        } else if let Ok(number) = value.as_int() {
            Atom::Int(number)
        } else if let Ok(number) = value.as_float() {
            Atom::Float(number.to_bits())
        } else if let Ok(letter) = value.as_char() {
            Atom::Char(letter)
        } else if let Some(text) = value.read_lock::<ImmutableString>() {
            Atom::Text((text.len() <= LONGEST_TEXT).then(|| text.clone())?)
        } else if let Some(range) = value.read_lock::<Range<i64>>() {
            Atom::Range(range.clone())
        } else if let Some(range) = value.read_lock::<RangeInclusive<i64>>() {
            Atom::InclusiveRange(range.clone())
        } else if let Some(list) = value.read_lock::<Array>() {
            let items = list.iter().map(|item| self.take_in_at(item, depth + 1, room));
            Atom::List(items.collect::<Option<_>>()?)
        } else if let Some(map) = value.read_lock::<Map>() {
            let entries = map.iter().map(|(key, item)| {
                (key.len() <= LONGEST_TEXT).then_some(())?;
                Some((key.as_str().into(), self.take_in_at(item, depth + 1, room)?))
            });
            Atom::Map(entries.collect::<Option<_>>()?)
        } else {
            self.others.push(value.clone());
            Atom::Other(self.others.len() - 1)
        };
        Some(self.leaf(atom))
    }

    /// A leaf as a value of Rhai's, unless a part of it is missing.
    pub fn give_out(&self, leaf: Node) -> Option<Dynamic> {
        Some(match self.get(leaf)? {
            Atom::Missing => return None,
            Atom::Bool(truth) => (*truth).into(),
            Atom::Unit => Dynamic::UNIT,
            Atom::Int(number) => (*number).into(),
            Atom::Float(bits) => f64::from_bits(*bits).into(),
            Atom::Char(letter) => (*letter).into(),
            Atom::Text(text) => text.clone().into(),
            Atom::Range(range) => range.clone().into(),
            Atom::InclusiveRange(range) => range.clone().into(),
            Atom::List(items) => {
                items.iter().map(|item| self.give_out(*item)).collect::<Option<Array>>()?.into()
            }
            Atom::Map(entries) => {
                let entry = |(key, item): &(ImmutableString, Node)| {
                    Some((key.as_str().into(), self.give_out(*item)?))
                };
                entries.iter().map(entry).collect::<Option<Map>>()?.into()
            }
            Atom::Other(place) => self.others[*place].clone(),
        })
    }
}
