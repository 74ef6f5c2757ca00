//! The `perception` module, in the real kernel.

mod addons;
mod budget;
mod continuity;
mod hearing;
mod memory;
mod overlay;
mod sight;
mod touch;
mod trees;
mod yard;
