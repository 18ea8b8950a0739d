//! Class settings, hand-ins and marking.

mod exports;
pub mod feedback;
mod hand_in;
mod join;
mod join_properties;
pub mod marking;
mod report;
mod settings;
pub mod worksheet;
