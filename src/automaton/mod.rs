//! Grids, rule tables and stepping. The [`Rule`] trait is all it knows of scripts.

mod grid;
mod rule;
mod table;

pub use grid::{Edge, Grid};
pub use rule::{Answer, DIRECTIONS, Neighbourhood, Rule, RuleError, State};
pub use table::Table;
