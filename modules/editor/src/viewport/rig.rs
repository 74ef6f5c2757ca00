//! The editor's own camera.

use imgui::{Key, MouseButton};
use keel::glam::EulerRot;
use keel::prelude::*;
use keel::standard::overlay::Eye;
use keel::standard::render::{Camera, Projection};

use super::Sight;
use crate::Editor;
use crate::gui::Gui;

const FOV: f32 = 50.0;
/// Radians for each pixel of a drag.
const TURN: f32 = 0.005;
/// How far in front of a 2D scene the eye stands.
const STAND_OFF: f32 = 500.0;
const DISTANCES: (f32, f32) = (0.02, 100_000.0);
const FLAT_BACKGROUND: Color = Color::rgb(0.17, 0.18, 0.21);

/// It looks at a target from a distance. In 2D, the distance is how high the picture is.
#[derive(Data, Clone, Copy)]
pub struct Rig {
    pub flat: bool,
    pub target: Vec3,
    #[keel(default = 12.0)]
    distance: f32,
    #[keel(default = 0.5)]
    yaw: f32,
    #[keel(default = -0.45)]
    pitch: f32,
    /// Multiplies the speed of flying.
    #[keel(default = 1.0)]
    haste: f32,
    background: Option<Color>,
}

impl Rig {
    /// Starts a little behind and above the scene's own camera.
    pub fn of_scene(editor: Editor) -> Result<Self> {
        let Some((entity, camera)) = primary_camera(editor.world())? else {
            return Ok(Self::default());
        };
        let at = editor.world().placements(&[entity])?[0];
        let forward = at.rotation * Vec3::NEG_Z;
        if camera.projection == Projection::Orthographic && forward.z < -0.99 {
            let (target, distance, background) = (
                at.position.with_z(0.0),
                camera.height * 1.3,
                camera.background,
            );
            return Ok(Self {
                flat: true,
                target,
                distance,
                background,
                ..Self::default()
            });
        }
        let to_ground = if forward.y < -0.05 && at.position.y > 0.0 {
            at.position.y / -forward.y
        } else {
            f32::MAX
        };
        let to_middle = (-at.position).dot(forward).max(3.0);
        let (distance, (yaw, pitch, _)) = (
            to_ground.min(to_middle),
            at.rotation.to_euler(EulerRot::YXZ),
        );
        let (target, pitch) = (at.position + forward * distance, pitch.min(-0.4));
        Ok(Self {
            target,
            distance: distance * 1.35,
            yaw: yaw + 0.3,
            pitch,
            ..Self::default()
        })
    }

    pub fn eye(&self) -> Eye {
        if self.flat {
            let background = Some(self.background.unwrap_or(FLAT_BACKGROUND));
            let camera = Camera {
                projection: Projection::Orthographic,
                height: self.distance,
                background,
                ..Camera::default()
            };
            return Eye {
                position: self.target.with_z(STAND_OFF),
                rotation: Quat::IDENTITY,
                camera,
                ..Default::default()
            };
        }
        let camera = Camera {
            fov: FOV,
            near: (self.distance / 100.0).min(0.05),
            ..Camera::default()
        };
        Eye {
            position: self.target + self.rotation() * Vec3::Z * self.distance,
            rotation: self.rotation(),
            camera,
            ..Default::default()
        }
    }

    /// Where a new entity goes: at the target, in 3D on the ground if that is near it.
    pub fn workplace(&self) -> Vec3 {
        let point = (self.target * 10.0).round() / 10.0;
        match self.flat {
            true => point.with_z(0.0),
            false if point.y.abs() < self.distance / 2.0 => point.with_y(0.5),
            false => point,
        }
    }

    /// Fits a box into a picture of this shape.
    pub fn frame(&mut self, [min, max]: [Vec3; 2], size: Vec2) {
        let (span, narrowness) = (max - min, (size.y / size.x).max(1.0));
        let distance = match self.flat {
            true => span.y.max(span.x * size.y / size.x) * 1.6,
            false => span.length() * narrowness * 0.7 / (FOV.to_radians() / 2.0).tan(),
        };
        (self.target, self.distance) = (
            (min + max) / 2.0,
            if distance > 0.0 { distance } else { 5.0 },
        );
    }

    /// Looks along an axis, from this side.
    pub fn look_from(&mut self, side: Vec3) {
        (self.yaw, self.pitch) = (side.x.atan2(side.z), -side.y.asin());
    }

    /// `dragged` is whether a button went down on the picture and is held.
    pub fn steer(&mut self, ui: &Gui, sight: &Sight, dragged: bool) {
        let (io, holds) = (ui.io(), |button| dragged && ui.is_mouse_down(button));
        let motion = Vec2::from(io.mouse_delta);
        let orbits = holds(MouseButton::Left) && io.key_alt;
        if holds(MouseButton::Middle) || self.flat && (orbits || holds(MouseButton::Right)) {
            self.target += sight.eye.rotation
                * Vec3::new(-motion.x, motion.y, 0.0)
                * sight.pixel_size(self.target);
        } else if orbits {
            self.turn(motion);
        } else if holds(MouseButton::Right) {
            return self.fly(ui, motion);
        }
        if ui.is_item_hovered() && io.mouse_wheel != 0.0 {
            let distance =
                (self.distance * 0.87_f32.powf(io.mouse_wheel)).clamp(DISTANCES.0, DISTANCES.1);
            // The point under the pointer stays there.
            let fixed = sight
                .ray(ui.pointer())
                .meet(self.target, sight.forward())
                .unwrap_or(self.target);
            (self.target, self.distance) =
                (fixed.lerp(self.target, distance / self.distance), distance);
        }
    }

    fn fly(&mut self, ui: &Gui, motion: Vec2) {
        let (io, position) = (ui.io(), self.eye().position);
        self.turn(motion * 0.7);
        self.haste = (self.haste * 1.2_f32.powf(io.mouse_wheel)).clamp(0.05, 50.0);
        let axis = |less, more| f32::from(ui.is_key_down(more)) - f32::from(ui.is_key_down(less));
        let heading = self.rotation() * Vec3::new(axis(Key::A, Key::D), 0.0, axis(Key::W, Key::S))
            + Vec3::Y * axis(Key::Q, Key::E);
        let speed =
            self.distance.max(2.0) * 0.7 * self.haste * if io.key_shift { 3.0 } else { 1.0 };
        if motion != Vec2::ZERO || heading != Vec3::ZERO {
            self.target = position + heading * speed * io.delta_time.min(0.2)
                - self.rotation() * Vec3::Z * self.distance;
        }
    }

    fn turn(&mut self, motion: Vec2) {
        let steepest = std::f32::consts::FRAC_PI_2;
        (self.yaw, self.pitch) = (
            self.yaw - motion.x * TURN,
            (self.pitch - motion.y * TURN).clamp(-steepest, steepest),
        );
    }

    fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)
    }
}

/// The camera that the game is seen through.
pub fn primary_camera(world: World) -> Result<Option<(Entity, Camera)>> {
    let mut cameras = Vec::new();
    world.each(|entity, camera: &Camera| {
        cameras.extend(camera.target.is_empty().then(|| (entity, camera.clone())))
    })?;
    Ok(cameras
        .into_iter()
        .rev()
        .max_by_key(|(_, camera)| (camera.viewport_size == Vec2::ONE, camera.priority)))
}
