//! The benchmarks of Rust scripts.

use crate::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[];
