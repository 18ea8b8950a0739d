//! Where a board's cells can be: on the plane, or in a box or torus.

use super::{Edge, State};

/// The extent of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Space {
    #[default]
    Plane,
    Bounded {
        area: Rect,
        edge: Edge,
    },
}

impl Space {
    /// How far from (0, 0) a cell can be placed. This leaves a pattern more room to grow than it
    /// can ever use, and the distance between two cells always fits an `i64`.
    pub const REACH: i64 = 1_000_000_000_000_000_000;

    /// A box or torus with (0, 0) as its top-left cell.
    pub fn bounded(width: u64, height: u64, edge: Edge) -> Self {
        Self::Bounded { area: Rect { left: 0, top: 0, width, height }, edge }
    }

    /// The cells of a box or torus.
    pub fn area(self) -> Option<Rect> {
        match self {
            Self::Plane => None,
            Self::Bounded { area, .. } => Some(area),
        }
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    pub left: i64,
    pub top: i64,
    pub width: u64,
    pub height: u64,
}

impl Rect {
    /// More than any pattern can cover.
    pub const EVERYTHING: Self =
        Self { left: -(1 << 61), top: -(1 << 61), width: 1 << 62, height: 1 << 62 };

    /// The smallest rectangle that holds both cells.
    #[inline]
    pub fn spanning((x0, y0): (i64, i64), (x1, y1): (i64, i64)) -> Self {
        Self {
            left: x0.min(x1),
            top: y0.min(y1),
            width: x0.abs_diff(x1).saturating_add(1),
            height: y0.abs_diff(y1).saturating_add(1),
        }
    }

    /// The first column to the right of the rectangle.
    #[inline]
    pub fn right(self) -> i64 {
        self.left.saturating_add_unsigned(self.width)
    }

    /// The first row below the rectangle.
    #[inline]
    pub fn bottom(self) -> i64 {
        self.top.saturating_add_unsigned(self.height)
    }

    #[inline]
    pub fn contains(self, x: i64, y: i64) -> bool {
        (self.left..self.right()).contains(&x) && (self.top..self.bottom()).contains(&y)
    }

    /// The cells that are in both, if there are any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        (left < right && top < bottom).then(|| Self::spanning((left, top), (right - 1, bottom - 1)))
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self { left, top, width: right.abs_diff(left), height: bottom.abs_diff(top) }
    }
}

/// Cells in one state, from (x, y) to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    pub x: i64,
    pub y: i64,
    pub length: u64,
    pub state: State,
}

/// The part of a board to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// The top-left pixel. Its first cell is (`left << shrink`, `top << shrink`).
    pub left: i64,
    pub top: i64,
    /// The size in pixels.
    pub width: usize,
    pub height: usize,
    /// A pixel stands for a square of `1 << shrink` cells a side. To zoom in, draw with 0 and
    /// enlarge the picture.
    pub shrink: u32,
}
