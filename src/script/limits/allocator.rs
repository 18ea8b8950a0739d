//! The program's allocator: the system's, with a meter for each thread.
//!
//! One operation of Rhai may copy a value of any size, and Rhai's own size limits measure the whole
//! value at every change. The allocator sees each copy for the price of a few additions.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// What a thread has allocated.
#[derive(Clone, Copy)]
pub struct Meter {
    /// Bytes allocated and not yet freed.
    pub held: i64,
    /// Bytes allocated, freed or not. It stands for the time spent on copying.
    pub turnover: u64,
    /// The largest block of a text. Rhai's texts are its only blocks with an alignment of two.
    pub longest_text: usize,
    /// The largest block of a list.
    pub longest_list: usize,
    /// How often a block was asked for from deeper in the stack than any before it. Copying a
    /// nested value does that about twice a level, whatever the size of a stack frame.
    pub descents: u32,
    pub lowest_address: usize,
}

/// What the system's allocator adds to a block, and the time it takes, both in bytes.
const BLOCK_OVERHEAD: usize = 16;
const BLOCK_EFFORT: u64 = 96;

/// A block of Rhai's values is copied one value at a time, which is this much slower.
const LIST_EFFORT: u64 = 3;
const VALUE: Layout = Layout::new::<rhai::Dynamic>();
const VALUE_SIZE: usize = VALUE.size();
const VALUE_ALIGN: usize = VALUE.align();

thread_local! {
    // Constant and without a destructor, so using it never allocates and never fails.
    pub static METER: Cell<Meter> = const { Cell::new(Meter::ZERO) };
}

impl Meter {
    pub const ZERO: Self = Self {
        held: 0,
        turnover: 0,
        longest_text: 0,
        longest_list: 0,
        descents: 0,
        lowest_address: usize::MAX,
    };

    /// Starts counting descents anew.
    #[inline(always)]
    pub fn fresh(mut self) -> Self {
        self.descents = 0;
        self.lowest_address = usize::MAX;
        self
    }
}

/// Where the stack ends now. Stacks grow towards lower addresses.
#[inline(always)]
pub fn stack_address() -> usize {
    let marker = 0u8;
    &raw const marker as usize
}

#[inline(always)]
fn note_allocated(size: usize, align: usize) {
    METER.with(|cell| {
        let mut meter = cell.get();
        meter.held = meter.held.wrapping_add((size + BLOCK_OVERHEAD) as i64);
        let is_list = align == VALUE_ALIGN && size & (VALUE_SIZE - 1) == 0;
        let effort = (size as u64).wrapping_mul(if is_list { LIST_EFFORT } else { 1 });
        meter.turnover = meter.turnover.wrapping_add(effort).wrapping_add(BLOCK_EFFORT);
        if align == 2 && size > meter.longest_text {
            meter.longest_text = size;
        } else if is_list && size > meter.longest_list {
            meter.longest_list = size;
        }
        let address = stack_address();
        if address < meter.lowest_address {
            meter.lowest_address = address;
            meter.descents = meter.descents.wrapping_add(1);
        }
        cell.set(meter);
    });
}

#[inline(always)]
fn note_freed(size: usize) {
    METER.with(|cell| {
        let mut meter = cell.get();
        meter.held = meter.held.wrapping_sub((size + BLOCK_OVERHEAD) as i64);
        cell.set(meter);
    });
}

struct Metered;

#[global_allocator]
static ALLOCATOR: Metered = Metered;

// SAFETY: each method hands its arguments unchanged to `System` and returns its answer, so the
// caller's promises are the ones that `System` needs. The meter touches no block and does not
// allocate. It cannot panic: a size is at most `isize::MAX`, and the sums wrap.
unsafe impl GlobalAlloc for Metered {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note_allocated(layout.size(), layout.align());
        // SAFETY: see above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        note_allocated(layout.size(), layout.align());
        // SAFETY: see above.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        note_freed(layout.size());
        // SAFETY: see above.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note_freed(layout.size());
        note_allocated(size, layout.align());
        // SAFETY: see above.
        unsafe { System.realloc(block, layout, size) }
    }
}
