//! What one picture shows, read from the world.

use keel::prelude::*;
use keel::standard::render::{Camera, Light, Line, Mesh, Sky};
use keel::world::Placement;

use crate::flight::Flight;
use crate::motion::Moment;

pub const NO_CAMERA: &str = "the scene has no camera; give an entity a `camera` component";

/// Lists are in order of entity, so that equal worlds give equal pictures.
pub struct Scene {
    /// Without one, `camera` is the default, and only the sky is shown.
    pub has_camera: bool,
    pub camera: Placed<Camera>,
    pub sky: Sky,
    pub lights: Vec<Placed<Light>>,
    pub meshes: Vec<Placed<Mesh>>,
    pub lines: Vec<Line>,
}

pub struct Placed<T> {
    pub at: Placement,
    pub what: T,
}

impl Scene {
    pub fn read(ctx: &Context, moment: &Moment, flight: &Flight, lines: &[Line]) -> Result<Self> {
        let world = ctx.world();
        let sky = enabled::<Sky>(world)?.first().map(|(_, sky)| *sky);
        let mut scene = Self {
            has_camera: false,
            camera: Placed {
                at: Placement::default(),
                what: Camera::default(),
            },
            sky: sky.unwrap_or_default(),
            lights: placed(world, moment)?,
            meshes: Vec::new(),
            lines: lines.to_vec(),
        };
        if let Some((entity, what)) = primary_camera(world)? {
            let at = flight.place(world, moment, entity)?;
            (scene.has_camera, scene.camera) = (true, Placed { at, what });
            scene.meshes = placed(world, moment)?;
        }
        Ok(scene)
    }
}

pub fn primary_camera(world: World) -> Result<Option<(Entity, Camera)>> {
    let newest_first = enabled::<Camera>(world)?.into_iter().rev();
    Ok(newest_first.max_by_key(|(_, camera)| camera.priority))
}

/// Enabled, and not only active: a mesh whose asset is missing is drawn as a placeholder.
pub fn enabled<T: Component>(world: World) -> Result<Vec<(Entity, T)>> {
    let mut found = Vec::new();
    world.each(|entity, component: &T| found.push((entity, component.clone())))?;
    found.sort_unstable_by_key(|(entity, _)| *entity);
    Ok(found)
}

fn placed<T: Component>(world: World, moment: &Moment) -> Result<Vec<Placed<T>>> {
    let (entities, components): (Vec<_>, Vec<T>) = enabled(world)?.into_iter().unzip();
    let pairs = moment.place(world, &entities)?.into_iter().zip(components);
    Ok(pairs.map(|(at, what)| Placed { at, what }).collect())
}
