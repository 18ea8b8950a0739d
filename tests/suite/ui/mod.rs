//! The window, without a display.

mod editor;
mod frame;
mod window;

pub use window::Window;
