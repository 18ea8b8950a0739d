//! Whole numbers with too many values for a diagram. A circuit calculates them for each cell.
//!
//! Each comes with its bounds. A calculation is refused unless they show that it cannot fail, so
//! a running circuit has nothing to check.

use super::forest::MOST_DIGITS;
use super::wiring::Wire;
use super::{Forest, Node};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Number {
    pub(super) wire: usize,
    pub(super) least: i64,
    pub(super) most: i64,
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
    Power,
    Least,
    Most,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    /// `Multiply` for operands from 0 to `u32::MAX`, which is much quicker with vectors.
    MultiplySmall,
}

impl Operation {
    /// `None` if it overflows or is not defined. Shifts are defined only for numbers from 0 up.
    #[inline(always)]
    pub fn of(self, left: i64, right: i64) -> Option<i64> {
        let shift = || (left >= 0 && (0..63).contains(&right)).then_some(right);
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply | Self::MultiplySmall => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Remainder => left.checked_rem(right),
            Self::And => Some(left & right),
            Self::Or => Some(left | right),
            Self::Xor => Some(left ^ right),
            Self::ShiftLeft => left.checked_mul(1 << shift()?),
            Self::ShiftRight => Some(left >> shift()?),
            Self::Power => left.checked_pow(right.try_into().ok()?),
            Self::Least => Some(left.min(right)),
            Self::Most => Some(left.max(right)),
            Self::Unequal => Some((left != right).into()),
            Self::AtMost => Some((left <= right).into()),
            Self::Greater => Some((left > right).into()),
            Self::AtLeast => Some((left >= right).into()),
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
            Self::MultiplySmall => {
                each!(|a, b| i64::from(a as u32).wrapping_mul((b as u32).into()))
            }
            Self::Power => each!(|a: i64, b| a.wrapping_pow(b as u32)),
            Self::Least => each!(i64::min),
            Self::Most => each!(i64::max),
            Self::Unequal => each!(|a, b| i64::from(a != b)),
            Self::AtMost => each!(|a, b| i64::from(a <= b)),
            Self::Greater => each!(|a, b| i64::from(a > b)),
            Self::AtLeast => each!(|a, b| i64::from(a >= b)),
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
            Self::Equal | Self::Unequal => Some((0, 1)),
            Self::Power => {
                let base = left.least.checked_abs()?.max(left.most).max(1);
                let most = self.of(base, right.most)?;
                let is_even = right.least == right.most && right.most % 2 == 0;
                Some((if left.least >= 0 || is_even { 0 } else { -most }, most))
            }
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
        let is_small = |number: &Number| number.least >= 0 && number.most <= u32::MAX.into();
        let operation = match operation {
            Operation::Multiply if operands.iter().all(is_small) => Operation::MultiplySmall,
            other => other,
        };
        let wire = self.add_wire(Wire::Calculate(operation, operands.map(|number| number.wire)))?;
        Some(Number { wire, least, most })
    }

    /// `yes` where the condition is not 0, and `no` elsewhere.
    pub fn pick(&mut self, condition: Number, yes: Number, no: Number) -> Option<Number> {
        let wire = self.add_wire(Wire::Pick([condition.wire, yes.wire, no.wire]))?;
        Some(Number { wire, least: yes.least.min(no.least), most: yes.most.max(no.most) })
    }
}
