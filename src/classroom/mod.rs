//! A class: its settings, the people at a machine, hand-ins and marking.

pub(crate) mod hand_in;
pub mod marking;
pub mod people;
mod settings;
pub use hand_in::{Conflict, Content, Difference, HandIn, Imported, SetAside};
pub use settings::{ClassSettings, Route};
