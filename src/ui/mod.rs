//! The window. [`App`] is the frame, and each [`Page`] is a screen in it.

mod app;
mod assistant;
mod background;
pub mod board;
mod codes;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod drawer;
pub mod editor;
pub mod files;
pub mod game;
#[cfg(not(target_arch = "wasm32"))]
pub mod graphics;
mod logo;
mod markdown;
mod pages;
mod people;
pub mod prose;
mod route;
pub mod scripts;
mod settings;
mod shell;
mod start;
pub mod text_area;
pub mod theme;
mod top_bar;
mod unsaved_work;
pub mod widgets;

pub use app::App;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::run_window;
pub use files::PickedFile;
pub use route::Route;
pub use shell::{Page, Shell};
pub use start::Start;
pub use top_bar::top_bar;
pub use widgets::sheet;
