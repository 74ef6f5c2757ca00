//! The world module, through the real `keel`.

mod activation;
mod change_sets;
mod editing;
mod entities;
mod faults;
mod joins;
mod limits;
mod live_scene;
mod prefabs;
mod project_types;
mod properties;
mod rules;
mod saved_games;
mod scenes;
mod stage;
