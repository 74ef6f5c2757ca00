//! The benchmarks of crowds.

use crate::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[];
