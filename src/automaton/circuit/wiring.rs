//! Turns a finished diagram, and the wires that it needs, into a circuit.

use rustc_hash::FxHashMap;

use super::{Circuit, Forest, INPUTS, Lookup, Node, Reads, Step};
use crate::automaton::State;
use crate::automaton::answers::UNSETTLED;

/// Where the value on a forest's wire comes from. A diagram gives the place of its result
/// among its leaves.
pub type Wire = Step<Node>;

impl<T> Step<T> {
    /// The wires that it reads, unless it is a look-up.
    fn sources(&mut self) -> &mut [usize] {
        match self {
            Self::Input | Self::Lookup(_) | Self::Constant(_) => &mut [],
            Self::Digit { number: source, .. }
            | Self::Number { digit: source, .. }
            | Self::ToReal(source)
            | Self::WholePart { real: source, .. } => std::slice::from_mut(source),
            Self::Calculate(_, sources) | Self::CalculateReal(_, sources) => sources,
            Self::Pick(sources) => sources,
        }
    }

    fn with_lookup<U>(self, lookup_for: impl FnOnce(T) -> Option<U>) -> Option<Step<U>> {
        Some(match self {
            Self::Lookup(diagram) => Step::Lookup(lookup_for(diagram)?),
            Self::Input => Step::Input,
            Self::Constant(value) => Step::Constant(value),
            Self::Digit { number, least } => Step::Digit { number, least },
            Self::Number { digit, values } => Step::Number { digit, values },
            Self::Calculate(operation, sources) => Step::Calculate(operation, sources),
            Self::Pick(sources) => Step::Pick(sources),
            Self::ToReal(source) => Step::ToReal(source),
            Self::CalculateReal(operation, sources) => Step::CalculateReal(operation, sources),
            Self::WholePart { real, limit } => Step::WholePart { real, limit },
        })
    }
}

impl Forest {
    /// The circuit for a diagram of answers. A leaf without a state is left to the rule.
    pub fn into_circuit(
        mut self,
        answers: Node,
        state_of: impl Fn(Node) -> Option<State>,
        reads: Reads,
    ) -> Option<Circuit> {
        self.renew_work();
        let needed = self.needed_by(answers);
        let renumbered: FxHashMap<_, _> = needed.iter().copied().zip(0..).collect();
        let mut steps = Vec::new();
        for wire in needed {
            let mut step = self.wires[wire].clone().with_lookup(|node| {
                let leaves = &self.outline(node).leaves;
                let place = |leaf| leaves.partition_point(|other| *other < leaf) as u16;
                Lookup::of(&mut self, node, &renumbered, place)
            })?;
            step.sources().iter_mut().for_each(|source| *source = renumbered[source]);
            steps.push(step);
        }
        let state = |leaf| state_of(leaf).unwrap_or(UNSETTLED).into();
        steps.push(Step::Lookup(Lookup::of(&mut self, answers, &renumbered, state)?));
        Some(Circuit { steps, reads })
    }

    /// The inputs, and the wires that a diagram depends on, in order.
    fn needed_by(&mut self, node: Node) -> Vec<usize> {
        let mut is_needed = vec![false; self.wires.len()];
        let mut waiting = self.read_by(node);
        waiting.extend(0..INPUTS);
        while let Some(wire) = waiting.pop() {
            match &mut self.wires[wire] {
                _ if std::mem::replace(&mut is_needed[wire], true) => {}
                &mut Wire::Lookup(node) => waiting.extend(self.read_by(node)),
                other => waiting.extend_from_slice(other.sources()),
            }
        }
        (0..is_needed.len()).filter(|wire| is_needed[*wire]).collect()
    }

    fn read_by(&mut self, node: Node) -> Vec<usize> {
        self.outline(node).wires.iter().map(|(wire, _)| *wire).collect()
    }
}
