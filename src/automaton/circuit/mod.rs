//! All of a rule's answers at once, in a form that is small and quick to read.
//!
//! Six states have ten million neighbourhoods, far too many to ask about one by one. But a table
//! that a short rule can describe has few different parts, so as a decision diagram it is small.
//! A rule builds that diagram in a [`Forest`]. What would be too large as one diagram is split into
//! several, which are joined by wires and by arithmetic. The result is a [`Circuit`].

mod forest;
mod lookup;
mod numbers;
mod reals;
mod wiring;

pub use forest::{Forest, Node};
pub use numbers::{Number, Operation};
pub use reals::{Real, RealOperation};

use lookup::Lookup;

use super::answers::UNSETTLED;
use super::tiles::SIDE;
use super::{DIRECTIONS, Neighbourhood, State, StateSet};

/// The first wires carry the cell and then its neighbours, clockwise from north.
const INPUTS: usize = 9;

pub struct Circuit {
    /// Step `i` sets wire `i`, from earlier ones. The last gives the answer.
    steps: Vec<Step<Lookup>>,
    pub(super) reads: Reads,
}

/// All that a rule can read of a cell's neighbours.
#[derive(Clone, Copy, Default)]
pub struct Reads {
    pub counts: StateSet,
    pub any_direction: bool,
}

/// A wire carries either a digit, which is small enough to be an index, or a number: a whole one,
/// or the bits of a real one.
#[derive(Clone, PartialEq)]
enum Step<Diagram> {
    Input,
    Lookup(Diagram),
    /// How far a number is above the least that it can be.
    Digit {
        number: usize,
        least: i64,
    },
    Number {
        digit: usize,
        values: Vec<i64>,
    },
    Constant(i64),
    Calculate(Operation, [usize; 2]),
    /// The second number where the first is not 0, and else the third.
    Pick([usize; 3]),
    ToReal(usize),
    CalculateReal(RealOperation, [usize; 2]),
    WholePart {
        real: usize,
        limit: i64,
    },
}

/// The values on a circuit's wires, for `N` neighbourhoods.
pub struct Signals<const N: usize> {
    digits: Vec<[u16; N]>,
    numbers: Vec<[i64; N]>,
}

impl Circuit {
    /// `None` where only the rule itself can answer.
    pub fn get(&self, Neighbourhood { cell, around }: Neighbourhood) -> Option<State> {
        let inputs: [[State; 1]; INPUTS] =
            std::array::from_fn(|i| [i.checked_sub(1).map_or(cell, |i| around[i])]);
        let [state] = self.run(inputs.each_ref(), &mut self.signals());
        (state != UNSETTLED).then_some(state)
    }

    /// About how many times as long as one array it takes to give an answer.
    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn effort(&self) -> usize {
        let effort = |step: &Step<_>| match step {
            Step::Input | Step::Constant(_) => 0,
            Step::Lookup(_) | Step::Calculate(Operation::Divide | Operation::Remainder, _) => 4,
            Step::CalculateReal(RealOperation::Named(..), _) => 10,
            _ => 1,
        };
        self.steps.iter().map(effort).sum()
    }

    pub(super) fn signals<const N: usize>(&self) -> Signals<N> {
        let at_first =
            |step: &Step<_>| [if let Step::Constant(value) = step { *value } else { 0 }; N];
        Signals {
            digits: vec![[0; N]; self.steps.len()],
            numbers: self.steps.iter().map(at_first).collect(),
        }
    }

    /// The answers for the middle one of three rows, each with a cell more at both ends.
    #[inline(always)]
    pub(super) fn run_row(
        &self,
        rows: &[[State; SIDE + 2]],
        signals: &mut Signals<SIDE>,
    ) -> [State; SIDE] {
        let mut inputs = [&[0; SIDE]; INPUTS];
        for (input, (_, dx, dy)) in inputs.iter_mut().zip([("", 0, 0)].iter().chain(&DIRECTIONS)) {
            let cells = rows[(1 + dy) as usize][(1 + dx) as usize..].first_chunk();
            *input = cells.unwrap_or(input);
        }
        self.run(inputs, signals)
    }

    /// The answers for `N` neighbourhoods, some of which may be [`UNSETTLED`].
    #[inline(always)]
    fn run<const N: usize>(
        &self,
        inputs: [&[State; N]; INPUTS],
        Signals { digits, numbers }: &mut Signals<N>,
    ) -> [State; N] {
        for (wire, states) in digits.iter_mut().zip(inputs) {
            // A copy cannot overlap the wire, which lets the compiler use vectors.
            let states = *states;
            for x in 0..N {
                wire[x] = states[x].into();
            }
        }
        for (wire, step) in self.steps.iter().enumerate().skip(INPUTS) {
            let (earlier, later) = numbers.split_at_mut(wire);
            let result = &mut later[0];
            match step {
                Step::Lookup(lookup) => digits[wire] = lookup.run(digits),
                Step::Digit { number, least } => {
                    for (digit, number) in digits[wire].iter_mut().zip(&earlier[*number]) {
                        *digit = number.wrapping_sub(*least) as u16;
                    }
                }
                Step::Number { digit, values } => {
                    for (number, digit) in result.iter_mut().zip(&digits[*digit]) {
                        *number = values[*digit as usize];
                    }
                }
                Step::Input | Step::Constant(_) => {}
                Step::Pick(wires) => {
                    let [condition, yes, no] =
                        [&earlier[wires[0]], &earlier[wires[1]], &earlier[wires[2]]];
                    for x in 0..N {
                        result[x] = no[x] ^ (no[x] ^ yes[x]) & -i64::from(condition[x] != 0);
                    }
                }
                Step::ToReal(number) => {
                    for (bits, number) in result.iter_mut().zip(&earlier[*number]) {
                        *bits = reals::bits(*number as f64);
                    }
                }
                Step::CalculateReal(operation, [left, right]) => {
                    operation.run(&earlier[*left], &earlier[*right], result);
                }
                Step::WholePart { real, limit } => {
                    for (number, bits) in result.iter_mut().zip(&earlier[*real]) {
                        let real = reals::real(*bits);
                        *number = if real.abs() < *limit as f64 { real as i64 } else { *limit };
                    }
                }
                Step::Calculate(operation, [left, right]) => {
                    operation.run(&earlier[*left], &earlier[*right], result);
                }
            }
        }
        let (mut states, last) = ([0; N], &digits[digits.len() - 1]);
        for x in 0..N {
            states[x] = last[x] as State;
        }
        states
    }
}
