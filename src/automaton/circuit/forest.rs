//! Decision diagrams in the making. Each is a function of the neighbourhood.
//!
//! Why it works: a fork reads one wire and has a child for each of its values. Wires are read in
//! order and equal forks exist only once, so two diagrams can be combined in one pass over their
//! pairs of forks, however many neighbourhoods lead through them.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::INPUTS;
use super::wiring::Wire;

/// All work is counted in edges that are followed. This many take about a third of a second.
const MOST_WORK: usize = 15_000_000;

/// A diagram is split before it has this many edges. Any function of the counts of six states
/// fits, with its 3,003 forks. Larger ones would take too long to combine.
const MOST_EDGES: usize = 48_000;

/// The most values that a wire with a digit can have.
pub(super) const MOST_DIGITS: usize = 4_096;
const MOST_WIRES: usize = 500;

/// A fork or a leaf. What a leaf's label means is up to the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(u32);

impl Node {
    pub const fn leaf(label: usize) -> Self {
        Self((label as u32) << 1 | 1)
    }

    #[inline(always)]
    pub fn label(self) -> Option<usize> {
        (self.0 & 1 == 1).then_some(self.0 as usize >> 1)
    }
}

/// Methods give `None` if the result would be too large or if the work is used up.
pub struct Forest {
    forks: Vec<Fork>,
    children: Vec<Node>,
    /// Forks by the hash of their wire and children.
    known: FxHashMap<u64, Node>,
    outlines: FxHashMap<Node, Rc<Outline>>,
    /// For a diagram that was given a wire, the fork that reads that wire.
    cuts: FxHashMap<Node, Node>,
    pub(super) wires: Vec<Wire>,
    work_left: usize,
}

#[derive(Clone, Copy)]
struct Fork {
    wire: usize,
    first_child: usize,
    width: usize,
}

/// What a diagram consists of.
#[derive(Default)]
pub struct Outline {
    /// Sorted.
    pub leaves: Vec<Node>,
    /// The wires that it reads, in order, each with its number of values.
    pub(super) wires: Vec<(usize, usize)>,
    edges: usize,
}

/// One try at combining some diagrams.
struct Pass<const N: usize, F> {
    settle: F,
    done: FxHashMap<[Node; N], Node>,
    children: Vec<Node>,
    edges_left: usize,
}

impl Default for Forest {
    fn default() -> Self {
        Self {
            forks: Vec::new(),
            children: Vec::new(),
            known: FxHashMap::default(),
            outlines: FxHashMap::default(),
            cuts: FxHashMap::default(),
            wires: vec![Wire::Input; INPUTS],
            work_left: MOST_WORK,
        }
    }
}

impl Forest {
    /// Counts work that takes as long as following so many edges.
    pub fn spend(&mut self, edges: usize) -> Option<()> {
        self.work_left = self.work_left.saturating_sub(edges);
        (self.work_left > 0).then_some(())
    }

    /// Making the circuit's arrays gets as much again.
    pub(super) fn renew_work(&mut self) {
        self.work_left = MOST_WORK;
    }

    /// The diagram that has one leaf for each state of the cell.
    pub fn cell(&mut self, leaves: &[Node]) -> Node {
        self.fork(0, leaves)
    }

    /// The same for the neighbour in a direction, counted clockwise from north.
    pub fn neighbour(&mut self, direction: usize, leaves: &[Node]) -> Node {
        self.fork(1 + direction, leaves)
    }

    /// The diagram with other leaves.
    pub fn map(&mut self, node: Node, mut leaf_for: impl FnMut(Node) -> Node) -> Option<Node> {
        self.combine([node], |[node]| node.label().map(|_| leaf_for(node)))
    }

    /// A function of some diagrams. `settle` gives its result for parts of them if it can tell,
    /// and it must for leaves.
    pub fn combine<const N: usize>(
        &mut self,
        mut operands: [Node; N],
        mut settle: impl FnMut([Node; N]) -> Option<Node>,
    ) -> Option<Node> {
        self.spend(1)?;
        if let Some(result) = settle(operands) {
            return Some(result);
        }
        // Beside a new wire, a large diagram would be repeated for each of the wire's values.
        if N > 1 && !self.cuts.is_empty() && operands.iter().any(|node| self.reads_new_wire(*node))
        {
            operands = operands.map(|node| self.cuts.get(&node).copied().unwrap_or(node));
        }
        let (done, children) = Default::default();
        let mut pass = Pass { settle, done, children, edges_left: 0 };
        loop {
            pass.edges_left = MOST_EDGES;
            let result = self.descend(operands, &mut pass);
            self.spend(MOST_EDGES - pass.edges_left)?;
            if result.is_some() {
                return result;
            }
            let before = operands;
            for operand in &mut operands {
                let outline = self.outline(*operand);
                if outline.edges > outline.leaves.len() {
                    *operand = self.cut(*operand)?;
                }
            }
            (operands != before).then_some(())?;
        }
    }

