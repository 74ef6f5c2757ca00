//! The joints that move a model, and the clips that move the joints.

use glam::{Vec3, Vec4};

use super::AssetData;
use crate::Data;
use crate::standard::Transform;

/// What moves a [`Model`](super::Model). A model file holds it as the part `#skeleton`.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct Skeleton {
    /// Parents come before their children.
    pub joints: Vec<Joint>,
    /// What the model's vertices are tied to.
    pub bones: Vec<Bone>,
    /// Each has a name of its own.
    pub clips: Vec<Clip>,
}

impl AssetData for Skeleton {
    const KIND: &'static str = "skeleton";
}

/// A place in a skeleton that clips can move.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct Joint {
    /// Its name in the file.
    pub name: String,
    /// Where its parent is among the joints; unset for a root.
    pub parent: Option<u32>,
    /// Where it is from its parent when no clip moves it.
    pub rest: Transform,
}

/// Ties vertices to a joint.
#[derive(Data, Clone, Copy, Debug, Default)]
pub struct Bone {
    /// Where the joint is among the joints.
    pub joint: u32,
    /// The model's X axis as the joint saw it when they were tied.
    pub x: Vec3,
    /// Likewise its Y axis.
    pub y: Vec3,
    /// Likewise its Z axis.
    pub z: Vec3,
    /// Likewise its origin.
    pub origin: Vec3,
}

/// One movement, such as a walk.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct Clip {
    /// What an `animator` calls it.
    pub name: String,
    /// The time of its last key.
    #[keel(unit = "s")]
    pub duration: f32,
    /// What it moves.
    pub tracks: Vec<Track>,
}

/// The keys of one property of one joint.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct Track {
    /// Where the joint is among the joints.
    pub joint: u32,
    /// What the values are.
    pub property: Property,
    /// What lies between keys.
    pub interpolation: Interpolation,
    /// Each key's time, in order.
    #[keel(unit = "s")]
    pub times: Vec<f32>,
    /// Each key's value; for `cubic`, its tangent in, its value and its tangent out.
    pub values: Vec<Vec4>,
}

/// What a track moves.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Property {
    /// The position, in the first three numbers.
    #[default]
    Position,
    /// The rotation, as a quaternion.
    Rotation,
    /// The scale, in the first three numbers.
    Scale,
}

/// What lies between the keys of a track.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interpolation {
    /// An even change; for a rotation, the shorter way round.
    #[default]
    Linear,
    /// The earlier key.
    Step,
    /// A Hermite spline.
    Cubic,
}
