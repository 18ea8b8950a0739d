//! The ways to step one tile. The rule's answers decide which is used.

mod bits;
mod bytes;
mod diagram;
mod formula;

pub use bits::{BitKernel, BitTile};
pub use bytes::{ByteKernel, ByteTile};
