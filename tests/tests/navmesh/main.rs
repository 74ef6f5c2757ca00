//! The navigation mesh, in the real kernel.

mod baking;
mod corpus;
mod flat;
mod level;
mod markers;
mod overlay;
mod properties;
mod queries;
mod rebaking;
mod saving;
