//! Answers that read no direction, in an array that is indexed by the cell and the counts.

use super::UNSETTLED;
use crate::automaton::{Neighbourhood, State, StateSet};

/// Enough for seven states that are all counted, or for 256 of which four are.
const MAX_ENTRIES: u64 = 1 << 22;

/// The weight of a state that the array has no room for. It leads past the array's end.
const TOO_HEAVY: u32 = 1 << 24;

/// Up to so many states with a weight, comparing a row with each is quicker than looking it up.
const FEW_STATES: usize = 3;

pub struct CountsArray {
    /// Powers of 9, so that a sum of weights has the counts as its digits. Empty cells weigh 0.
    weights: [u32; 256],
    /// The rule's states whose weight is not 0.
    weighty: Vec<State>,
    /// More than the greatest sum of nine weights.
    stride: u32,
    /// The last entry stays unsettled and stands for all that lie beyond it.
    entries: Vec<u8>,
}

impl CountsArray {
    pub fn new(state_count: usize, counted: StateSet) -> Self {
        let states = (1..=State::MAX).take(state_count.saturating_sub(1));
        let mut weights = [TOO_HEAVY; 256];
        weights[0] = 0;
        // States that are counted only as part of the total share the lowest digit.
        let has_total = counted.contains(0) && states.clone().any(|state| !counted.contains(state));
        let digits = states.clone().filter(|state| counted.contains(*state)).count()
            + usize::from(has_total);
        let stride = 9_u64.saturating_pow(digits as u32).saturating_add(1);
        let length = stride.saturating_mul(state_count as u64);
        let (stride, length) = if length <= MAX_ENTRIES {
            let mut powers = (u32::from(has_total)..).map(|digit| 9_u32.pow(digit));
            for state in states.clone() {
                let own_digit = counted.contains(state).then(|| powers.next()).flatten();
                weights[usize::from(state)] = own_digit.unwrap_or(has_total.into());
            }
            (stride as u32, length as usize)
        } else {
            // Only the neighbourhood that is all empty has an entry.
            (1, 1)
        };
        let weighty = states.filter(|state| weights[usize::from(*state)] != 0).collect();
        Self { weights, weighty, stride, entries: vec![0; length + 1] }
    }

    /// How many sums of weights there can be, unless they are too many for an array.
    pub fn sums(&self) -> Option<u32> {
        (self.stride > 1).then_some(self.stride)
    }

    #[inline]
    pub fn sum_of(&self, Neighbourhood { cell, around }: Neighbourhood) -> u32 {
        let weight = |state: &State| self.weights[usize::from(*state)];
        weight(&cell) + around.iter().map(weight).sum::<u32>()
    }

    /// What each state adds to a neighbourhood's sum.
    pub fn weights(&self) -> &[u32; 256] {
        &self.weights
    }

    /// Sets weights that are 0 to those of some cells of the rule's own states.
    #[inline(always)]
    pub fn weigh<const N: usize>(&self, cells: &[State; N], weights: &mut [u32; N]) {
        if self.weighty.len() > FEW_STATES {
            for (weight, &cell) in weights.iter_mut().zip(cells) {
                *weight = self.weights[usize::from(cell)];
            }
            return;
        }
        for &state in &self.weighty {
            let weight = self.weights[usize::from(state)];
            for x in 0..N {
                weights[x] |= if cells[x] == state { weight } else { 0 };
            }
        }
    }

    /// The answer for a cell whose nine weights, its own included, add up to `sum`.
    #[inline(always)]
    pub fn get(&self, cell: State, sum: u32) -> State {
        let (entries, index) = (self.entries.as_slice(), self.index(cell, sum) as usize);
        if index < entries.len() { entries[index].wrapping_sub(1) } else { UNSETTLED }
    }

    /// [`get`](Self::get) for a row, in two passes so that the first can use vector instructions.
    #[inline(always)]
    pub fn get_row<const N: usize>(&self, cells: &[State], sums: &[u32; N], next: &mut [State; N]) {
        let entries = self.entries.as_slice();
        let last = entries.len() as u32 - 1;
        let mut indexes = [0; N];
        for x in 0..N {
            indexes[x] = self.index(cells[x], sums[x]).min(last);
        }
        for x in 0..N {
            next[x] = entries[indexes[x] as usize].wrapping_sub(1);
        }
    }

    #[inline]
    pub fn set(&mut self, neighbourhood: Neighbourhood, state: State) {
        let index = self.index(neighbourhood.cell, self.sum_of(neighbourhood));
        if (index as usize) < self.entries.len() - 1 {
            self.entries[index as usize] = state.wrapping_add(1);
        }
    }

    #[inline(always)]
    fn index(&self, cell: State, sum: u32) -> u32 {
        cell as u32 * self.stride + sum
    }
}
