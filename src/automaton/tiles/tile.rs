//! A square of 64 by 64 cells, and what a kernel needs to know to step it.

use std::ops::Range;

use crate::automaton::State;

/// A tile's width and height.
pub const SIDE: usize = 64;

/// Cells of a tile that lie beyond the edge of a bounded board are always empty.
pub trait Tile: Clone + Send + Sync + 'static {
    const EMPTY: Self;
    /// About how long a step takes, in tenths of a microsecond.
    const COST: usize;

    fn get(&self, x: usize, y: usize) -> State;

    /// A bit for each cell of a row that is not empty.
    fn occupied(&self, y: usize) -> u64;

    fn population(&self) -> u32;

    /// Each column's highest state within some rows.
    fn highest(&self, rows: Range<usize>) -> [State; SIDE];

    /// Sets one or more cells of a row.
    fn fill(&mut self, columns: Range<usize>, y: usize, state: State);

    fn set_row(&mut self, y: usize, states: [State; SIDE]);

    /// Where it has cells that are not empty.
    fn occupied_sides(&self, shape: Shape) -> Sides {
        let columns = (0..shape.height()).fold(0, |any, y| any | self.occupied(y));
        Sides::of(columns, self.occupied(0), self.occupied(shape.height() - 1), shape.width())
    }
}

/// A tile with the eight around it, clockwise from north.
pub struct Block<'a, T> {
    pub centre: &'a T,
    pub around: [&'a T; 8],
    pub shape: Shape,
}

/// How much of a tile and of the tiles before it is on the board. Only the last column and the
/// last row of tiles can be cut short, but on a torus those come before the first.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    /// Each size is kept as its last index. Read modulo [`SIDE`], it is visibly in range, which
    /// spares the kernels their bounds checks.
    last: [u8; 4],
}

impl Shape {
    pub fn new(width: usize, height: usize, west_width: usize, north_height: usize) -> Self {
        Self { last: [width, height, west_width, north_height].map(|size| (size - 1) as u8) }
    }

    #[inline(always)]
    pub fn width(self) -> usize {
        self.last[0] as usize % SIDE + 1
    }

    #[inline(always)]
    pub fn height(self) -> usize {
        self.last[1] as usize % SIDE + 1
    }

    #[inline(always)]
    pub fn west_width(self) -> usize {
        self.last[2] as usize % SIDE + 1
    }

    #[inline(always)]
    pub fn north_height(self) -> usize {
        self.last[3] as usize % SIDE + 1
    }
}

/// Which tiles some cells of a tile matter to: its own, and those that the cells touch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sides(u16);

impl Sides {
    pub const NONE: Self = Self(0);

    /// From the columns that the cells are in: anywhere, in the top row and in the bottom row.
    #[inline(always)]
    pub fn of(anywhere: u64, top: u64, bottom: u64, width: usize) -> Self {
        let (west, east) = (|row: u64| row & 1, |row: u64| row >> (width - 1) & 1);
        let any = |row: u64| u64::from(row != 0);
        let north = any(top) | east(top) << 1 | west(top) << 7;
        let south = east(bottom) << 3 | any(bottom) << 4 | west(bottom) << 5;
        Self(
            (north | south | east(anywhere) << 2 | west(anywhere) << 6 | any(anywhere) << 8) as u16,
        )
    }

    /// Whether the cells touch the neighbour in a direction, counted clockwise from north.
    #[inline(always)]
    pub fn touch(self, direction: usize) -> bool {
        self.0 >> direction & 1 == 1
    }

    /// The directions of the neighbours that the cells touch.
    #[inline(always)]
    pub fn directions(self) -> impl Iterator<Item = usize> {
        ones(u64::from(self.0 as u8))
    }
}

/// A word with its lowest 1 to 64 bits set.
#[inline(always)]
pub fn low_bits(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}

/// The places of a word's set bits, lowest first.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let place = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(place)
    })
}
