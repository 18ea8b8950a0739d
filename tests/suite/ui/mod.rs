//! The window, without a display.

mod class;
mod editor;
mod frame;
mod game_input;
mod game_insight;
mod game_saves;
mod home;
mod people;
mod playground;
mod sandbox;
mod scripts;
mod teacher;
mod window;
mod workbench;

pub use window::Window;
