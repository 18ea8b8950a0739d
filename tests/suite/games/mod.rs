//! The shipped games, played with no window.

mod conquest;
mod toy;
