//! Navigation. It bakes meshes from the `nav_source` entities, provides the `navigation` service and
//! the `nav.*` commands, moves each `nav_agent`, and runs spatial queries. It requires the world, and
//! uses assets for models.
#![forbid(unsafe_code)]

mod agents;
mod bake;
mod commands;
mod level;
mod mesh;
mod meshes;
mod module;
mod nodes;
mod overlay;
mod questions;
mod requests;
mod service;
mod tactics;

keel::module!(module::Navmesh, "navmesh");
