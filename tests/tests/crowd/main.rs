//! Agents, spatial queries and their tree nodes, in the real kernel.

mod avoidance;
mod characters;
mod determinism;
mod example;
mod links;
mod overlay;
mod scripts;
mod tactics;
mod trees;
mod trips;
mod yard;
