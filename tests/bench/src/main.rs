//! Keel's benchmarks, each beside its baseline.

fn main() {}
