//! The orbit camera.

use keel::prelude::*;
use keel::standard::controllers::OrbitCamera;
use keel::standard::input::Input;
use keel::standard::render::Camera;
use keel::world::Placement;

use super::grip::{Grip, controller, facing, turned, wheel};
use crate::motion::Moment;
use crate::view::View;

#[derive(Data, Clone, Default)]
pub struct Orbit {
    grip: Grip,
    rotation: Quat,
    distance: f32,
    /// The distance at which an orthographic camera has its own height.
    first_distance: f32,
    /// How far the point to look at has been dragged.
    shift: Vec3,
}

impl Orbit {
    /// Starts where the camera stands.
    fn new(grip: Grip, orbit: &OrbitCamera, eye: Vec3, centre: Vec3) -> Self {
        let distance = within_reach(orbit, eye.distance(centre));
        Self {
            grip,
            rotation: facing(centre - eye),
            distance,
            first_distance: distance,
            shift: Vec3::ZERO,
        }
    }

    pub fn steer(&mut self, ctx: &Context, grip: Grip, view: &View) -> Result<()> {
        let (world, input) = (ctx.world(), ctx.service::<dyn Input>());
        let Some(orbit) = controller::<OrbitCamera>(world, grip.camera)? else {
            *self = Self::default();
            return Ok(());
        };
        if grip != self.grip {
            let centre = centre(world, &Moment::default(), &orbit)?;
            let eye = world.placements(&[grip.camera])?[0].position;
            *self = Self::new(grip, &orbit, eye, centre);
        }
        let drag = input.drag("MouseLeft")? + input.drag("MouseRight")?;
        self.rotation = turned(self.rotation, drag * orbit.sensitivity.to_radians());
        self.distance = within_reach(&orbit, self.distance / wheel(input)?);
        let pixel = 2.0 * view.half_extents(self.distance).y / view.size[1] as f32;
        let slide = input.drag("MouseMiddle")? * Vec2::new(-pixel, pixel);
        self.shift += self.rotation * slide.extend(0.0);
        Ok(())
    }

    pub fn place(
        &self,
        world: World,
        moment: &Moment,
        grip: Grip,
        at: &mut Placement,
        camera: &mut Camera,
    ) -> Result<()> {
        if let Some(orbit) = controller::<OrbitCamera>(world, grip.camera)? {
            let centre = centre(world, moment, &orbit)?;
            let untouched = Self::new(grip, &orbit, at.position, centre);
            let now = if grip == self.grip { self } else { &untouched };
            at.rotation = now.rotation;
            at.position = centre + now.shift + now.rotation * Vec3::Z * now.distance;
            camera.height *= now.distance / now.first_distance;
        }
        Ok(())
    }
}

fn within_reach(orbit: &OrbitCamera, distance: f32) -> f32 {
    distance.min(orbit.max_distance).max(orbit.min_distance)
}

fn centre(world: World, moment: &Moment, orbit: &OrbitCamera) -> Result<Vec3> {
    Ok(match world.exists(orbit.target)? {
        true => moment.place(world, &[orbit.target])?[0].position + orbit.offset,
        false => orbit.offset,
    })
}