    fn reads_new_wire(&mut self, node: Node) -> bool {
        self.outline(node).wires.last().is_some_and(|(wire, _)| *wire >= INPUTS)
    }

    fn descend<const N: usize>(
        &mut self,
        operands: [Node; N],
        pass: &mut Pass<N, impl FnMut([Node; N]) -> Option<Node>>,
    ) -> Option<Node> {
        if let Some(result) = (pass.settle)(operands).or_else(|| pass.done.get(&operands).copied())
        {
            return Some(result);
        }
        let forks = operands.map(|node| self.fork_at(node));
        let Fork { wire, width, .. } = *forks.iter().flatten().min_by_key(|fork| fork.wire)?;
        pass.edges_left = pass.edges_left.checked_sub(width)?;
        let first = pass.children.len();
        for value in 0..width {
            let mut parts = operands;
            for i in 0..N {
                if let Some(fork) = forks[i].filter(|fork| fork.wire == wire) {
                    parts[i] = self.children[fork.first_child + value];
                }
            }
            let child = self.descend(parts, pass)?;
            pass.children.push(child);
        }
        let result = self.fork(wire, &pass.children[first..]);
        pass.children.truncate(first);
        pass.done.insert(operands, result);
        Some(result)
    }

    pub fn outline(&mut self, root: Node) -> Rc<Outline> {
        if let Some(outline) = self.outlines.get(&root) {
            return outline.clone();
        }
        let (mut outline, mut waiting) = (Outline::default(), vec![root]);
        let mut seen = FxHashSet::default();
        while let Some(node) = waiting.pop() {
            let Some(Fork { wire, width, .. }) = self.fork_at(node) else {
                outline.leaves.push(node);
                continue;
            };
            waiting.extend(self.children_of(node).iter().filter(|child| seen.insert(**child)));
            if let Err(place) = outline.wires.binary_search(&(wire, width)) {
                outline.wires.insert(place, (wire, width));
            }
            outline.edges += width;
        }
        outline.leaves.sort_unstable();
        self.spend(outline.edges / 2);
        self.outlines.entry(root).or_insert(Rc::new(outline)).clone()
    }

    /// The same function as one fork, which reads a new wire and has each leaf once.
    pub(super) fn cut(&mut self, node: Node) -> Option<Node> {
        if let Some(cut) = self.cuts.get(&node) {
            return Some(*cut);
        }
        let outline = self.outline(node);
        if outline.leaves.len() > MOST_DIGITS {
            return None;
        }
        let wire = self.add_wire(Wire::Lookup(node))?;
        let cut = self.fork(wire, &outline.leaves);
        self.cuts.insert(node, cut);
        Some(cut)
    }

    pub(super) fn add_wire(&mut self, wire: Wire) -> Option<usize> {
        let known = self.wires.iter().position(|known| *known == wire);
        known.or_else(|| {
            (self.wires.len() < MOST_WIRES).then(|| self.wires.push(wire))?;
            Some(self.wires.len() - 1)
        })
    }

    pub(super) fn fork(&mut self, wire: usize, children: &[Node]) -> Node {
        if children.iter().all(|child| *child == children[0]) {
            return children[0];
        }
        let hash = FxBuildHasher.hash_one((wire, children));
        if let Some(&known) = self.known.get(&hash)
            && self.wire_of(known) == Some(wire)
            && self.children_of(known) == children
        {
            return known;
        }
        let node = Node((self.forks.len() as u32) << 1);
        self.forks.push(Fork { wire, first_child: self.children.len(), width: children.len() });
        self.children.extend_from_slice(children);
        self.known.insert(hash, node);
        node
    }

    pub(super) fn wire_of(&self, node: Node) -> Option<usize> {
        self.fork_at(node).map(|fork| fork.wire)
    }

    pub(super) fn children_of(&self, node: Node) -> &[Node] {
        self.fork_at(node).map_or(&[], |fork| &self.children[fork.first_child..][..fork.width])
    }

    pub(super) fn is_shallow(&self, node: Node) -> bool {
        self.children_of(node).iter().all(|child| child.label().is_some())
    }

    #[inline(always)]
    fn fork_at(&self, node: Node) -> Option<Fork> {
        (node.0 & 1 == 0).then(|| self.forks[node.0 as usize >> 1])
    }
}
