//! All answers, filed first by cell and counts, then by the neighbours that the rule read.

use rustc_hash::FxHashMap;

use crate::automaton::{Answer, Neighbourhood, State, StateSet};

/// The tree is forgotten when it has this many nodes, which keeps it under 100 MB.
const MAX_NODES: usize = 800_000;

pub struct Tree {
    /// For each state of the cell, the counts that the rule has been seen to read.
    counts: Vec<Counts>,
    roots: FxHashMap<u128, Node>,
    /// Keyed by a fork's number and the neighbours that it asks for.
    branches: FxHashMap<(u32, u64), Node>,
}

#[derive(Clone)]
struct Counts {
    counted: StateSet,
    /// Each counted state's row in [`POWERS`]. The others have row 0.
    rows: [u16; 256],
    /// How often `counted` has grown. Roots that were filed by fewer counts are not found again.
    edition: u16,
}

#[derive(Clone, Copy)]
enum Node {
    Leaf(State),
    Fork { number: u32, directions: u8 },
}

impl Tree {
    pub fn new(state_count: usize) -> Self {
        let none = Counts { counted: StateSet::default(), rows: [0; 256], edition: 0 };
        let counts = vec![none; state_count];
        Self { counts, roots: FxHashMap::default(), branches: FxHashMap::default() }
    }

    /// The answer for a neighbourhood of the rule's own states, if it is known.
    #[inline(always)]
    pub fn get(&self, neighbourhood: Neighbourhood) -> Option<Answer> {
        let (mut node, mut directions_read) = (*self.roots.get(&self.key(neighbourhood))?, 0);
        loop {
            match node {
                Node::Leaf(state) => return Some(Answer { state, directions_read }),
                Node::Fork { number, directions } => {
                    directions_read |= directions;
                    node = *self.branches.get(&(number, pick(neighbourhood, directions)))?;
                }
            }
        }
    }

    pub fn insert(&mut self, neighbourhood: Neighbourhood, answer: Answer, counted: StateSet) {
        if self.nodes() >= MAX_NODES {
            self.roots.clear();
            self.branches.clear();
        }
        let counts = &mut self.counts[usize::from(neighbourhood.cell)];
        if counts.counted.add(counted) {
            let row = |state: usize| {
                u16::from(counts.counted.contains(state as State)) * (state as u16 + 1)
            };
            counts.rows = std::array::from_fn(row);
            counts.edition += 1;
        }
        // The number of nodes only grows, so it makes a number that no other fork has.
        let node_for = |unasked: u8, nodes: usize| match unasked {
            0 => Node::Leaf(answer.state),
            directions => Node::Fork { number: nodes as u32, directions },
        };
        let mut unasked = answer.directions_read;
        let root = node_for(unasked, self.nodes());
        let mut node = *self.roots.entry(self.key(neighbourhood)).or_insert(root);
        while let Node::Fork { number, directions } = node {
            unasked &= !directions;
            let branch = node_for(unasked, self.nodes());
            node =
                *self.branches.entry((number, pick(neighbourhood, directions))).or_insert(branch);
        }
    }

    fn nodes(&self) -> usize {
        self.roots.len() + self.branches.len()
    }

    /// Equal for two neighbourhoods exactly if they agree on the cell and on the counts it needs.
    ///
    /// By Newton's identities, the sums of the first eight powers of eight numbers modulo a prime
    /// decide the numbers, though not their order. Adding is much quicker than sorting.
    #[inline(always)]
    fn key(&self, Neighbourhood { cell, around }: Neighbourhood) -> u128 {
        let counts = &self.counts[usize::from(cell)];
        let powers = |state: &State| POWERS[usize::from(counts.rows[usize::from(*state)])];
        let sums: u128 = around.iter().map(powers).sum();
        sums | u128::from(cell) << 96 | u128::from(counts.edition) << 104
    }
}

/// The neighbours in the given directions, one a byte.
#[inline(always)]
fn pick(neighbourhood: Neighbourhood, directions: u8) -> u64 {
    let mask = std::array::from_fn(|i| (directions >> i & 1) * u8::MAX);
    u64::from_le_bytes(neighbourhood.around) & u64::from_le_bytes(mask)
}

/// Each number's first eight powers modulo 257, in 12 bits each so that eight can be added.
static POWERS: [u128; 257] = {
    let mut table = [0; 257];
    let mut i = 0;
    while i < table.len() * 8 {
        let (number, exponent) = (i / 8, i as u32 % 8);
        table[number] |= ((number as u128).pow(exponent + 1) % 257) << (12 * exponent);
        i += 1;
    }
    table
};
