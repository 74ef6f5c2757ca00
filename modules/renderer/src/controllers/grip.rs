//! The player's hold on a camera.

use keel::prelude::*;
use keel::standard::input::InputClient;

use crate::scene::enabled;

/// A frame that took longer, as when a module was swapped, does not throw the camera far.
const LONGEST_FRAME: f32 = 0.25;
/// How much one line of the wheel magnifies.
const ZOOM_PER_LINE: f32 = 1.15;

/// A camera, with its transform as it was taken. When that is written, the grip is lost and the
/// view goes back to the entity.
#[derive(Data, Clone, Copy, Default, PartialEq)]
pub struct Grip {
    pub camera: Entity,
    pub origin: Transform,
}

impl Grip {
    pub fn on(world: World, camera: Entity) -> Result<Self> {
        let origin = world.get(camera)?.unwrap_or_default();
        Ok(Self { camera, origin })
    }
}

/// A camera's controller of one kind, if it has one that is on.
pub fn controller<T: Component>(world: World, camera: Entity) -> Result<Option<T>> {
    let mut controllers = enabled::<T>(world)?.into_iter();
    Ok(controllers.find_map(|(entity, controller)| (entity == camera).then_some(controller)))
}

/// The time for which this frame's keys count.
pub fn seconds(ctx: &Context) -> f32 {
    ctx.time().frame_dt.min(LONGEST_FRAME)
}

/// How much the wheel has magnified in this frame.
pub fn wheel(input: InputClient) -> Result<f32> {
    Ok(ZOOM_PER_LINE.powf(input.pointer()?.scroll.y))
}

/// Whether the key was down at any time in this frame, which may have been a long one.
pub fn held(input: InputClient, key: &str) -> Result<bool> {
    input.key(key).map(|key| key.down || key.released)
}

/// -1, 0 or 1.
pub fn axis(input: InputClient, negative: &str, positive: &str) -> Result<f32> {
    Ok(f32::from(held(input, positive)?) - f32::from(held(input, negative)?))
}

/// A rotation turned right and down by these angles, with no roll.
pub fn turned(rotation: Quat, by: Vec2) -> Quat {
    use keel::glam::EulerRot::YXZ;
    if by == Vec2::ZERO {
        return rotation;
    }
    let (yaw, pitch, _) = rotation.to_euler(YXZ);
    // Short of straight up and down, where the yaw would be lost.
    let steepest = std::f32::consts::FRAC_PI_2 - 0.01;
    let pitch = (pitch - by.y).clamp(-steepest, steepest);
    Quat::from_euler(YXZ, yaw - by.x, pitch, 0.0)
}

/// The upright rotation whose -Z is along a direction.
pub fn facing(direction: Vec3) -> Quat {
    let Vec3 { x, y, z } = direction.normalize_or(Vec3::NEG_Z);
    let yaw = if (x, z) == (0.0, 0.0) {
        0.0
    } else {
        (-x).atan2(-z)
    };
    Quat::from_rotation_y(yaw) * Quat::from_rotation_x(y.clamp(-1.0, 1.0).asin())
}
