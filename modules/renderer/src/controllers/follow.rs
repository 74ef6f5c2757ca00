//! The follow camera. It catches up step by step, so its path doesn't depend on the frame rate.

use keel::prelude::*;
use keel::standard::controllers::FollowCamera;
use keel::world::Placement;

use super::grip::{controller, facing};
use crate::motion::Moment;
use crate::scene::enabled;

#[derive(Data, Clone, Default)]
pub struct Following {
    trails: Vec<Trail>,
}

#[derive(Data, Clone, Copy, Default)]
struct Trail {
    camera: Entity,
    position: Vec3,
    /// From where the camera would be with no lag, as the last step began and as it ended.
    behind_before: Vec3,
    behind: Vec3,
}

impl Following {
    pub fn catch_up(&mut self, ctx: &Context) -> Result<()> {
        let (world, mut trails) = (ctx.world(), Vec::new());
        for (camera, follow) in enabled::<FollowCamera>(world)? {
            if world.exists(follow.target)? {
                let wanted = station(&follow, &world.placements(&[follow.target])?[0]);
                let before = self.trail(camera);
                let gap = before.map_or(Vec3::ZERO, |trail| trail.position - wanted);
                let behind = gap * (-ctx.time().dt / follow.lag).exp();
                let behind = if behind.is_finite() {
                    behind
                } else {
                    Vec3::ZERO
                };
                trails.push(Trail {
                    camera,
                    position: wanted + behind,
                    behind_before: before.map_or(behind, |trail| trail.behind),
                    behind,
                });
            } else {
                trails.extend(self.trail(camera));
            }
        }
        self.trails = trails;
        Ok(())
    }

    /// A camera whose target is gone stays where it was.
    pub fn place(
        &self,
        world: World,
        moment: &Moment,
        camera: Entity,
        at: &mut Placement,
    ) -> Result<()> {
        let Some(follow) = controller::<FollowCamera>(world, camera)? else {
            return Ok(());
        };
        let trail = self.trail(camera);
        if !world.exists(follow.target)? {
            at.position = trail.map_or(at.position, |trail| trail.position);
            return Ok(());
        }
        let target = moment.place(world, &[follow.target])?[0];
        let behind = trail.map(|trail| trail.behind.lerp(trail.behind_before, moment.lag()));
        at.position = station(&follow, &target) + behind.unwrap_or_default();
        if follow.look {
            at.rotation = facing(target.position - at.position);
        }
        Ok(())
    }

    fn trail(&self, camera: Entity) -> Option<Trail> {
        self.trails.iter().find(|t| t.camera == camera).copied()
    }
}

/// Where the camera would be with no lag.
fn station(follow: &FollowCamera, target: &Placement) -> Vec3 {
    match follow.turn {
        true => target.position + target.rotation * follow.offset,
        false => target.position + follow.offset,
    }
}
