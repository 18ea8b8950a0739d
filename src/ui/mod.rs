//! The window. [`App`] is the frame, and each [`Page`] is a screen in it.

mod app;
mod assistant;
mod background;
mod board;
mod class_form;
mod codes;
mod creation;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod drawer;
pub mod editor;
mod feedback;
mod file_actions;
pub mod files;
mod game;
#[cfg(not(target_arch = "wasm32"))]
pub mod graphics;
mod hosting;
mod logo;
mod markdown;
mod matches;
mod membership;
mod pages;
mod people;
mod prose;
mod route;
mod scripts;
mod settings;
mod shell;
mod start;
pub mod text_area;
pub mod theme;
mod top_bar;
mod unsaved_work;
mod widgets;

pub use app::App;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::run_window;
pub use files::PickedFile;
pub use route::Route;
use shell::{Page, Shell};
pub use start::Start;
use top_bar::top_bar;
pub use widgets::name_job;
use widgets::sheet;
