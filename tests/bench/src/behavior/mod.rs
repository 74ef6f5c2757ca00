//! The benchmarks of behavior trees.

use crate::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[];
