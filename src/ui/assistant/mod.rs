//! The assistant's pieces that several screens share.

mod entry;
mod forms;

pub use entry::show_entry;
pub use forms::{OwnServer, class_form};
