//! Rhai's operators and functions on numbers, in a form that a circuit can run.

use super::atoms::Atom;
use crate::automaton::{Operation, RealOperation};

#[derive(Clone, Copy)]
pub struct Formula {
    pub on_wholes: Option<Operation>,
    /// With one operand, it gets that twice. A truth is 0 or 1.
    pub on_reals: Option<RealOperation>,
    /// Whether it takes a whole number together with a floating-point one.
    pub mixes: bool,
    pub gives: Gives,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Gives {
    Number,
    Truth,
    WholePart,
}

type Function = (&'static str, fn(f64, f64) -> f64);

/// Rhai takes floating-point numbers as equal if they differ only by rounding.
const COMPARISONS: [(Operation, Function); 6] = [
    (Operation::Equal, ("==", |x, y| (lead(x, y).abs() <= f64::EPSILON).into())),
    (Operation::Unequal, ("!=", |x, y| (lead(x, y).abs() > f64::EPSILON).into())),
    (Operation::Less, ("<", |x, y| (lead(y, x) > f64::EPSILON).into())),
    (Operation::AtMost, ("<=", |x, y| (lead(y, x) > -f64::EPSILON).into())),
    (Operation::Greater, (">", |x, y| (lead(x, y) > f64::EPSILON).into())),
    (Operation::AtLeast, (">=", |x, y| (lead(x, y) > -f64::EPSILON).into())),
];

const OF_ONE: [Function; 17] = [
    ("-", |x, _| -x),
    ("abs", |x, _| x.abs()),
    ("sqrt", |x, _| x.sqrt()),
    ("exp", |x, _| x.exp()),
    ("ln", |x, _| x.ln()),
    ("log", |x, _| x.log10()),
    ("sin", |x, _| x.sin()),
    ("cos", |x, _| x.cos()),
    ("tan", |x, _| x.tan()),
    ("tanh", |x, _| x.tanh()),
    ("atan", |x, _| x.atan()),
    ("to_degrees", |x, _| x.to_degrees()),
    ("to_radians", |x, _| x.to_radians()),
    ("ceiling", |x, _| x.ceil()),
    ("int", |x, _| x.trunc()),
    ("fraction", |x, _| x.fract()),
    ("to_int", |x, _| x),
];

/// How far `x` is above `y`, in parts of the larger.
fn lead(x: f64, y: f64) -> f64 {
    let larger = if x * y == 0.0 { 1.0 } else { x.abs().max(y.abs()) };
    if larger == 0.0 { 0.0 } else { (x - y) / larger }
}

impl Formula {
    pub fn named(name: &str, operands: usize) -> Option<Self> {
        let named = |(name, function): Function| Some(RealOperation::Named(name, function));
        let mixing =
            |on_wholes, on_reals| Self { on_wholes, on_reals, mixes: true, gives: Gives::Number };
        let only_reals = |on_reals| Self { mixes: false, ..mixing(None, on_reals) };
        let only_wholes = |operation| mixing(Some(operation), None);
        if operands == 1 {
            let gives = if name == "to_int" { Gives::WholePart } else { Gives::Number };
            let operation = match name {
                "floor" => Some(RealOperation::Floor),
                "round" => Some(RealOperation::Round),
                _ => named(OF_ONE.into_iter().find(|(own, _)| *own == name)?),
            };
            return Some(Self { gives, ..only_reals(operation) });
        }
        (operands == 2).then_some(())?;
        Some(match name {
            "+" => mixing(Some(Operation::Add), Some(RealOperation::Add)),
            "-" => mixing(Some(Operation::Subtract), Some(RealOperation::Subtract)),
            "*" => mixing(Some(Operation::Multiply), Some(RealOperation::Multiply)),
            "/" => mixing(Some(Operation::Divide), Some(RealOperation::Divide)),
            "%" => mixing(Some(Operation::Remainder), named(("%", |x, y| x % y))),
            "min" => {
                mixing(Some(Operation::Least), named(("min", |x, y| if x <= y { x } else { y })))
            }
            "max" => {
                mixing(Some(Operation::Most), named(("max", |x, y| if x >= y { x } else { y })))
            }
            "**" => mixing(Some(Operation::Power), named(("**", f64::powf))),
            "&" => only_wholes(Operation::And),
            "|" => only_wholes(Operation::Or),
            "^" => only_wholes(Operation::Xor),
            "<<" => only_wholes(Operation::ShiftLeft),
            ">>" => only_wholes(Operation::ShiftRight),
            "hypot" => only_reals(named(("hypot", f64::hypot))),
            "atan" => only_reals(named(("atan2", f64::atan2))),
            _ => {
                let (operation, function) =
                    COMPARISONS.into_iter().find(|(_, (own, _))| *own == name)?;
                Self { gives: Gives::Truth, ..mixing(Some(operation), named(function)) }
            }
        })
    }

    /// `None` if it fails, or if only Rhai can tell.
    pub fn of(self, left: &Atom, right: &Atom) -> Option<Atom> {
        if let (Atom::Int(left), Atom::Int(right)) = (left, right) {
            let result = self.on_wholes?.of(*left, *right)?;
            return Some(if self.gives == Gives::Truth {
                Atom::Bool(result == 1)
            } else {
                Atom::Int(result)
            });
        }
        let result = self.on_reals?.of(left.as_real()?, right.as_real()?);
        match self.gives {
            Gives::Number => Some(Atom::Float(result.to_bits())),
            Gives::Truth => Some(Atom::Bool(result == 1.0)),
            Gives::WholePart => (result.abs() < 1e18).then_some(Atom::Int(result as i64)),
        }
    }
}
