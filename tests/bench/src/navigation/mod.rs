//! The benchmarks of the navigation mesh.

use crate::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[];
