//! One module a screen.

mod feedback;
mod file_actions;
mod home;
mod life;
mod live_class;
mod matches;
mod play;
mod teacher;
mod workbench;
