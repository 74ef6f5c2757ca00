//! What the built engine promises: its ABI and standard interfaces as a description that may only
//! grow, and as the pages under `docs/reference`.
#![forbid(unsafe_code)]

mod boundary;
mod description;
mod header;
mod interfaces;
pub mod markdown;
mod product;
pub mod reference;

pub use description::Description;
pub use product::Product;

/// Where the description and the pages are, from the checkout's root.
pub const FOLDER: &str = "docs/reference";
/// The description's file in that folder.
pub const DESCRIPTION: &str = "abi.yaml";
