//! The shipped games, played with no window.

mod conquest;
mod hacking;
mod toy;
mod tutorial;
