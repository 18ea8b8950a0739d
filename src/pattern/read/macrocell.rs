//! Macrocell: a tree of squares in which equal squares are written once.
//!
//! Sixty lines can describe more cells than any memory holds, so every node carries its totals,
//! and the root's are checked before a single cell is made.

use super::text::{self, Line, lines};
use super::{Draft, cut_off, unexpected};
use crate::automaton::{Run, State};
use crate::pattern::cells::{Builder, too_far, too_many_cells};
use crate::pattern::{MAX_CELLS, MAX_DISTANCE, PatternError};
use crate::tr;

const MAX_NODES: usize = 1_000_000;
const MAX_LEVEL: u32 = MAX_DISTANCE.ilog2() + 1;
const PICTURE_LEVEL: u32 = 3;
/// A board spends memory on each square of 2^6 by 2^6 cells that is not empty.
const PATCH_LEVEL: u32 = 6;
const MAX_PATCHES: u32 = 1_000_000;

/// A square of 2^level by 2^level cells.
#[derive(Clone, Copy)]
struct Node {
    level: u32,
    content: Content,
    population: u32,
    patches: u32,
    is_used: bool,
}

#[derive(Clone, Copy)]
enum Content {
    /// Eight rows, the lowest bit on the left.
    Picture([u8; 8]),
    States([[State; 2]; 2]),
    /// Node numbers, the upper pair first.
    Quarters([[u32; 2]; 2]),
}

pub fn read(text: &[u8], draft: &mut Draft) -> Result<(), PatternError> {
    let mut nodes = Vec::new();
    let mut last_line = 1;
    for line in lines(text).filter(|line| !line.text.is_empty()) {
        last_line = line.number;
        read_line(line, &mut nodes, draft).map_err(|error| error.at(line.number))?;
    }
    draft.pattern.position = Some((0, 0));
    let Some((root, others)) = nodes.split_last() else { return Ok(()) };
    if others.iter().any(|node| !node.is_used) {
        // Golly writes no node that it does not use, except for the frames of a timeline.
        let names = |word: &str| lines(text).any(|line| line.after(word).is_some());
        if names("[M2] (golly") && !names("#FRAME") {
            return Err(cut_off().at(last_line));
        }
        let warning =
            tr!("The last node does not use all the others, so the file may be cut short.");
        draft.pattern.warnings.push(warning);
    }
    check_size(root).map_err(|error| error.at(last_line))?;
    unfold(&nodes, root.level, &mut draft.cells)
}

fn read_line(line: Line, nodes: &mut Vec<Node>, draft: &mut Draft) -> Result<(), PatternError> {
    match line.text {
        [b'[', ..] if nodes.is_empty() => {}
        [b'#', b'R' | b'r', rule @ ..] => draft.rule(rule, line),
        [b'#', b'G' | b'g', generation @ ..] => {
            draft.pattern.generation = text::generation(generation)?
        }
        [b'#', b'N', name @ ..] => draft.name(name),
        [b'#', b'C' | b'D', comment @ ..] | [b'#', comment @ ..] => draft.comment(comment),
        _ if nodes.len() == MAX_NODES => {
            let cause = tr!("The file is over the size limit of {limit} nodes.", limit = MAX_NODES);
            return Err(cause.into());
        }
        [b'0'..=b'9', ..] => {
            let node = read_numbers(line, nodes)?;
            nodes.push(node);
        }
        picture => nodes.push(read_picture(picture)?),
    }
    Ok(())
}

fn leaf(level: u32, content: Content, population: u32) -> Node {
    Node { level, content, population, patches: population.min(1), is_used: false }
}

fn read_picture(picture: &[u8]) -> Result<Node, PatternError> {
    let mut rows = [0_u8; 8];
    let (mut x, mut y) = (0_usize, 0);
    for (index, byte) in picture.iter().enumerate() {
        match byte {
            b'.' => x += 1,
            b'$' => (x, y) = (0, y + 1),
            b'*' if x < 8 && y < 8 => {
                rows[y] |= 1 << x;
                x += 1;
            }
            b'*' => return Err(tr!("A macrocell leaf holds at most 8 by 8 cells.").into()),
            _ => return Err(unexpected(&picture[index..], "macrocell")),
        }
    }
    Ok(leaf(PICTURE_LEVEL, Content::Picture(rows), u64::from_le_bytes(rows).count_ones()))
}

