//! Shares the tiles of a large step among threads.
//!
//! A step reads only the present generation and writes only the other, so tiles can be stepped in
//! any order. The threads cannot ask the rule; they leave such tiles to the calling thread.

use std::ops::Range;

use rayon::prelude::*;

use super::{Kernel, Sides, SlotSet, Tile, Tiles};
use crate::automaton::BoardError;

/// Less work than this, in units of [`Tile::COST`], is done before other threads have woken.
const LEAST_WORK: usize = 2048;

/// Each thread gets about this much work before the caller is asked whether to go on.
const WORK_A_THREAD: usize = 8192;

impl<T: Tile> Tiles<T> {
    /// Steps the waiting tiles if there are enough. Returns false if it was told to stop.
    pub(super) fn step_on_threads(
        &mut self,
        kernel: &mut impl Kernel<T>,
        go_on_after: &mut impl FnMut(usize) -> bool,
    ) -> Result<bool, BoardError> {
        let threads = rayon::current_num_threads;
        if self.waiting.len() * T::COST < LEAST_WORK || threads() == 1 {
            return Ok(true);
        }
        let (mut first, mut work) = (0, 0);
        for last in 0..self.waiting.groups() {
            work += self.waiting.count_in_group(last) * T::COST;
            let is_batch = (work >= WORK_A_THREAD * threads() && last + 1 - first >= threads())
                || (last + 1 == self.waiting.groups() && work >= LEAST_WORK);
            if !is_batch {
                continue;
            }
            for (slot, changed) in self.step_groups(first..last + 1, kernel).into_iter().flatten() {
                self.note_stepped(slot, changed);
            }
            for group in first..=last {
                if !self.step_group(group, kernel, go_on_after)? {
                    return Ok(false);
                }
            }
            if !go_on_after(work) {
                return Ok(false);
            }
            (first, work) = (last + 1, 0);
        }
        Ok(true)
    }

    /// For each group, the tiles that could be stepped and where they changed.
    fn step_groups(
        &mut self,
        groups: Range<usize>,
        kernel: &impl Kernel<T>,
    ) -> Vec<Vec<(usize, Sides)>> {
        let (links, present, waiting) = (&self.links, &self.present.tiles, &self.waiting);
        let targets = &mut self.other.tiles[groups.start * SlotSet::GROUP..];
        let work = targets.par_chunks_mut(SlotSet::GROUP).zip(groups);
        work.map_with(kernel.shared(), |step, (targets, group)| {
            let mut stepped = Vec::with_capacity(waiting.count_in_group(group));
            stepped.extend(waiting.in_group(group).map_while(|slot| {
                let target = &mut targets[slot % SlotSet::GROUP];
                Some((slot, step(&links[slot].block(slot, present), target)?))
            }));
            stepped
        })
        .collect()
    }
}
