//! A set of tiles, by their slots.

use super::ones;

/// A bit for each slot. Going through it visits the tiles in the order they have in memory.
#[derive(Clone, Default)]
pub struct SlotSet {
    words: Vec<u64>,
}

impl SlotSet {
    /// The slots that share a word.
    pub const GROUP: usize = 64;

    /// Makes room for the slots below `count`.
    pub fn reserve(&mut self, count: usize) {
        self.words.resize(count.div_ceil(Self::GROUP), 0);
    }

    #[inline(always)]
    pub fn insert(&mut self, slot: usize) {
        self.words[slot / Self::GROUP] |= 1 << (slot % Self::GROUP);
    }

    #[inline(always)]
    pub fn remove(&mut self, slot: usize) {
        self.words[slot / Self::GROUP] &= !(1 << (slot % Self::GROUP));
    }

    pub fn contains(&self, slot: usize) -> bool {
        self.words[slot / Self::GROUP] >> (slot % Self::GROUP) & 1 == 1
    }

    pub fn len(&self) -> usize {
        (0..self.groups()).map(|group| self.count_in_group(group)).sum()
    }

    pub fn count_in_group(&self, group: usize) -> usize {
        self.words[group].count_ones() as usize
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.words.len()).flat_map(|group| self.in_group(group))
    }

    pub fn groups(&self) -> usize {
        self.words.len()
    }

    /// The slots that a group has now; the set may change while they are used.
    #[inline(always)]
    pub fn in_group(&self, group: usize) -> impl Iterator<Item = usize> + use<> {
        ones(self.words[group]).map(move |bit| group * Self::GROUP + bit)
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.words.copy_from_slice(&other.words);
    }

    pub fn clear(&mut self) {
        self.words.fill(0);
    }
}
