//! Where an entity is.

use glam::{Quat, Vec3};

use crate::Component;

/// Position, rotation and scale, relative to the parent. +Y is up and -Z is forward.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[keel(name = "transform", replicated)]
pub struct Transform {
    /// The offset from the parent, or from the world's origin.
    #[keel(live, unit = "m")]
    pub position: Vec3,
    /// Written as degrees about X, then Y, then Z, about fixed axes.
    #[keel(live, unit = "deg")]
    pub rotation: Quat,
    /// The stretch along each of the entity's own axes. A negative part mirrors.
    #[keel(live, default = Vec3::ONE)]
    pub scale: Vec3,
}

impl Transform {
    /// An unrotated, unscaled transform.
    pub fn at(position: Vec3) -> Self {
        Self {
            position,
            ..Self::default()
        }
    }

    /// The direction in which the entity faces.
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }
}
