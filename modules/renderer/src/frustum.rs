//! Culling: whether a box can be seen.

use keel::glam::{Affine3A, Mat4, Vec3, Vec4};

/// A box along the axes.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub centre: Vec3,
    pub half_extents: Vec3,
}

impl Bounds {
    pub fn between([least, greatest]: [Vec3; 2]) -> Self {
        Self {
            centre: (least + greatest) / 2.0,
            half_extents: (greatest - least) / 2.0,
        }
    }

    pub fn of_ball(centre: Vec3, radius: f32) -> Self {
        Self {
            centre,
            half_extents: Vec3::splat(radius),
        }
    }

    /// The least box that holds this one when it has been moved.
    pub fn moved(&self, by: &Affine3A) -> Self {
        Self {
            centre: by.transform_point3(self.centre),
            half_extents: by.matrix3.abs() * self.half_extents,
        }
    }
}

/// The six planes that bound clip space, each facing inward.
pub struct Frustum([Vec4; 6]);

impl Frustum {
    pub fn new(clip_from_world: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        Self([w + x, w - x, w + y, w - y, z, w - z])
    }

    pub fn touches(&self, bounds: &Bounds) -> bool {
        self.0.iter().all(|plane| {
            let normal = plane.truncate();
            normal.dot(bounds.centre) + plane.w + normal.abs().dot(bounds.half_extents) >= 0.0
        })
    }
}
