//! The window, without a display.

mod class;
mod editor;
mod membership;
mod pages;
mod people;
mod playground;
mod shell;
mod window;

pub use window::Window;
