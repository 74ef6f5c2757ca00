//! What one picture shows, read from the world.

use keel::prelude::*;
use keel::standard::overlay::Viewport;
use keel::standard::render::{Camera, Light, Line, Sky};
use keel::world::Placement;

use crate::controllers::Controllers;
use crate::meshes::Items;
use crate::motion::Moment;
use crate::view::View;

pub const NO_CAMERA: &str = "the scene has no camera; give an entity a `camera` component";
/// How many may draw in one picture.
const MAX_CAMERAS: usize = 64;

/// Lists are in order of entity, so that equal worlds give equal pictures.
pub struct Scene<'a> {
    pub moment: Moment<'a>,
    /// The game's clock at that moment.
    pub seconds: f64,
    /// Of the window or the screenshot, in pixels.
    pub size: [u32; 2],
    /// Without a camera for the window, a default one shows only the sky.
    pub has_camera: bool,
    /// In the order of drawing.
    pub views: Vec<View>,
    pub sky: Sky,
    pub lights: Vec<Placed<Light>>,
    pub items: &'a Items,
    pub lines: &'a [Line],
    /// Set if it is seen from an editor's eye, with a grid and outlines in place of the HUD.
    pub viewport: Option<&'a Viewport>,
    /// Whether the world's flat things and text are left out, as in a thumbnail.
    pub only_meshes: bool,
}

pub struct Placed<T> {
    pub at: Placement,
    pub what: T,
}

impl<'a> Scene<'a> {
    pub fn read(
        ctx: &Context,
        moment: Moment<'a>,
        controllers: &Controllers,
        items: &'a mut Items,
        lines: &'a [Line],
        size: [u32; 2],
        viewport: Option<&'a Viewport>,
    ) -> Result<Self> {
        let (world, time) = (ctx.world(), ctx.time());
        let seconds = (time.step as f64 - f64::from(moment.lag())) * f64::from(time.dt);
        let sky = enabled::<Sky>(world)?.first().map(|(_, sky)| *sky);
        let mut views = Vec::new();
        for (entity, mut camera) in drawn_cameras(world)? {
            let at = controllers.place(world, &moment, entity, &mut camera)?;
            views.extend(View::new(entity, camera, at, size));
        }
        let viewport = viewport.filter(|viewport| viewport.eye.is_some());
        if let Some(eye) = viewport.and_then(|viewport| viewport.eye.clone()) {
            let at = Placement {
                position: eye.position,
                rotation: eye.rotation,
                ..Placement::default()
            };
            views.retain(|view| !view.is_on_screen());
            views.extend(View::new(Entity::NONE, eye.camera, at, size));
        }
        let has_camera = views.iter().any(View::is_on_screen);
        if !has_camera {
            views = Vec::from_iter(View::new(
                Entity::NONE,
                Camera::default(),
                Placement::default(),
                size,
            ));
        }
        match has_camera {
            true => items.update(world, &moment, seconds)?,
            false => *items = Items::default(),
        }
        Ok(Self {
            has_camera,
            views,
            sky: sky.unwrap_or_default(),
            lights: placed(world, &moment)?,
            items,
            seconds,
            size,
            lines,
            moment,
            viewport,
            only_meshes: false,
        })
    }
}

/// The camera that fills the window, or failing that the foremost of those that share it.
pub fn primary_camera(world: World) -> Result<Option<(Entity, Camera)>> {
    let newest_first = active_cameras(world)?.into_iter().rev();
    let on_screen = newest_first.filter(|(_, camera)| camera.target.is_empty());
    Ok(on_screen.max_by_key(|(_, camera)| (fills_window(camera), camera.priority)))
}

/// Those with textures, the one that fills the window, and those with smaller viewports.
fn drawn_cameras(world: World) -> Result<Vec<(Entity, Camera)>> {
    let primary = primary_camera(world)?.map(|(entity, _)| entity);
    let mut cameras = active_cameras(world)?;
    cameras.retain(|(entity, camera)| !fills_window(camera) || Some(*entity) == primary);
    cameras.sort_by_key(|(_, camera)| {
        (
            camera.target.is_empty(),
            !fills_window(camera),
            camera.priority,
        )
    });
    if cameras.len() > MAX_CAMERAS {
        let cause = format!(
            "{} cameras are drawing, and the limit is {MAX_CAMERAS}; disable some",
            cameras.len()
        );
        return Err(Error::invalid(cause));
    }
    Ok(cameras)
}

/// Another player's camera is enabled, and not active here.
fn active_cameras(world: World) -> Result<Vec<(Entity, Camera)>> {
    let mut found = Vec::new();
    world.each_active(|entity, camera: &Camera| found.push((entity, camera.clone())))?;
    Ok(found)
}

fn fills_window(camera: &Camera) -> bool {
    let (start, size) = (camera.viewport_position, camera.viewport_size);
    camera.target.is_empty() && start.max_element() <= 0.0 && (start + size).min_element() >= 1.0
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
