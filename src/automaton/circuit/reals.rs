//! Floating-point numbers with too many values for a diagram. A wire carries their bits.

use super::wiring::Wire;
use super::{Forest, Node, Number};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Real(Number);

#[derive(Clone, Copy)]
pub enum RealOperation {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// Of the first operand, as is `Round`.
    Floor,
    Round,
    /// Any other function, with a name that no other has.
    Named(&'static str, fn(f64, f64) -> f64),
}

impl PartialEq for RealOperation {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Named(own, _), Self::Named(other, _)) => own == other,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

impl RealOperation {
    #[inline(always)]
    pub fn of(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Floor => left.floor(),
            Self::Round => left.round(),
            Self::Named(_, function) => function(left, right),
        }
    }

    #[inline(always)]
    pub(super) fn run<const N: usize>(self, left: &[i64; N], right: &[i64; N], out: &mut [i64; N]) {
        macro_rules! each {
            ($operation:expr) => {
                for x in 0..N {
                    out[x] = bits($operation.of(real(left[x]), real(right[x])));
                }
            };
        }
        // With a loop of its own, an operation can use vectors.
        match self {
            Self::Add => each!(Self::Add),
            Self::Subtract => each!(Self::Subtract),
            Self::Multiply => each!(Self::Multiply),
            Self::Divide => each!(Self::Divide),
            Self::Floor => each!(Self::Floor),
            Self::Round => each!(Self::Round),
            Self::Named(..) => each!(self),
        }
    }
}

#[inline(always)]
pub(super) fn bits(real: f64) -> i64 {
    real.to_bits() as i64
}

#[inline(always)]
pub(super) fn real(bits: i64) -> f64 {
    f64::from_bits(bits as u64)
}

impl Forest {
    /// The number that a diagram's leaves stand for.
    pub fn real(&mut self, node: Node, value_of: impl Fn(Node) -> Option<f64>) -> Option<Real> {
        self.number(node, |leaf| value_of(leaf).map(bits)).map(Real)
    }

    pub fn real_of(&mut self, number: Number) -> Option<Real> {
        self.add_real(Wire::ToReal(number.wire))
    }

    pub fn calculate_real(
        &mut self,
        operation: RealOperation,
        operands: [Real; 2],
    ) -> Option<Real> {
        self.add_real(Wire::CalculateReal(operation, operands.map(|Real(bits)| bits.wire)))
    }

    pub fn pick_real(&mut self, condition: Number, yes: Real, no: Real) -> Option<Real> {
        self.pick(condition, yes.0, no.0).map(Real)
    }

    /// The whole part of a number. It is `limit` wherever it would be that far from 0, or further.
    pub fn whole_part(&mut self, Real(bits): Real, limit: i64) -> Option<Number> {
        let wire = self.add_wire(Wire::WholePart { real: bits.wire, limit })?;
        Some(Number { wire, least: -limit, most: limit })
    }

    fn add_real(&mut self, wire: Wire) -> Option<Real> {
        Some(Real(Number { wire: self.add_wire(wire)?, least: i64::MIN, most: i64::MAX }))
    }
}
