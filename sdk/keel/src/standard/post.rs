//! Passes over the whole picture.

use crate::world::Component as _;
use crate::world::provider::ComponentSchema;
use crate::{Asset, Component, Entity};

/// Runs a WGSL shader over a camera's picture, before tone mapping and the HUD.
#[keel_macros::open]
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[keel(name = "post_process", presentation)]
pub struct PostProcess {
    /// A `.wgsl` file with `fn post(uv: vec2f) -> vec4f`.
    #[keel(live, holds = "shader")]
    pub shader: Asset,
    /// Up to 16 numbers for the shader.
    #[keel(live)]
    pub params: Vec<f32>,
    /// A picture for the shader, such as a mask.
    #[keel(live, holds = "texture")]
    pub texture: Asset,
    /// Lower runs earlier; among equals, the oldest does.
    #[keel(live)]
    pub order: i32,
    /// The camera whose picture it changes. Unset, that is its own entity if that has a camera,
    /// and otherwise every camera.
    #[keel(live)]
    pub camera: Entity,
}

pub(super) fn schemas() -> Vec<ComponentSchema> {
    vec![PostProcess::schema()]
}
