//! The benchmarks of the server.

use crate::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[];
