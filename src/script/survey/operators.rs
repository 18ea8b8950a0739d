//! Operators. Arithmetic and `==` on texts are done here, and the rest by Rhai.

use super::Survey;
use super::atoms::{Atom, MISSING, truth};
use super::library::Form;
use super::values::Value;
use crate::automaton::{Node, Operation};

/// With more pairs of operands than this, a circuit calculates the result for each cell.
const MOST_PAIRS: usize = 2_000;

/// An operator on whole numbers, in terms of a circuit's.
#[derive(Clone, Copy)]
struct Arithmetic {
    operation: Operation,
    swaps: bool,
    /// For a comparison, the result of the operation that means `true`.
    true_at: Option<i64>,
}

impl Arithmetic {
    fn of(operator: &str) -> Option<Self> {
        let (operation, swaps, true_at) = match operator {
            "+" => (Operation::Add, false, None),
            "-" => (Operation::Subtract, false, None),
            "*" => (Operation::Multiply, false, None),
            "/" => (Operation::Divide, false, None),
            "%" => (Operation::Remainder, false, None),
            "&" => (Operation::And, false, None),
            "|" => (Operation::Or, false, None),
            "^" => (Operation::Xor, false, None),
            "<<" => (Operation::ShiftLeft, false, None),
            ">>" => (Operation::ShiftRight, false, None),
            "==" => (Operation::Equal, false, Some(1)),
            "!=" => (Operation::Equal, false, Some(0)),
            "<" => (Operation::Less, false, Some(1)),
            ">=" => (Operation::Less, false, Some(0)),
            ">" => (Operation::Less, true, Some(1)),
            "<=" => (Operation::Less, true, Some(0)),
            _ => return None,
        };
        Some(Self { operation, swaps, true_at })
    }
}

fn on_floats(operator: &str) -> Option<fn(f64, f64) -> f64> {
    match operator {
        "+" => Some(|left, right| left + right),
        "-" => Some(|left, right| left - right),
        "*" => Some(|left, right| left * right),
        "/" => Some(|left, right| left / right),
        _ => None,
    }
}

fn float(atom: &Atom) -> Option<f64> {
    match atom {
        Atom::Int(number) => Some(*number as f64),
        Atom::Float(bits) => Some(f64::from_bits(*bits)),
        _ => None,
    }
}

impl Survey {
    /// `left operator right`
    pub(super) fn operate(&mut self, operator: &str, operands: [Value; 2]) -> Option<Value> {
        match (operator, &operands) {
            ("+", [Value::List(list), Value::List(more)]) => self.append(list, more),
            _ => self
                .operate_here(operator, &operands)
                .unwrap_or_else(|| Some(self.ask_rhai(Form::Between(operator), &operands)?.result)),
        }
    }

    /// What `old operator= new` leaves.
    pub(super) fn update(&mut self, operator: &str, operands: [Value; 2]) -> Option<Value> {
        match (operator, &operands) {
            ("+", [Value::List(_), Value::List(_)]) => self.operate(operator, operands),
            ("+", [Value::List(list), item @ (Value::Plain(_) | Value::Wide(_))]) => {
                self.push(list, item)
            }
            _ => self.operate_here(operator, &operands).unwrap_or_else(|| {
                let called = self.ask_rhai(Form::Update(operator), &operands)?;
                called.changed.or(operands.into_iter().next())
            }),
        }
    }

    /// `operator operand`
    pub(super) fn operate_on_one(&mut self, operator: &str, operand: Value) -> Option<Value> {
        match (operator, &operand) {
            ("!", _) => {
                let condition = self.condition(&operand)?;
                self.not(condition).map(Value::Plain)
            }
            ("-", Value::Wide(_)) => {
                let zero = Value::Plain(self.atoms.int(0));
                self.operate("-", [zero, operand])
            }
            _ => Some(self.ask_rhai(Form::Before(operator), &[operand])?.result),
        }
    }

