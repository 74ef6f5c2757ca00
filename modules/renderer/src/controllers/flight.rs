//! The fly camera.

use keel::prelude::*;
use keel::standard::controllers::FlyCamera;
use keel::standard::input::{Input, InputClient};
use keel::world::Placement;

use super::grip::{Grip, axis, controller, held, seconds, turned};
use crate::motion::Moment;

/// How many times as fast it flies with Shift.
const BOOST: f32 = 4.0;

#[derive(Data, Clone, Default)]
pub struct Flight {
    grip: Grip,
    /// What is shown in place of the camera's transform.
    pose: Transform,
}

impl Flight {
    pub fn steer(&mut self, ctx: &Context, grip: Grip) -> Result<()> {
        let Some(fly) = controller::<FlyCamera>(ctx.world(), grip.camera)? else {
            *self = Self::default();
            return Ok(());
        };
        if grip != self.grip {
            (self.grip, self.pose) = (grip, grip.origin);
        }
        let input = ctx.service::<dyn Input>();
        let turn = input.drag("MouseRight")? * fly.sensitivity.to_radians();
        self.pose.rotation = turned(self.pose.rotation, turn);
        self.pose.position += self.heading(input)? * fly.speed * seconds(ctx);
        Ok(())
    }

    pub fn place(
        &self,
        world: World,
        moment: &Moment,
        grip: Grip,
        at: &mut Placement,
    ) -> Result<()> {
        if grip == self.grip && self.pose != grip.origin {
            let parent = match at.parent {
                Entity::NONE => Placement::default(),
                parent => moment.place(world, &[parent])?[0],
            };
            *at = parent.child(&self.pose);
        }
        Ok(())
    }

    fn heading(&self, input: InputClient) -> Result<Vec3> {
        let along_view = Vec3::new(axis(input, "A", "D")?, 0.0, axis(input, "W", "S")?);
        let heading = self.pose.rotation * along_view + Vec3::Y * axis(input, "Q", "E")?;
        let boosted = held(input, "ShiftLeft")? || held(input, "ShiftRight")?;
        Ok(heading.normalize_or_zero() * if boosted { BOOST } else { 1.0 })
    }
}
