//! Why a board could not do what it was asked.

use std::fmt;

use super::{RuleError, Space, State};
use crate::tr;

/// Shown with `Display`, each is a whole message in the user's language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BoardError {
    Rule(RuleError),
    /// The rule fills empty space, and the plane has no end of it.
    BirthOnZero,
    /// The board needs more than this many bytes.
    Memory {
        limit: usize,
    },
    /// A cell or a bounded board lies beyond [`Space::REACH`].
    OutOfReach,
    /// A bounded board with a width or height of 0.
    NoCells,
    UnknownState {
        state: State,
        state_count: usize,
    },
    /// The generation's number would not fit a `u64`.
    TooManyGenerations,
}

impl From<RuleError> for BoardError {
    fn from(error: RuleError) -> Self {
        Self::Rule(error)
    }
}

impl fmt::Display for BoardError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Rule(error) => error.to_string(),
            Self::BirthOnZero => tr!(
                "This rule has birth on 0 neighbours, so it would fill the whole unbounded plane at once. Run it on a torus or in a box."
            ),
            Self::Memory { limit } => tr!(
                "The board would need more than its memory limit of {size} MB.",
                size = limit.div_ceil(1 << 20)
            ),
            Self::OutOfReach => {
                tr!("Cells must lie within {reach} cells of (0, 0).", reach = Space::REACH)
            }
            Self::NoCells => tr!("A board must be at least 1 cell wide and 1 cell high."),
            Self::UnknownState { state, state_count } => tr!(
                "The pattern has a cell in state {state}, but the rule's last state is {last}.",
                state = state,
                last = state_count.saturating_sub(1)
            ),
            Self::TooManyGenerations => {
                tr!("Generations can be counted only up to {most}.", most = u64::MAX)
            }
        })
    }
}

impl std::error::Error for BoardError {}
