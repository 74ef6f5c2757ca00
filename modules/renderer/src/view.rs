//! One camera's share of a picture.

use keel::Entity;
use keel::glam::camera::rh::proj::directx as projection;
use keel::glam::{Mat4, Vec2, Vec3};
use keel::standard::render::{Camera, Projection};
use keel::world::Placement;

/// An orthographic camera sees this far behind itself, so that what is level with it shows.
const BEHIND: f32 = 0.01;
/// The longest side of a camera's texture, in pixels.
const LARGEST_TARGET: f32 = 8192.0;

pub struct View {
    /// The camera's, or [`Entity::NONE`] in a scene without one.
    pub entity: Entity,
    pub camera: Camera,
    pub at: Placement,
    /// Its top left in the picture, in pixels.
    pub origin: [u32; 2],
    /// In pixels.
    pub size: [u32; 2],
    /// Depth runs from 1 at the near plane to 0 far away.
    pub clip_from_world: Mat4,
}

/// A half line in the world.
#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: Vec3,
    /// Of unit length.
    pub direction: Vec3,
}

impl View {
    /// The view of a camera in a picture of this size, unless it has no pixel there.
    pub fn new(
        entity: Entity,
        camera: Camera,
        mut at: Placement,
        picture: [u32; 2],
    ) -> Option<Self> {
        let whole = Vec2::new(picture[0] as f32, picture[1] as f32);
        let pixel = |part: Vec2| (part.clamp(Vec2::ZERO, Vec2::ONE) * whole).round();
        let (origin, end) = match camera.target.is_empty() {
            true => (
                pixel(camera.viewport_position),
                pixel(camera.viewport_position + camera.viewport_size),
            ),
            false => (
                Vec2::ZERO,
                camera.target_size.round().min(Vec2::splat(LARGEST_TARGET)),
            ),
        };
        let size = (end - origin).as_uvec2().to_array();
        at.rotation = at.rotation.normalize();
        let mut view = Self {
            entity,
            camera,
            at,
            origin: origin.as_uvec2().to_array(),
            size,
            clip_from_world: Mat4::IDENTITY,
        };
        view.clip_from_world = (!size.contains(&0)).then(|| view.lens() * view.eye_from_world())?;
        Some(view)
    }

    /// Whether it is drawn in the window, and not in a texture.
    pub fn is_on_screen(&self) -> bool {
        self.camera.target.is_empty()
    }

    pub fn is_orthographic(&self) -> bool {
        self.camera.projection == Projection::Orthographic
    }

    pub fn forward(&self) -> Vec3 {
        self.at.rotation * Vec3::NEG_Z
    }

    /// How far ahead of the camera a point is.
    pub fn depth_of(&self, point: Vec3) -> f32 {
        (point - self.at.position).dot(self.forward())
    }

    /// Half the width and height of what it sees at a depth, in metres.
    pub fn half_extents(&self, depth: f32) -> Vec2 {
        let half_height = match self.is_orthographic() {
            true => self.camera.height / 2.0,
            false => (self.camera.fov.to_radians() / 2.0).tan() * depth,
        };
        Vec2::new(self.size[0] as f32 / self.size[1] as f32, 1.0) * half_height
    }

    /// Where a point of the picture is in clip space. The view holds those from -1 to 1.
    pub fn clip(&self, pixel: Vec2) -> Vec2 {
        let [origin, size] = [self.origin, self.size].map(|[x, y]| Vec2::new(x as f32, y as f32));
        ((pixel - origin) / size * 2.0 - 1.0) * Vec2::new(1.0, -1.0)
    }

    /// What a point of the picture looks along.
    pub fn ray(&self, pixel: Vec2) -> Ray {
        let at = |depth| (self.clip(pixel) * self.half_extents(depth)).extend(-depth);
        Ray {
            origin: self.at.position + self.at.rotation * at(0.0),
            direction: self.at.rotation * (at(1.0) - at(0.0)).normalize(),
        }
    }

    pub fn eye_from_world(&self) -> Mat4 {
        Mat4::from_quat(self.at.rotation.inverse()) * Mat4::from_translation(-self.at.position)
    }

    fn lens(&self) -> Mat4 {
        let (Vec2 { x, y }, camera) = (self.half_extents(1.0), &self.camera);
        match self.is_orthographic() {
            true => projection::orthographic(-x, x, -y, y, camera.depth, -BEHIND),
            false => projection::perspective_infinite_reverse(
                camera.fov.to_radians(),
                x / y,
                camera.near,
            ),
        }
    }
}
