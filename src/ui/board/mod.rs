//! Paints boards, and pans and zooms them. Nothing here runs a game or edits a board.

mod camera;
mod canvas;
mod drawings;
mod looks;
mod picture;
mod sprites;

pub use camera::Camera;
pub use canvas::Canvas;
pub use drawings::Figure;
pub use looks::{Ink, Looks};
pub use picture::Picture;
pub use sprites::Sprites;
