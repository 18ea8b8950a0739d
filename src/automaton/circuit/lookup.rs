//! A decision diagram as a few arrays, each of which takes several forks in one load.

use rustc_hash::FxHashMap;

use super::{Forest, Node};

/// A stage reads as many wires as keep its array within this length, and so in the cache.
const USUAL_ENTRIES: usize = 16_384;

const MOST_ENTRIES: usize = 1 << 16;

pub struct Lookup {
    stages: Vec<Stage>,
}

/// An index has the last stage's result as its highest digit, and then some wires.
struct Stage {
    /// Wires with what their digits are worth.
    digits: Vec<(usize, u16)>,
    /// What the last stage's result is worth.
    span: u16,
    /// With room for every index, a load needs no bounds check. The unused end is never touched.
    entries: Box<[u16; MOST_ENTRIES]>,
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
            // This also bounds a circuit's memory, at 40 MB.
            forest.spend(MOST_ENTRIES / 4)?;
            let entries = vec![0; MOST_ENTRIES].try_into().ok()?;
            let mut stage = Stage { digits: Vec::new(), span: 1, entries };
            while let Some((wire, width)) = wires
                .next_if(|(_, width)| stage.span == 1 || reached.len() * width <= USUAL_ENTRIES)
            {
                forest
                    .spend(reached.len() * width / 2)
                    .filter(|()| reached.len() * width <= MOST_ENTRIES)?;
                reached = after_reading(forest, &reached, wire, width);
                stage.digits.iter_mut().for_each(|(_, worth)| *worth *= width as u16);
                stage.digits.push((renumbered[&wire], 1));
                stage.span *= width as u16;
            }
            let (is_last, mut places) = (wires.peek().is_none(), FxHashMap::default());
            for (entry, node) in stage.entries.iter_mut().zip(std::mem::take(&mut reached)) {
                let new_place = || {
                    reached.push(node);
                    (reached.len() - 1) as u16
                };
                *entry = if is_last {
                    digit_of(node)
                } else {
                    *places.entry(node).or_insert_with(new_place)
                };
            }
            stages.push(stage);
            if is_last {
                return Some(Self { stages });
            }
        }
    }

    #[inline(always)]
    pub fn run<const N: usize>(&self, wires: &[[u16; N]]) -> [u16; N] {
        let mut results = [0; N];
        for stage in &self.stages {
            let mut indexes = [0; N];
            for x in 0..N {
                indexes[x] = results[x] * stage.span;
            }
            for &(wire, worth) in &stage.digits {
                let digits = &wires[wire];
                for x in 0..N {
                    indexes[x] += digits[x] * worth;
                }
            }
            let entries = &*stage.entries;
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
