//! A class: its settings, the people at a machine, hand-ins and marking.

pub mod class_list;
mod creation;
pub mod feedback;
pub(crate) mod hand_in;
pub mod lessons;
pub mod marking;
mod membership;
pub mod people;
mod policy;
mod settings;
mod table;

pub use creation::Creation;
pub use hand_in::{Conflict, Content, Difference, HandIn, Imported, SetAside};
pub use membership::{Claim, Membership, what_the_teacher_sees};
pub use policy::ScriptAccess;
pub use settings::{ClassSettings, RouteSetting};
