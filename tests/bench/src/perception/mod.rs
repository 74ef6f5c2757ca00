//! The benchmarks of perception.

use crate::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[];