fn read_numbers(line: Line, nodes: &mut [Node]) -> Result<Node, PatternError> {
    let numbers: Option<Vec<u32>> = text::words(line.text).take(6).map(text::number).collect();
    let Some(&[level @ 1..=u32::MAX, nw, ne, sw, se]) = numbers.as_deref() else {
        let cause = tr!(
            "“{text}” is not a macrocell node, which is a level and four numbers. The file may be cut off.",
            text = line.excerpt()
        );
        return Err(cause.into());
    };
    let quarters = [[nw, ne], [sw, se]];
    match level {
        1 => states_node(quarters),
        ..=MAX_LEVEL => inner_node(level, quarters, nodes),
        _ => Err(too_far()),
    }
}

fn states_node(states: [[u32; 2]; 2]) -> Result<Node, PatternError> {
    let all = states.as_flattened();
    if let Some(state) = all.iter().find(|state| **state > State::MAX.into()) {
        return Err(tr!("There is no state {state}: the last is 255.", state).into());
    }
    let population = all.iter().map(|state| u32::from(*state != 0)).sum();
    Ok(leaf(1, Content::States(states.map(|row| row.map(|state| state as State))), population))
}

fn inner_node(
    level: u32,
    quarters: [[u32; 2]; 2],
    nodes: &mut [Node],
) -> Result<Node, PatternError> {
    let mut node = leaf(level, Content::Quarters(quarters), 0);
    for &number in quarters.as_flattened().iter().filter(|number| **number != 0) {
        let Some(part) = nodes.get_mut(number as usize - 1) else {
            let cause =
                tr!("A line refers to node {number}, which is not defined before it.", number);
            return Err(cause.into());
        };
        if part.level + 1 != level {
            let cause = tr!("Node {number} has the wrong size for a quarter of this node.", number);
            return Err(cause.into());
        }
        part.is_used = true;
        node.population = node.population.saturating_add(part.population);
        node.patches = node.patches.saturating_add(part.patches);
    }
    if level <= PATCH_LEVEL {
        node.patches = node.patches.min(1);
    }
    Ok(node)
}

fn check_size(root: &Node) -> Result<(), PatternError> {
    if u64::from(root.population) > MAX_CELLS {
        return Err(too_many_cells(MAX_CELLS));
    }
    if root.patches > MAX_PATCHES {
        let cause = tr!(
            "The pattern is over the size limit: it is spread over more than {limit} squares of 64 by 64 cells.",
            limit = MAX_PATCHES
        );
        return Err(cause.into());
    }
    Ok(())
}

/// Nodes of one level that lie side by side, each with its left edge.
struct Band {
    top: i64,
    level: u32,
    nodes: Vec<(i64, u32)>,
}

/// Halves bands until they are rows, the upper half first, so that the cells come out sorted.
fn unfold(nodes: &[Node], level: u32, cells: &mut Builder) -> Result<(), PatternError> {
    // Golly puts the corner of the root's south-east quarter at (0, 1).
    let half = 1_i64 << (level - 1);
    let mut bands = vec![Band { top: 1 - half, level, nodes: vec![(-half, nodes.len() as u32)] }];
    while let Some(band) = bands.pop() {
        if band.level <= PICTURE_LEVEL {
            push_rows(&band, nodes, cells)?;
            continue;
        }
        let half = 1 << (band.level - 1);
        for row in [1, 0] {
            let mut parts = Vec::new();
            for &(left, number) in &band.nodes {
                if let Content::Quarters(quarters) = nodes[number as usize - 1].content {
                    let is_filled = |(_, part): &(i64, u32)| {
                        *part != 0 && nodes[*part as usize - 1].population > 0
                    };
                    let pair = [left, left + half].into_iter().zip(quarters[row]);
                    parts.extend(pair.filter(is_filled));
                }
            }
            if !parts.is_empty() {
                let top = band.top + half * row as i64;
                bands.push(Band { top, level: band.level - 1, nodes: parts });
            }
        }
    }
    Ok(())
}

fn push_rows(band: &Band, nodes: &[Node], cells: &mut Builder) -> Result<(), PatternError> {
    let side = 1 << band.level;
    for y in 0..side {
        for &(left, number) in &band.nodes {
            for x in 0..side {
                let state = state_in(nodes, number, x, y);
                if state != 0 {
                    cells.push(Run::cell(left + x as i64, band.top + y as i64, state))?;
                }
            }
        }
    }
    Ok(())
}

fn state_in(nodes: &[Node], number: u32, x: usize, y: usize) -> State {
    let Some(node) = number.checked_sub(1).map(|index| &nodes[index as usize]) else { return 0 };
    let half = 1 << (node.level - 1);
    match &node.content {
        Content::Picture(rows) => rows[y] >> x & 1,
        Content::States(states) => states[y][x],
        Content::Quarters(quarters) => {
            state_in(nodes, quarters[y / half][x / half], x % half, y % half)
        }
    }
}
