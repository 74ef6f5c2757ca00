//! A transform with its parents applied.

use glam::{Affine3A, Quat, Vec3};

use crate::standard::Transform;
use crate::{Data, Entity};

/// Where an entity is in the world.
///
/// Scales multiply axis by axis, so a rotated child of a stretched parent is never sheared: a
/// collider and a mesh then agree on its shape.
#[derive(Data, Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// In metres from the world's origin.
    pub position: Vec3,
    /// From the entity's axes to the world's.
    pub rotation: Quat,
    /// Along the entity's own axes. A negative part mirrors.
    #[keel(default = Vec3::ONE)]
    pub scale: Vec3,
    /// The entity's parent, or [`Entity::NONE`].
    pub parent: Entity,
}

impl Placement {
    /// The matrix from the entity's space to the world's.
    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }

    /// Where a child with this transform is. Its `parent` is left for the caller to fill in.
    #[must_use]
    pub fn child(&self, local: &Transform) -> Self {
        Self {
            position: self.position + self.rotation * (self.scale * local.position),
            rotation: self.rotation * self.mirrored(local.rotation),
            scale: self.scale * local.scale,
            parent: Entity::NONE,
        }
    }

    /// The position and rotation that a child needs in its transform to be at this pose.
    pub fn to_local(&self, position: Vec3, rotation: Quat) -> (Vec3, Quat) {
        let inverse = self.rotation.inverse();
        let position = inverse * (position - self.position) / self.scale;
        (position, self.mirrored(inverse * rotation))
    }

    /// A rotation as it looks through this placement's mirrors.
    fn mirrored(&self, rotation: Quat) -> Quat {
        let signs = self.scale.signum();
        let axis = rotation.xyz() * signs * signs.element_product();
        Quat::from_xyzw(axis.x, axis.y, axis.z, rotation.w)
    }
}
