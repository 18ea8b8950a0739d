//! Answers that read a direction, in an array with an entry for every neighbourhood.

use super::UNSETTLED;
use crate::automaton::tiles::{SIDE, ones};
use crate::automaton::{Neighbourhood, State};

/// With more states the array would take more than 10 MB, and there is none.
const MOST_STATES: u32 = 6;

/// An index has the nine cells, in reading order, as its digits.
pub struct PlacesArray {
    state_count: u32,
    /// Empty until the rule first reads a direction.
    entries: Vec<u8>,
}

impl PlacesArray {
    pub fn new(state_count: usize) -> Self {
        Self { state_count: state_count as u32, entries: Vec::new() }
    }

    pub fn has_room(&self) -> bool {
        self.state_count <= MOST_STATES
    }

    #[inline]
    pub fn get(&self, neighbourhood: Neighbourhood) -> State {
        if self.entries.is_empty() {
            return UNSETTLED;
        }
        self.entries[self.index_of(neighbourhood)].wrapping_sub(1)
    }

    /// Looks up the cells of the middle row whose bits are set in `wanted`.
    #[inline(always)]
    pub fn get_row(&self, rows: [&[State; SIDE + 2]; 3], wanted: u64, next: &mut [State; SIDE]) {
        if self.entries.is_empty() {
            return;
        }
        let mut indexes = [0; SIDE];
        for (x, index) in indexes.iter_mut().enumerate() {
            let three = |y: usize| [rows[y][x], rows[y][x + 1], rows[y][x + 2]];
            *index = self.index(three(0), three(1), three(2));
        }
        for x in ones(wanted) {
            next[x] = self.entries[indexes[x] as usize].wrapping_sub(1);
        }
    }

    #[inline]
    pub fn set(&mut self, neighbourhood: Neighbourhood, state: State) {
        if !self.has_room() {
            return;
        }
        if self.entries.is_empty() {
            self.entries = vec![0; self.state_count.pow(9) as usize];
        }
        let index = self.index_of(neighbourhood);
        self.entries[index] = state + 1;
    }

    #[inline]
    fn index_of(&self, Neighbourhood { cell, around }: Neighbourhood) -> usize {
        let [north, north_east, east, south_east, south, south_west, west, north_west] = around;
        let (above, below) = ([north_west, north, north_east], [south_west, south, south_east]);
        self.index(above, [west, cell, east], below) as usize
    }

    #[inline(always)]
    fn index(&self, above: [State; 3], row: [State; 3], below: [State; 3]) -> u32 {
        let base = self.state_count as u16;
        let number = |[a, b, c]: [State; 3]| (a as u16 * base + b as u16) * base + c as u16;
        let cube = base * base * base;
        u32::from(number(above) * cube + number(row)) * u32::from(cube) + u32::from(number(below))
    }
}
