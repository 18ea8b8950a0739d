//! The answers that a rule has given, filed so that each serves as many neighbourhoods as it can.
//!
//! Why it works: a rule sees only the cell, the counts and the directions it asks for. So its
//! answer holds for every neighbourhood that agrees on those. Answers are filed in a tree: first
//! by cell and counts, then by the neighbours that the rule went on to read, if it read any.
//! For rules with few states, two plain arrays in front of the tree make most look-ups one load.

use rustc_hash::FxHashMap;

use super::{Answer, Neighbourhood, State};

/// What [`Answers::by_counts`] gives where the counts do not settle the answer, or not yet.
pub const UNSETTLED: State = State::MAX;

/// With more states than these, the arrays would take more than 4 MB and 10 MB.
const MOST_STATES_BY_COUNTS: usize = 7;
const MOST_STATES_BY_PLACES: usize = 6;

/// The tree is forgotten when it has this many nodes, which keeps it under 64 MB.
const MOST_NODES: usize = 800_000;

/// The weight of a state that the counts array has no room for. It leads past the array's end.
const TOO_HEAVY: u32 = 1 << 24;

pub struct Answers {
    state_count: usize,
    /// Powers of 9, so that a sum of weights has the counts as its digits.
    weights: [u32; 256],
    /// More than the greatest sum of nine weights.
    stride: u32,
    /// Both arrays hold the state plus 1, so that they start as untouched, zeroed memory.
    counts_array: Vec<u8>,
    /// Has a place for every neighbourhood. It is made when the rule first reads a direction.
    places_array: Vec<u8>,
    roots: FxHashMap<u128, Node>,
    /// Keyed by a fork's number and the neighbours that it asks for.
    branches: FxHashMap<(u32, u64), Node>,
}

#[derive(Clone, Copy)]
enum Node {
    Leaf(State),
    Fork { number: u32, directions: u8 },
}

impl Answers {
    pub fn new(state_count: usize) -> Self {
        let mut weights = [TOO_HEAVY; 256];
        weights[0] = 0;
        let (mut stride, mut length) = (1, 1);
        if (2..=MOST_STATES_BY_COUNTS).contains(&state_count) {
            for (power, weight) in (0..).zip(&mut weights[1..state_count]) {
                *weight = 9_u32.pow(power);
            }
            stride = 9 * weights[state_count - 1] + 1;
            length = state_count * stride as usize;
        }
        Self {
            state_count,
            weights,
            stride,
            counts_array: vec![0; length],
            places_array: Vec::new(),
            roots: FxHashMap::default(),
            branches: FxHashMap::default(),
        }
    }

    /// What each state adds to a neighbourhood's sum. Only the empty state adds nothing.
    pub fn weights(&self) -> &[u32; 256] {
        &self.weights
    }

    /// The answer for a cell whose nine weights, its own included, add up to `sum`.
    #[inline(always)]
    pub fn by_counts(&self, cell: State, sum: u32) -> State {
        let (array, index) = (self.counts_array.as_slice(), self.counts_index(cell, sum));
        if index < array.len() { array[index].wrapping_sub(1) } else { UNSETTLED }
    }

    /// The answer for a neighbourhood of the rule's own states, if it is known.
    #[inline]
    pub fn get(&self, neighbourhood: Neighbourhood) -> Option<State> {
        if !self.places_array.is_empty()
            && let Some(state) = self.places_array[self.places_index(neighbourhood)].checked_sub(1)
        {
            return Some(state);
        }
        let mut node = *self.roots.get(&counts_key(neighbourhood))?;
        loop {
            match node {
                Node::Leaf(state) => return Some(state),
                Node::Fork { number, directions } => {
                    node = *self.branches.get(&(number, pick(neighbourhood, directions)))?;
                }
            }
        }
    }

