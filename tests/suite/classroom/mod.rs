//! Class settings, hand-ins and marking.

mod exports;
mod hand_in;
mod join;
mod join_properties;
pub mod marking;
mod report;
mod settings;
pub mod worksheet;
