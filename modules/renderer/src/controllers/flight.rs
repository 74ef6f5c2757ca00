//! The fly camera. Its pose lives here and not in the world, so flying changes no hash.

use std::f32::consts::FRAC_PI_2;

use keel::glam::EulerRot;
use keel::prelude::*;
use keel::standard::input::{Input, InputClient};
use keel::standard::render::FlyCamera;
use keel::world::Placement;

use crate::motion::Moment;
use crate::scene::primary_camera;

/// How many times as fast it flies with Shift.
const BOOST: f32 = 4.0;
/// A frame that took longer, as when a module was swapped, does not throw the camera far.
const LONGEST_FRAME: f32 = 0.25;

#[derive(Data, Clone, Default)]
pub struct Flight {
    /// The camera that has been flown, if any.
    camera: Entity,
    /// Its transform at take-off. When that is written, the view goes back to the entity.
    origin: Transform,
    /// What is shown in place of its transform.
    pose: Transform,
}

impl Flight {
    pub fn steer(&mut self, ctx: &Context) -> Result<()> {
        let world = ctx.world();
        let mut flyer = None;
        if let Some((camera, _)) = primary_camera(world)? {
            world.each(|entity, fly: &FlyCamera, at: Option<&Transform>| {
                if entity == camera {
                    flyer = Some((camera, *fly, at.copied().unwrap_or_default()));
                }
            })?;
        }
        let Some((camera, fly, origin)) = flyer.filter(|_| ctx.has::<dyn Input>()) else {
            *self = Self::default();
            return Ok(());
        };
        if (camera, origin) != (self.camera, self.origin) {
            (self.camera, self.origin, self.pose) = (camera, origin, origin);
        }
        let input = ctx.service::<dyn Input>();
        self.turn(input.drag("MouseRight")? * fly.sensitivity.to_radians());
        let seconds = ctx.time().frame_dt.min(LONGEST_FRAME);
        self.pose.position += self.heading(input)? * fly.speed * seconds;
        Ok(())
    }

    /// Where a camera sees from.
    pub fn place(&self, world: World, moment: &Moment, camera: Entity) -> Result<Placement> {
        let placed = moment.place(world, &[camera])?[0];
        let flown = camera == self.camera && self.pose != self.origin;
        if !flown || world.get(camera)?.unwrap_or(Transform::default()) != self.origin {
            return Ok(placed);
        }
        let parent = match placed.parent {
            Entity::NONE => Placement::default(),
            parent => moment.place(world, &[parent])?[0],
        };
        Ok(parent.child(&self.pose))
    }

    fn turn(&mut self, by: Vec2) {
        if by != Vec2::ZERO {
            let (yaw, pitch, _) = self.pose.rotation.to_euler(EulerRot::YXZ);
            // Short of straight up and down, where the yaw would be lost.
            let steepest = FRAC_PI_2 - 0.01;
            let pitch = (pitch - by.y).clamp(-steepest, steepest);
            self.pose.rotation = Quat::from_euler(EulerRot::YXZ, yaw - by.x, pitch, 0.0);
        }
    }

    fn heading(&self, input: InputClient) -> Result<Vec3> {
        let axis = |negative, positive| -> Result<f32> {
            Ok(f32::from(held(input, positive)?) - f32::from(held(input, negative)?))
        };
        let along_view = Vec3::new(axis("A", "D")?, 0.0, axis("W", "S")?);
        let heading = self.pose.rotation * along_view + Vec3::Y * axis("Q", "E")?;
        let boosted = held(input, "ShiftLeft")? || held(input, "ShiftRight")?;
        Ok(heading.normalize_or_zero() * if boosted { BOOST } else { 1.0 })
    }
}

/// Whether the key was down at any time in this frame, which may have been a long one.
fn held(input: InputClient, key: &str) -> Result<bool> {
    input.key(key).map(|key| key.down || key.released)
}
