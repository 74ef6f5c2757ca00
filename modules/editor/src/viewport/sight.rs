//! Between the world and the viewport's pixels.

use keel::prelude::*;
use keel::standard::overlay::Eye;
use keel::standard::render::Projection;

/// How the viewport sees the world in this frame. Points on the screen are as ImGui has them.
pub struct Sight {
    /// The top left of the picture.
    pub origin: Vec2,
    pub size: Vec2,
    pub eye: Eye,
    /// Whether the pointer is over the picture, and free to act there.
    pub hovered: bool,
    /// Whether the left button went down on the picture, and is still held.
    pub held: bool,
}

#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: Vec3,
    /// Of unit length.
    pub direction: Vec3,
}

impl Ray {
    /// Where it meets a plane in front of it.
    pub fn meet(self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let distance = (point - self.origin).dot(normal) / self.direction.dot(normal);
        (distance.is_finite() && distance >= 0.0).then(|| self.origin + self.direction * distance)
    }
}

impl Sight {
    pub fn is_flat(&self) -> bool {
        self.eye.camera.projection == Projection::Orthographic
    }

    pub fn forward(&self) -> Vec3 {
        self.eye.rotation * Vec3::NEG_Z
    }

    /// Where a point of the world is on the screen, unless it is behind the eye.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let local = self.eye.rotation.inverse() * (point - self.eye.position);
        let offset = Vec2::new(local.x, -local.y) / self.metres_a_pixel(-local.z);
        (-local.z > self.eye.camera.near).then(|| self.origin + self.size / 2.0 + offset)
    }

    /// What a point of the screen looks along.
    pub fn ray(&self, pixel: Vec2) -> Ray {
        let offset = (pixel - self.origin - self.size / 2.0) * Vec2::new(1.0, -1.0);
        let at =
            |depth: f32| self.eye.rotation * (offset * self.metres_a_pixel(depth)).extend(-depth);
        Ray {
            origin: self.eye.position + at(0.0),
            direction: (at(1.0) - at(0.0)).normalize(),
        }
    }

    /// How much of the world a pixel spans at a point.
    pub fn pixel_size(&self, point: Vec3) -> f32 {
        self.metres_a_pixel((point - self.eye.position).dot(self.forward()))
    }

    fn metres_a_pixel(&self, depth: f32) -> f32 {
        let camera = &self.eye.camera;
        let height = if self.is_flat() {
            camera.height
        } else {
            2.0 * (camera.fov.to_radians() / 2.0).tan() * depth
        };
        height / self.size.y
    }
}
