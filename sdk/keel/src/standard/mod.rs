//! The components, messages and services that the standard modules share. Any module may use them,
//! and any module may replace the one that stands behind them.

pub mod animation;
pub mod assets;
pub mod audio;
pub mod behavior;
pub mod controllers;
pub mod editor;
pub mod explain;
pub mod flat;
pub mod input;
pub mod navigation;
pub mod net;
pub mod overlay;
pub mod perception;
pub mod physics;
pub mod post;
pub mod render;
pub mod text;
mod transform;
pub mod ui;
pub mod window;

pub use transform::Transform;

use crate::world::Component;
use crate::world::provider::ComponentSchema;

/// The standard components. The world always knows these, so a scene is checked and hashed the
/// same whichever modules run.
pub fn schemas() -> Vec<ComponentSchema> {
    let mut schemas = vec![Transform::schema()];
    schemas.extend(physics::schemas());
    schemas.extend(render::schemas());
    schemas.extend(flat::schemas());
    schemas.extend(animation::schemas());
    schemas.extend(post::schemas());
    schemas.extend(controllers::schemas());
    schemas.extend(text::schemas());
    schemas.extend(ui::schemas());
    schemas.extend(crate::script::schemas());
    schemas.extend(behavior::schemas());
    schemas.extend(perception::schemas());
    schemas.extend(navigation::schemas());
    schemas.extend(net::schemas());
    schemas.extend(audio::schemas());
    schemas
}
