//! The window, without a display.

mod frame;
mod window;

pub use window::Window;