    /// Files the answer for a neighbourhood that [`get`](Self::get) does not know.
    pub fn insert(&mut self, neighbourhood: Neighbourhood, answer: Answer) {
        if answer.directions_read == 0 {
            let Neighbourhood { cell, around } = neighbourhood;
            let weight = |state: State| self.weights[usize::from(state)];
            let sum = weight(cell) + around.map(weight).iter().sum::<u32>();
            let index = self.counts_index(cell, sum);
            if let Some(entry) = self.counts_array.get_mut(index) {
                *entry = answer.state.wrapping_add(1);
            }
        } else if self.state_count <= MOST_STATES_BY_PLACES {
            if self.places_array.is_empty() {
                self.places_array = vec![0; self.state_count.pow(9)];
            }
            self.shorten_path(neighbourhood, answer.state);
            if answer.directions_read == u8::MAX {
                // It serves no other neighbourhood, so the tree has nothing to add.
                return;
            }
        }
        self.grow_tree(neighbourhood, answer);
    }

    /// Spares the next look-up of this very neighbourhood its walk through the tree.
    #[inline]
    pub fn shorten_path(&mut self, neighbourhood: Neighbourhood, state: State) {
        if !self.places_array.is_empty() {
            let index = self.places_index(neighbourhood);
            self.places_array[index] = state + 1;
        }
    }

    fn grow_tree(&mut self, neighbourhood: Neighbourhood, answer: Answer) {
        if self.roots.len() + self.branches.len() >= MOST_NODES {
            self.roots.clear();
            self.branches.clear();
        }
        // The number of nodes only grows, so it makes a number that no other fork has.
        let node_for = |unasked: u8, nodes: usize| match unasked {
            0 => Node::Leaf(answer.state),
            directions => Node::Fork { number: nodes as u32, directions },
        };
        let mut unasked = answer.directions_read;
        let root = node_for(unasked, self.roots.len() + self.branches.len());
        let mut node = *self.roots.entry(counts_key(neighbourhood)).or_insert(root);
        while let Node::Fork { number, directions } = node {
            unasked &= !directions;
            let branch = node_for(unasked, self.roots.len() + self.branches.len());
            node =
                *self.branches.entry((number, pick(neighbourhood, directions))).or_insert(branch);
        }
    }

    #[inline(always)]
    fn counts_index(&self, cell: State, sum: u32) -> usize {
        (cell as u32 * self.stride + sum) as usize
    }

    #[inline]
    fn places_index(&self, Neighbourhood { cell, around }: Neighbourhood) -> usize {
        let base = self.state_count;
        let row =
            |a: State, b: State, c: State| (a as usize * base + b as usize) * base + c as usize;
        let [a, b, c, d, e, f, g, h] = around;
        let cube = base * base * base;
        (row(cell, a, b) * cube + row(c, d, e)) * cube + row(f, g, h)
    }
}

/// The neighbours in the given directions, one a byte.
#[inline]
fn pick(neighbourhood: Neighbourhood, directions: u8) -> u64 {
    let mask = std::array::from_fn(|i| (directions >> i & 1) * u8::MAX);
    u64::from_le_bytes(neighbourhood.around) & u64::from_le_bytes(mask)
}

/// Equal for two neighbourhoods exactly if they have the same cell and the same counts.
///
/// By Newton's identities, the sums of the first eight powers of eight numbers modulo a prime
/// decide the numbers, though not their order. Adding is much quicker than sorting.
#[inline]
fn counts_key(Neighbourhood { cell, around }: Neighbourhood) -> u128 {
    around.iter().map(|&state| POWERS[usize::from(state)]).sum::<u128>() | u128::from(cell) << 96
}

/// Each state's first eight powers modulo 257, in 12 bits each so that eight can be added.
static POWERS: [u128; 256] = {
    let mut table = [0; 256];
    let mut i = 0;
    while i < 256 * 8 {
        let (state, exponent) = (i / 8, i as u32 % 8);
        table[state] |= ((state as u128).pow(exponent + 1) % 257) << (12 * exponent);
        i += 1;
    }
    table
};
