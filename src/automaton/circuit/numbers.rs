//! Whole numbers with too many values for a diagram. A circuit calculates them for each cell.
//!
//! Each comes with its bounds. A calculation is refused unless they show that it cannot fail, so
//! a running circuit has nothing to check.

use super::forest::MOST_DIGITS;
use super::wiring::Wire;
use super::{Forest, Node};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Number {
    wire: usize,
    least: i64,
    most: i64,
}

/// Comparisons give 0 or 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Less,
    Equal,
}

impl Operation {
    /// `None` if it overflows or is not defined. Shifts are defined only for numbers from 0 up.
    #[inline(always)]
    pub fn of(self, left: i64, right: i64) -> Option<i64> {
        let shift = || (left >= 0 && (0..63).contains(&right)).then_some(right);
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Remainder => left.checked_rem(right),
            Self::And => Some(left & right),
            Self::Or => Some(left | right),
            Self::Xor => Some(left ^ right),
            Self::ShiftLeft => left.checked_mul(1 << shift()?),
            Self::ShiftRight => Some(left >> shift()?),
            Self::Less => Some((left < right).into()),
            Self::Equal => Some((left == right).into()),
        }
    }

    #[inline(always)]
    pub(super) fn run<const N: usize>(self, left: &[i64; N], right: &[i64; N], out: &mut [i64; N]) {
        macro_rules! each {
            ($calculate:expr) => {
                for x in 0..N {
                    out[x] = $calculate(left[x], right[x]);
                }
            };
        }
        match self {
            Self::Add => each!(i64::wrapping_add),
            Self::Subtract => each!(i64::wrapping_sub),
            Self::Multiply => each!(i64::wrapping_mul),
            Self::Divide => each!(i64::wrapping_div),
            Self::Remainder => each!(i64::wrapping_rem),
            Self::And => each!(|a, b| a & b),
            Self::Or => each!(|a, b| a | b),
            Self::Xor => each!(|a, b| a ^ b),
            Self::ShiftLeft => each!(|a, b| a << b),
            Self::ShiftRight => each!(|a, b| a >> b),
            Self::Less => each!(|a, b| i64::from(a < b)),
            Self::Equal => each!(|a, b| i64::from(a == b)),
        }
    }

    /// The least and the most that it can give, if it cannot fail.
    fn bounds(self, left: Number, right: Number) -> Option<(i64, i64)> {
        let mut corners = [0; 4];
        for (i, corner) in corners.iter_mut().enumerate() {
            *corner = self.of([left.least, left.most][i / 2], [right.least, right.most][i % 2])?;
        }
        match self {
            Self::Divide | Self::Remainder if right.least <= 0 && right.most >= 0 => None,
            Self::Remainder => {
                let most = right.least.checked_abs()?.max(right.most) - 1;
                Some((left.least.clamp(-most, 0), left.most.clamp(0, most)))
            }
            Self::And if right.least >= 0 => Some((0, right.most)),
            Self::And | Self::Or | Self::Xor => {
                let bounds = [left.least, left.most, right.least, right.most];
                let digits = bounds.into_iter().fold(0, |all, bound| all | bound.max(!bound));
                let most = i64::MAX >> (digits.leading_zeros() - 1);
                Some((if left.least.min(right.least) < 0 { !most } else { 0 }, most))
            }
            Self::Equal => Some((0, 1)),
            // The others only rise or only fall with each operand.
            _ => Some((corners.into_iter().min()?, corners.into_iter().max()?)),
        }
    }
}

impl Forest {
    /// The number that a diagram's leaves stand for.
    pub fn number(&mut self, node: Node, value_of: impl Fn(Node) -> Option<i64>) -> Option<Number> {
        let node = if self.is_shallow(node) { node } else { self.cut(node)? };
        let Some(digit) = self.wire_of(node) else {
            let value = value_of(node)?;
            let wire = self.add_wire(Wire::Constant(value))?;
            return Some(Number { wire, least: value, most: value });
        };
        let values: Vec<_> =
            self.children_of(node).iter().map(|leaf| value_of(*leaf)).collect::<Option<_>>()?;
        let (least, most) = (*values.iter().min()?, *values.iter().max()?);
        Some(Number { wire: self.add_wire(Wire::Number { digit, values })?, least, most })
    }

    /// A number as a diagram, if its bounds are near enough to each other.
    pub fn diagram(&mut self, number: Number, leaf_for: impl FnMut(i64) -> Node) -> Option<Node> {
        let Number { wire, least, most } = number;
        if most.abs_diff(least) >= MOST_DIGITS as u64 {
            return None;
        }
        let digit = self.add_wire(Wire::Digit { number: wire, least })?;
        let leaves: Vec<_> = (least..=most).map(leaf_for).collect();
        self.spend(leaves.len())?;
        Some(self.fork(digit, &leaves))
    }

    pub fn calculate(&mut self, operation: Operation, operands: [Number; 2]) -> Option<Number> {
        let (least, most) = operation.bounds(operands[0], operands[1])?;
        let wire = self.add_wire(Wire::Calculate(operation, operands.map(|number| number.wire)))?;
        Some(Number { wire, least, most })
    }

    /// `one` where `flag` is 1, and `zero` where it is 0.
    pub fn pick(&mut self, flag: Number, one: Number, zero: Number) -> Option<Number> {
        // An overflow on the way wraps round and back.
        let difference =
            self.add_wire(Wire::Calculate(Operation::Subtract, [one.wire, zero.wire]))?;
        let change =
            self.add_wire(Wire::Calculate(Operation::Multiply, [flag.wire, difference]))?;
        let wire = self.add_wire(Wire::Calculate(Operation::Add, [zero.wire, change]))?;
        Some(Number { wire, least: one.least.min(zero.least), most: one.most.max(zero.most) })
    }
}
