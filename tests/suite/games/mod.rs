//! The shipped games, played with no window.

mod conquest;
mod defense;
mod hacking;
mod toy;
mod translations;
pub mod tutorial;
