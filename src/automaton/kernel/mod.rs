//! The ways to step one tile. The rule's answers decide which is used.

mod bits;
mod bytes;
mod diagram;
mod formula;

pub use bits::{BitKernel, BitTile};
pub use bytes::{ByteKernel, ByteTile};

use super::RuleError;
use super::tiles::{Block, Sides, Tile};

/// Writes the next generation of a block's centre over `target`, and says where that changed it.
pub trait Kernel<T: Tile> {
    /// Asks the rule about neighbourhoods that are new. That can take long, so it reports such
    /// work to `go_on_after`, and gives up if told to. Then, and after an error, `target` is as it was.
    fn step(
        &mut self,
        block: &Block<T>,
        target: &mut T,
        go_on_after: &mut impl FnMut(usize) -> bool,
    ) -> Result<Option<Sides>, RuleError>;

    /// [`step`](Self::step) for other threads, which cannot ask the rule: they give up where they would have to.
    #[cfg(not(target_arch = "wasm32"))]
    fn shared(&self) -> impl FnMut(&Block<T>, &mut T) -> Option<Sides> + Clone + Send;
}
