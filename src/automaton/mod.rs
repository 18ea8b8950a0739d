//! Boards, rule tables and stepping. The [`Rule`] trait is all it knows of scripts.
//!
//! Games use a small [`Grid`], stepped by a [`Table`]. The Life mode uses a [`Universe`], which
//! keeps its cells in sleeping `tiles` and steps each with a `kernel` that suits the rule.

mod cache;
mod error;
mod grid;
mod kernel;
mod rule;
mod space;
mod table;
mod tiles;
mod universe;

pub use error::BoardError;
pub use grid::{Edge, Grid};
pub use rule::{Answer, DIRECTIONS, Neighbourhood, Rule, RuleError, State, StateSet};
pub use space::{Place, Rect, Run, Space, Viewport, line};
pub use table::Table;
pub use universe::{Tuning, Universe};