    /// The outer `None` leaves it to Rhai.
    fn operate_here(&mut self, operator: &str, operands: &[Value; 2]) -> Option<Option<Value>> {
        let arithmetic = Arithmetic::of(operator)?;
        let [left, right] = operands;
        let operands = if arithmetic.swaps { [right, left] } else { [left, right] };
        let is_whole = |operand: &&Value| {
            matches!(operand, Value::Wide(_))
                || self.is_always(operand, |atom| matches!(atom, Atom::Int(_)))
        };
        if operands.iter().all(is_whole) {
            return Some(self.calculate(arithmetic, operands));
        }
        let is_number = |operand: &&Value| {
            self.is_always(operand, |atom| matches!(atom, Atom::Int(_) | Atom::Float(_)))
        };
        if let Some(calculate) = on_floats(operator)
            && operands.iter().all(is_number)
        {
            return Some(self.calculate_with_floats(arithmetic.operation, calculate, operands));
        }
        let is_text =
            |operand: &&Value| self.is_always(operand, |atom| matches!(atom, Atom::Text(_)));
        (arithmetic.operation == Operation::Equal && operands.iter().all(is_text)).then(|| {
            let nodes = [self.plain(left)?, self.plain(right)?];
            let compared = self.forest.combine(nodes, |[left, right]| {
                left.label().and(right.label())?;
                Some(truth(Some((left == right).into()) == arithmetic.true_at))
            });
            compared.map(Value::Plain)
        })
    }

    fn calculate(&mut self, arithmetic: Arithmetic, operands: [&Value; 2]) -> Option<Value> {
        let is_small = match operands {
            [Value::Plain(left), Value::Plain(right)] => {
                self.leaves(*left).len() * self.leaves(*right).len() <= MOST_PAIRS
            }
            _ => false,
        };
        if !is_small && let Some(result) = self.calculate_for_each_cell(arithmetic, operands) {
            return Some(result);
        }
        let nodes = [self.plain(operands[0])?, self.plain(operands[1])?];
        self.calculate_on_leaves(arithmetic, nodes).map(Value::Plain)
    }

    fn calculate_for_each_cell(
        &mut self,
        arithmetic: Arithmetic,
        operands: [&Value; 2],
    ) -> Option<Value> {
        let numbers = [self.wide(operands[0])?, self.wide(operands[1])?];
        let result = self.forest.calculate(arithmetic.operation, numbers)?;
        match arithmetic.true_at {
            None => Some(Value::Wide(result)),
            Some(true_at) => self.forest.diagram(result, |n| truth(n == true_at)).map(Value::Plain),
        }
    }

    /// Some of the operands may be whole numbers.
    fn calculate_with_floats(
        &mut self,
        operation: Operation,
        calculate: fn(f64, f64) -> f64,
        operands: [&Value; 2],
    ) -> Option<Value> {
        let nodes = [self.plain(operands[0])?, self.plain(operands[1])?];
        let result = self.forest.combine(nodes, |[left, right]| {
            let atom = match (self.atoms.get(left)?, self.atoms.get(right)?) {
                (Atom::Int(left), Atom::Int(right)) => operation.of(*left, *right).map(Atom::Int),
                (left, right) => float(left)
                    .zip(float(right))
                    .map(|(left, right)| Atom::Float(calculate(left, right).to_bits())),
            };
            Some(atom.map_or(MISSING, |atom| self.atoms.leaf(atom)))
        })?;
        self.without_missing(result).map(Value::Plain)
    }

    fn calculate_on_leaves(&mut self, arithmetic: Arithmetic, nodes: [Node; 2]) -> Option<Node> {
        let mut has_failed = false;
        let result = self.forest.combine(nodes, |[left, right]| {
            left.label().and(right.label())?;
            let operands = self.atoms.as_int(left).zip(self.atoms.as_int(right));
            let result = operands.and_then(|(left, right)| arithmetic.operation.of(left, right));
            has_failed |= operands.is_some() && result.is_none();
            Some(match arithmetic.true_at {
                None => result.map_or(MISSING, |result| self.atoms.int(result)),
                true_at => truth(result == true_at),
            })
        })?;
        if has_failed { self.without_missing(result) } else { Some(result) }
    }
}
