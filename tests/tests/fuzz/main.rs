//! Seeded damage to everything that Keel parses or decodes. Nothing may panic, park a module, hang or
//! ask for a huge allocation. Here each target runs a few cases; `cargo xtask fuzz` runs more.
//!
//! The net protocol's targets are with that module's tests, and docs/testing.md lists them all.

#[path = "../formats/files.rs"]
mod files;

#[cfg(target_os = "linux")]
mod addons;
mod columns;
mod commands;
mod importing;
mod mutate;
mod packed;
mod stored;
mod typed;
mod victim;
