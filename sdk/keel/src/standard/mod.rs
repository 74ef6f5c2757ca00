//! The components, messages and services that the standard modules share. Any module may use them,
//! and any module may replace the one that stands behind them.

pub mod assets;
pub mod input;
pub mod physics;
pub mod render;
mod transform;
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
    schemas
}
