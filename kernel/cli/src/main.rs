//! The `keel` executable.

fn main() {}
