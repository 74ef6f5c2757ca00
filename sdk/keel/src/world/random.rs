//! Seeded random numbers.

use std::ops::Range;

use crate::Data;

/// A small generator (SplitMix64) that can be kept in a component or in state.
///
/// It is written out here because its sequence is part of every replay, and must never change
/// with a dependency's version.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Random {
    state: u64,
}

impl Random {
    /// A generator with this seed. [`World::random`](super::World::random) gives one that follows
    /// the game's seed.
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    /// A number in the range.
    pub fn range(&mut self, range: Range<f32>) -> f32 {
        let unit = (self.bits() >> 40) as f32 / (1 << 24) as f32;
        range.start + (range.end - range.start) * unit
    }

    /// A whole number from zero up to, but not including, `count`.
    pub fn below(&mut self, count: u32) -> u32 {
        ((u128::from(self.bits()) * u128::from(count)) >> 64) as u32
    }
}
