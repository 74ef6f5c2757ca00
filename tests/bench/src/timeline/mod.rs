//! The benchmarks of recording and seeking.

use crate::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[];
