//! Sets up, builds, runs, tests and packs Keel.

fn main() {}
