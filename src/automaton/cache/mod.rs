//! The answers that a rule has given, filed so that each serves as many neighbourhoods as it can.
//!
//! Why it works: a rule sees only the cell and the counts and directions that it asks for. So its
//! answer holds for every neighbourhood that agrees on those. A tree files answers in that way.
//! Where they are small enough, two plain arrays in front of the tree make a look-up one load.

mod counts;
mod places;
mod tree;

pub use counts::CountsArray;
use places::PlacesArray;
use tree::Tree;

use super::{Answer, Neighbourhood, State, StateSet};

/// What an array gives where it has no answer. The arrays hold each state plus 1, so that they
/// start as zeroed memory, which costs nothing until it is touched. State 255 is left to the tree.
pub const UNSETTLED: State = State::MAX;

pub struct Answers {
    pub by_counts: CountsArray,
    pub by_places: PlacesArray,
    tree: Tree,
    state_count: usize,
    /// All that the rule has read so far. The arrays start anew when it grows.
    counted: StateSet,
    directions: u8,
}

impl Answers {
    pub fn new(state_count: usize) -> Self {
        let counted = StateSet::default();
        Self {
            by_counts: CountsArray::new(state_count, counted),
            by_places: PlacesArray::default(),
            tree: Tree::new(state_count),
            state_count,
            counted,
            directions: 0,
        }
    }

    /// Files the answer for a neighbourhood that the tree does not know.
    pub fn insert(&mut self, neighbourhood: Neighbourhood, answer: Answer, counted: StateSet) {
        let counts_more = self.counted.add(counted);
        if counts_more {
            self.by_counts = CountsArray::new(self.state_count, self.counted);
        }
        if counts_more || answer.directions_read & !self.directions != 0 {
            self.directions |= answer.directions_read;
            self.by_places = PlacesArray::new(self.state_count, self.directions, &self.by_counts);
        }
        self.add_to_arrays(neighbourhood, answer);
        self.tree.insert(neighbourhood, answer, counted);
    }

    /// The answer, if it is known, for a neighbourhood of the rule's own states that the arrays lack.
    #[inline(always)]
    pub fn recall(&mut self, neighbourhood: Neighbourhood) -> Option<State> {
        let answer = self.tree.get(neighbourhood)?;
        self.add_to_arrays(neighbourhood, answer);
        Some(answer.state)
    }

    /// A known answer that no array gives. Other threads use only those from the tree, and
    /// leave the rest to the thread that can add them to the arrays.
    #[cfg(not(target_arch = "wasm32"))]
    #[inline(always)]
    pub fn only_in_tree(&self, neighbourhood: Neighbourhood) -> Option<State> {
        let Answer { state, directions_read } = self.tree.get(neighbourhood)?;
        let has_room = match directions_read {
            0 => self.by_counts.sums().is_some(),
            _ => self.by_places.has_room(),
        };
        (!has_room || state == UNSETTLED).then_some(state)
    }

    #[inline(always)]
    fn add_to_arrays(&mut self, neighbourhood: Neighbourhood, answer: Answer) {
        if answer.directions_read == 0 {
            self.by_counts.set(neighbourhood, answer.state);
        } else {
            self.by_places.set(neighbourhood, &self.by_counts, answer.state);
        }
    }
}
