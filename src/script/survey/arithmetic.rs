//! Calculations: on the leaves of diagrams while those are few, and else for each cell.

use rustc_hash::FxHashSet;

use super::Survey;
use super::atoms::{Atom, MISSING, truth};
use super::formulas::{Formula, Gives};
use super::values::Value;
use crate::automaton::{Node, Number, Real};

/// With more different results than this, the circuit calculates them.
const MOST_RESULTS: usize = 4_000;

/// What `to_int` gives further from 0 than this is left to Rhai, if the circuit calculates it.
const LARGEST_WHOLE_PART: i64 = 1_000;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Whole,
    Real,
    /// Whole for some neighbourhoods only.
    Either,
}

impl Survey {
    /// An operator or a function on numbers. The outer `None` means that this is not the way.
    pub(super) fn calculate(&mut self, name: &str, operands: &[Value]) -> Option<Option<Value>> {
        let formula = Formula::named(name, operands.len())?;
        let operands = [operands.first()?, operands.last()?];
        let kinds = [self.kind(operands[0])?, self.kind(operands[1])?];
        let is_real = kinds != [Kind::Whole; 2];
        (if is_real { formula.on_reals.is_some() } else { formula.on_wholes.is_some() })
            .then_some(())?;
        (!is_real || formula.mixes || kinds == [Kind::Real; 2]).then_some(())?;

        let on_leaves = |survey: &mut Self, most_results| {
            let nodes = [survey.plain(operands[0])?, survey.plain(operands[1])?];
            survey.calculate_on_leaves(formula, nodes, most_results)
        };
        let are_plain = operands.iter().all(|operand| matches!(operand, Value::Plain(_)));
        let result = are_plain.then(|| on_leaves(self, MOST_RESULTS)).flatten();
        let result = result.or_else(|| match is_real {
            true => self.calculate_reals(formula, operands).filter(|_| kinds.contains(&Kind::Real)),
            false => self.calculate_wholes(formula, operands),
        });
        let result = result.or_else(|| on_leaves(self, usize::MAX));
        Some(result.and_then(|(value, is_sound)| self.require(is_sound).map(|()| value)))
    }

    fn kind(&mut self, value: &Value) -> Option<Kind> {
        match value {
            Value::Wide(_) => Some(Kind::Whole),
            Value::Real(_) => Some(Kind::Real),
            _ if self.is_always(value, |atom| matches!(atom, Atom::Int(_))) => Some(Kind::Whole),
            _ if self.is_always(value, |atom| matches!(atom, Atom::Float(_))) => Some(Kind::Real),
            _ => self.is_always(value, |atom| atom.as_real().is_some()).then_some(Kind::Either),
        }
    }

    /// Like the two after it, it gives the result and where that is sound.
    fn calculate_on_leaves(
        &mut self,
        formula: Formula,
        nodes: [Node; 2],
        most_results: usize,
    ) -> Option<(Value, Node)> {
        let (mut results, mut has_failed) = (FxHashSet::default(), false);
        let result = self.forest.combine(nodes, |[left, right]| {
            if results.len() > most_results {
                return Some(MISSING);
            }
            let result = formula.of(self.atoms.get(left)?, self.atoms.get(right)?);
            has_failed |= result.is_none() && left != MISSING && right != MISSING;
            let result = result.map_or(MISSING, |atom| self.atoms.leaf(atom));
            results.insert(result);
            Some(result)
        });
        let result = result.filter(|_| results.len() <= most_results)?;
        let is_sound = if has_failed { self.is_there(result)? } else { truth(true) };
        Some((Value::Plain(result), is_sound))
    }

    fn calculate_wholes(
        &mut self,
        formula: Formula,
        operands: [&Value; 2],
    ) -> Option<(Value, Node)> {
        let numbers = [self.wide(operands[0])?, self.wide(operands[1])?];
        let result = self.forest.calculate(formula.on_wholes?, numbers)?;
        let value = match formula.gives {
            Gives::Truth => Value::Plain(self.forest.diagram(result, |n| truth(n == 1))?),
            _ => Value::Wide(result),
        };
        Some((value, truth(true)))
    }

    fn calculate_reals(
        &mut self,
        formula: Formula,
        operands: [&Value; 2],
    ) -> Option<(Value, Node)> {
        let reals = [self.real(operands[0])?, self.real(operands[1])?];
        let result = self.forest.calculate_real(formula.on_reals?, reals)?;
        let limit = match formula.gives {
            Gives::Number => return Some((Value::Real(result), truth(true))),
            Gives::Truth => 2,
            Gives::WholePart => LARGEST_WHOLE_PART + 1,
        };
        let whole = self.forest.whole_part(result, limit)?;
        let node = self.forest.diagram(whole, |n| match formula.gives {
            Gives::Truth => truth(n == 1),
            _ if n.abs() == limit => MISSING,
            _ => self.atoms.int(n),
        })?;
        Some((Value::Plain(node), self.is_there(node)?))
    }

    /// A value that is a whole number for all neighbourhoods, ready for the circuit.
    pub(super) fn wide(&mut self, value: &Value) -> Option<Number> {
        match value {
            Value::Wide(number) => Some(*number),
            Value::Plain(node) => {
                let any = self.leaves(*node).find_map(|leaf| self.atoms.as_int(leaf))?;
                let number =
                    |leaf| if leaf == MISSING { Some(any) } else { self.atoms.as_int(leaf) };
                self.forest.number(*node, number)
            }
            _ => None,
        }
    }

    /// The same for any number, as a floating-point one.
    pub(super) fn real(&mut self, value: &Value) -> Option<Real> {
        match value {
            Value::Real(real) => Some(*real),
            Value::Wide(number) => self.forest.real_of(*number),
            Value::Plain(node) => self.forest.real(*node, |leaf| match self.atoms.get(leaf)? {
                Atom::Missing => Some(0.0),
                atom => atom.as_real(),
            }),
            _ => None,
        }
    }

    /// [`choose`](Self::choose) for numbers of which the circuit calculates at least one.
    pub(super) fn choose_number(
        &mut self,
        condition: Node,
        yes: &Value,
        no: &Value,
    ) -> Option<Value> {
        let kinds = [self.kind(yes)?, self.kind(no)?];
        let condition = self.forest.number(condition, |leaf| Some((leaf == truth(true)).into()))?;
        match kinds {
            [Kind::Whole, Kind::Whole] => {
                let (yes, no) = (self.wide(yes)?, self.wide(no)?);
                self.forest.pick(condition, yes, no).map(Value::Wide)
            }
            [Kind::Real, Kind::Real] => {
                let (yes, no) = (self.real(yes)?, self.real(no)?);
                self.forest.pick_real(condition, yes, no).map(Value::Real)
            }
            _ => None,
        }
    }
}
