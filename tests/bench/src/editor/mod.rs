//! The benchmarks of the editor.

use crate::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[];
