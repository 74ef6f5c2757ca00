//! Damage that keeps enough of an input's structure to get deep into its reader.

mod bytes;
mod text;
mod value;

pub use bytes::{described, packed, raw};
pub use text::text;
pub use value::{any_value, json, value, yaml};

use fastrand::Rng;

pub fn pick<T: Clone>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())].clone()
}

/// How many changes to make: mostly one, so that the rest of the input is still accepted.
fn few(random: &mut Rng) -> std::ops::Range<u8> {
    0..pick(random, &[1, 1, 1, 2, 2, 3, 6])
}
