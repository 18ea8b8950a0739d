//! What scripts can know of their mode besides each other.

use std::collections::BTreeMap;

use crate::automaton::Edge;
use crate::game::{BoardSize, Data};

/// The board, the levels and the bots of a mode.
#[derive(Clone, Debug)]
pub struct Stage {
    pub size: BoardSize,
    /// Letters by state name. The other states get one of their own.
    pub letters: BTreeMap<String, char>,
    pub levels: Vec<Data>,
    pub bots: Vec<String>,
    /// How many play a match of it, or 0.
    pub seats: usize,
}

impl Default for Stage {
    fn default() -> Self {
        let size = BoardSize { width: 40, height: 30, edge: Edge::Box };
        Self { size, letters: BTreeMap::new(), levels: Vec::new(), bots: Vec::new(), seats: 0 }
    }
}

/// `.` for the empty state, `O` if there is only one other, and else what the mode chose, the
/// name's first letter, or any letter that is still free.
pub fn letters_of(states: &[String], chosen: &BTreeMap<String, char>) -> Vec<char> {
    let mut letters: Vec<char> = Vec::new();
    for (number, name) in states.iter().enumerate() {
        let usual = match (number, states.len()) {
            (0, _) => Some('.'),
            (_, 2) => Some('O'),
            _ => name.chars().next().map(|first| first.to_ascii_uppercase()),
        };
        let is_free = |letter: &char| {
            !letters.contains(letter) && !chosen.values().any(|taken| taken == letter)
        };
        let free =
            usual.into_iter().chain('A'..='Z').chain('a'..='z').chain('\u{100}'..).find(is_free);
        letters.push(chosen.get(name).copied().or(free).unwrap_or('?'));
    }
    letters
}
