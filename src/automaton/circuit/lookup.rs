//! A decision diagram as a few arrays, each of which takes several forks in one load.

use rustc_hash::FxHashMap;

use super::{Forest, Node};

/// A stage reads as many wires as keep its array within this length, and so in the cache.
const USUAL_ENTRIES: usize = 16_384;

/// No array is shorter, so an index of 16 bits needs no bounds check. An unused end is never read.
const FEWEST_ENTRIES: usize = 1 << 16;

pub struct Lookup {
    stages: Vec<Stage>,
}

/// An index has the last stage's result as its highest digit, and then some wires.
struct Stage {
    /// Wires with what their digits are worth.
    digits: Vec<(usize, u16)>,
    /// What the last stage's result is worth.
    span: u16,
    entries: Vec<u16>,
}

impl Lookup {
    /// `renumbered` has the circuit's number for each of the forest's wires.
    pub fn of(
        forest: &mut Forest,
        root: Node,
        renumbered: &FxHashMap<usize, usize>,
        digit_of: impl Fn(Node) -> u16,
    ) -> Option<Self> {
        let outline = forest.outline(root);
        let mut wires = outline.wires.iter().copied().peekable();
        let (mut stages, mut reached) = (Vec::new(), vec![root]);
        loop {
            let (mut digits, mut span) = (Vec::<(usize, u16)>::new(), 1);
            while let Some((wire, width)) =
                wires.next_if(|(_, width)| span == 1 || reached.len() * width <= USUAL_ENTRIES)
            {
                forest.spend(reached.len() * width / 2)?;
                reached = after_reading(forest, &reached, wire, width);
                digits.iter_mut().for_each(|(_, worth)| *worth *= width as u16);
                digits.push((renumbered[&wire], 1));
                span *= width as u16;
            }
            // With the work above, this keeps a circuit under 100 MB.
            forest.spend(FEWEST_ENTRIES / 2)?;
            let mut entries = vec![0; reached.len().max(FEWEST_ENTRIES)];
            let (is_last, mut places) = (wires.peek().is_none(), FxHashMap::default());
            for (entry, node) in entries.iter_mut().zip(std::mem::take(&mut reached)) {
                // A diagram has fewer nodes than edges, and those fit 16 bits.
                let new_place = || {
                    reached.push(node);
                    (reached.len() - 1) as u16
                };
                *entry = match is_last {
                    true => digit_of(node),
                    false => *places.entry(node).or_insert_with(new_place),
                };
            }
            stages.push(Stage { digits, span, entries });
            if is_last {
                return Some(Self { stages });
            }
        }
    }

    #[inline(always)]
    pub fn run<const N: usize>(&self, wires: &[[u16; N]]) -> [u16; N] {
        let mut results = [0; N];
        for Stage { digits, span, entries } in &self.stages {
            let mut indexes = [0; N];
            for &(wire, worth) in digits {
                let digits = &wires[wire];
                for x in 0..N {
                    indexes[x] += digits[x] * worth;
                }
            }
            let Ok(entries) = <&[u16; FEWEST_ENTRIES]>::try_from(&entries[..]) else {
                for x in 0..N {
                    let start = usize::from(results[x]) * usize::from(*span);
                    results[x] = entries[start + usize::from(indexes[x])];
                }
                continue;
            };
            for x in 0..N {
                indexes[x] += results[x] * span;
            }
            for x in 0..N {
                results[x] = entries[usize::from(indexes[x])];
            }
        }
        results
    }
}

/// Where each node leads for each value of a wire.
fn after_reading(forest: &Forest, nodes: &[Node], wire: usize, width: usize) -> Vec<Node> {
    let mut reached = Vec::with_capacity(nodes.len() * width);
    for &node in nodes {
        if forest.wire_of(node) == Some(wire) {
            reached.extend_from_slice(forest.children_of(node));
        } else {
            reached.extend(std::iter::repeat_n(node, width));
        }
    }
    reached
}
