//! What a renderer may leave out, and telling the user when it does.

use std::cell::RefCell;

use super::{Billboard, Camera, Light, LightKind, Mesh, Particles};
use crate::standard::animation::Animator;
use crate::standard::controllers::{FlyCamera, FollowCamera, OrbitCamera, PanZoomCamera};
use crate::standard::flat::{Canvas, Disc, Polyline, Sprite, Tilemap};
use crate::standard::post::PostProcess;
use crate::standard::text::Text;
use crate::standard::ui::{Label, Panel};
use crate::world::{Component, World};
use crate::{Asset, Data, Result};

/// Something that a [`Renderer`](super::Renderer) need not draw.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Capability {
    /// The colour maps of meshes and materials.
    #[default]
    Textures,
    /// Meshes that are blended or cut out.
    Transparency,
    /// Point and spot lights.
    Lamps,
    /// The shadows of lights.
    Shadows,
    /// Cameras that take a part of the window.
    Viewports,
    /// Cameras that draw in a texture.
    Targets,
    /// Meshes that face the camera.
    Billboards,
    /// Streams of particles.
    Particles,
    /// Models in the poses of their animators.
    Skinning,
    /// Sprites, discs, polylines, tilemaps and canvases.
    Flat,
    /// Text in the world.
    Text,
    /// Panels and labels on the screen.
    Hud,
    /// The WGSL of materials and post-process passes.
    Shaders,
    /// Cameras that fly, orbit, pan and follow.
    Controllers,
    /// The lines that modules send for debugging.
    Lines,
}

/// Whether the components of a world ask for a capability.
type Asks = fn(World) -> Result<bool>;

const ASKS: [(Capability, Asks); 14] = [
    (Capability::Textures, |world| {
        any(world, |mesh: &Mesh| mesh.texture != Asset::default())
    }),
    (Capability::Transparency, |world| {
        any(world, |mesh: &Mesh| mesh.color.0[3] < 1.0)
    }),
    (Capability::Lamps, |world| {
        any(world, |light: &Light| light.kind != LightKind::Directional)
    }),
    (Capability::Shadows, |world| {
        any(world, |light: &Light| light.shadows)
    }),
    (Capability::Viewports, |world| {
        any(world, |eye: &Camera| eye.viewport_size.min_element() < 1.0)
    }),
    (Capability::Targets, |world| {
        any(world, |eye: &Camera| !eye.target.is_empty())
    }),
    (Capability::Billboards, has::<Billboard>),
    (Capability::Particles, has::<Particles>),
    (Capability::Skinning, has::<Animator>),
    (Capability::Flat, |world| {
        let shapes = has::<Disc>(world)? || has::<Polyline>(world)?;
        Ok(shapes || has::<Sprite>(world)? || has::<Tilemap>(world)? || has::<Canvas>(world)?)
    }),
    (Capability::Text, has::<Text>),
    (Capability::Hud, |world| {
        Ok(has::<Panel>(world)? || has::<Label>(world)?)
    }),
    (Capability::Shaders, has::<PostProcess>),
    (Capability::Controllers, |world| {
        let steered = has::<FlyCamera>(world)? || has::<OrbitCamera>(world)?;
        Ok(steered || has::<PanZoomCamera>(world)? || has::<FollowCamera>(world)?)
    }),
];

/// The capabilities that a renderer lacks, and that the user has not been told of.
pub(super) struct Lacks(RefCell<Vec<(Capability, Asks)>>);

impl Lacks {
    pub(super) fn all_but(claimed: &[Capability]) -> Self {
        let lacking = ASKS.into_iter().filter(|(one, _)| !claimed.contains(one));
        Self(RefCell::new(lacking.collect()))
    }

    pub(super) fn warn(&self, world: World) -> Result<()> {
        let mut asked = Vec::new();
        for (capability, asks) in self.0.borrow().iter() {
            if asks(world)? {
                asked.push(*capability);
            }
        }
        if !asked.is_empty() {
            self.0.borrow_mut().retain(|(one, _)| !asked.contains(one));
            let names = format!("{asked:?}").to_lowercase();
            let names = names.trim_matches(['[', ']']);
            crate::warn!("unsupported by this renderer, and left out of its pictures: {names}");
        }
        Ok(())
    }
}

fn has<T: Component>(world: World) -> Result<bool> {
    any(world, |_: &T| true)
}

fn any<T: Component>(world: World, holds: impl Fn(&T) -> bool) -> Result<bool> {
    let mut found = false;
    world.each(|_, component: &T| found |= holds(component))?;
    Ok(found)
}
