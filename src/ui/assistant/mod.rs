//! The assistant's pieces that several screens share.

mod entry;
mod forms;
#[cfg(not(target_arch = "wasm32"))]
mod sharing;

pub use entry::show_entry;
pub use forms::{OwnServer, class_form};
#[cfg(not(target_arch = "wasm32"))]
pub use sharing::Sharing;
