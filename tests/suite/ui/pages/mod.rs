//! One module a screen.

mod file_actions;
mod home;
mod life;
mod play;
mod teacher;
mod workbench;
