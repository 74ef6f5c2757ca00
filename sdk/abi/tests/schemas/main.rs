//! Properties of the schema system, over random types and values. A failure names its seed.

// What `#[derive(Data)]` writes names the `keel` crate.
extern crate keel_abi as keel;

mod arbitrary;
mod documents;
mod evolution;
mod long_lists;
mod rotations;
mod round_trips;

use std::panic::{self, AssertUnwindSafe};

use keel_abi::yaml::Document;

use arbitrary::Arbitrary;

/// Checks a property once for each seed.
fn for_seeds(count: u64, property: impl Fn(&mut Arbitrary)) {
    for seed in 0..count {
        let check = || property(&mut Arbitrary::new(seed));
        assert!(
            panic::catch_unwind(AssertUnwindSafe(check)).is_ok(),
            "with seed {seed}"
        );
    }
}

fn document(text: impl Into<String>) -> Document {
    Document {
        name: "file.yaml".to_owned(),
        text: text.into(),
    }
}
