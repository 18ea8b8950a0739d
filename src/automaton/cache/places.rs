//! Answers that read a direction, in an array that is indexed by all that the rule reads.

use super::{CountsArray, UNSETTLED};
use crate::automaton::tiles::{SIDE, ones};
use crate::automaton::{DIRECTIONS, Neighbourhood, State};

/// Enough for every neighbourhood of six states, in 10 MB.
const MAX_ENTRIES: u64 = 6_u64.pow(9);

/// An index has the cell and some neighbours as its digits, and then the sum of the weights.
#[derive(Default)]
pub struct PlacesArray {
    digits: Vec<Digit>,
    cell_value: u32,
    /// With all eight neighbours among the digits, the counts say nothing new.
    uses_sum: bool,
    /// Empty if the rule reads no direction, or too much for an array.
    entries: Vec<u8>,
}

struct Digit {
    direction: usize,
    value: u32,
}

impl PlacesArray {
    /// The smaller of the two arrays that can serve a rule which reads these directions.
    pub fn new(state_count: usize, directions: u8, counts: &CountsArray) -> Self {
        let length = |&(directions, sums): &(u8, u32)| {
            (state_count as u64)
                .saturating_pow(directions.count_ones() + 1)
                .saturating_mul(sums.into())
        };
        let choices =
            counts.sums().map(|sums| (directions, sums)).into_iter().chain([(u8::MAX, 1)]);
        let smallest = choices.min_by_key(length).filter(|choice| length(choice) <= MAX_ENTRIES);
        let Some((chosen, sums)) = smallest.filter(|_| directions != 0) else {
            return Self::default();
        };
        let value = |place: u32| sums * (state_count as u32).pow(place);
        let digit = |(place, direction)| Digit { direction, value: value(place) };
        Self {
            digits: (0..).zip(ones(chosen.into())).map(digit).collect(),
            cell_value: value(chosen.count_ones()),
            uses_sum: sums > 1,
            entries: vec![0; length(&(chosen, sums)) as usize],
        }
    }

    pub fn has_room(&self) -> bool {
        !self.entries.is_empty()
    }

    pub fn get(&self, neighbourhood: Neighbourhood, counts: &CountsArray) -> State {
        if !self.has_room() {
            return UNSETTLED;
        }
        self.entries[self.index(neighbourhood, counts)].wrapping_sub(1)
    }

    /// Looks up the cells of the middle row whose bits are set in `wanted`.
    #[inline(always)]
    pub fn get_row(
        &self,
        rows: [&[State; SIDE + 2]; 3],
        sums: &[u32; SIDE],
        wanted: u64,
        next: &mut [State; SIDE],
    ) {
        let mut indexes = if self.uses_sum { *sums } else { [0; SIDE] };
        let mut add = |dx: i64, dy: i64, value: u32| {
            let states = &rows[(1 + dy) as usize][(1 + dx) as usize..][..SIDE];
            for x in 0..SIDE {
                indexes[x] += u32::from(states[x]) * value;
            }
        };
        add(0, 0, self.cell_value);
        for digit in &self.digits {
            let (_, dx, dy) = DIRECTIONS[digit.direction];
            add(dx, dy, digit.value);
        }
        for x in ones(wanted) {
            next[x] = self.entries[indexes[x] as usize].wrapping_sub(1);
        }
    }

    #[inline]
    pub fn set(&mut self, neighbourhood: Neighbourhood, counts: &CountsArray, state: State) {
        if self.has_room() {
            let index = self.index(neighbourhood, counts);
            self.entries[index] = state.wrapping_add(1);
        }
    }

    fn index(&self, neighbourhood: Neighbourhood, counts: &CountsArray) -> usize {
        let sum = if self.uses_sum { counts.sum_of(neighbourhood) } else { 0 };
        let worth = |digit: &Digit| u32::from(neighbourhood.around[digit.direction]) * digit.value;
        let neighbours: u32 = self.digits.iter().map(worth).sum();
        (u32::from(neighbourhood.cell) * self.cell_value + neighbours + sum) as usize
    }
}
