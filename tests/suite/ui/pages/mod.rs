//! One module a screen.

mod home;
mod life;
mod play;
mod teacher;
mod workbench;
