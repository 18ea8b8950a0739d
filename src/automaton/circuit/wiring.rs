//! Turns a finished diagram, and the wires that it needs, into a circuit.

use rustc_hash::FxHashMap;

use super::{Circuit, Forest, INPUTS, Lookup, Node, Operation, Reads, Step};
use crate::automaton::State;
use crate::automaton::answers::UNSETTLED;

/// Where the value on a forest's wire comes from. It needs only earlier wires.
#[derive(Clone, PartialEq)]
pub enum Wire {
    Input,
    /// The place of the diagram's result among its leaves.
    Diagram(Node),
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
}

impl Forest {
    /// The circuit for a diagram of answers. A leaf without a state is left to the rule.
    pub fn into_circuit(
        mut self,
        answers: Node,
        state_of: impl Fn(Node) -> Option<State>,
        reads: Reads,
    ) -> Option<Circuit> {
        let mut renumbered: FxHashMap<_, _> = (0..INPUTS).map(|wire| (wire, wire)).collect();
        let mut steps = Vec::new();
        for wire in self.needed_by(answers) {
            steps.push(match self.wires[wire].clone() {
                Wire::Input => continue,
                Wire::Diagram(node) => {
                    let leaves = &self.outline(node).leaves;
                    let place = |leaf| leaves.partition_point(|other| *other < leaf) as u16;
                    Step::Lookup(Lookup::of(&mut self, node, &renumbered, place)?)
                }
                Wire::Digit { number, least } => Step::Digit { number: renumbered[&number], least },
                Wire::Number { digit, values } => {
                    Step::Number { digit: renumbered[&digit], values }
                }
                Wire::Constant(value) => Step::Constant(value),
                Wire::Calculate(operation, operands) => {
                    Step::Calculate(operation, operands.map(|wire| renumbered[&wire]))
                }
            });
            renumbered.insert(wire, INPUTS + steps.len() - 1);
        }
        let state = |leaf| state_of(leaf).unwrap_or(UNSETTLED).into();
        steps.push(Step::Lookup(Lookup::of(&mut self, answers, &renumbered, state)?));
        Some(Circuit { steps, reads })
    }

    /// The wires that a diagram depends on, in order.
    fn needed_by(&mut self, node: Node) -> Vec<usize> {
        let mut is_needed = vec![false; self.wires.len()];
        let mut waiting = self.read_by(node);
        while let Some(wire) = waiting.pop() {
            if std::mem::replace(&mut is_needed[wire], true) {
                continue;
            }
            match self.wires[wire] {
                Wire::Input | Wire::Constant(_) => {}
                Wire::Diagram(node) => waiting.extend(self.read_by(node)),
                Wire::Digit { number: source, .. } | Wire::Number { digit: source, .. } => {
                    waiting.push(source);
                }
                Wire::Calculate(_, operands) => waiting.extend(operands),
            }
        }
        (0..is_needed.len()).filter(|wire| is_needed[*wire]).collect()
    }

    fn read_by(&mut self, node: Node) -> Vec<usize> {
        self.outline(node).wires.iter().map(|(wire, _)| *wire).collect()
    }
}
