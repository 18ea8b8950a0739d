//! Paints boards. Nothing here runs a game or takes input.

mod canvas;
mod drawings;
mod looks;
mod picture;
mod sprites;

pub use canvas::Canvas;
pub use drawings::Figure;
pub use looks::{Ink, Looks};
pub use picture::Picture;
pub use sprites::Sprites;
