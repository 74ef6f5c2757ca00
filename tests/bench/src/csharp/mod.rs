//! The benchmarks of C# scripts.

use crate::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[];
