//! What touches.

use glam::{Vec2, Vec3};

use crate::{Asset, Component, Data};

/// The form of a [`Collider3d`].
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape3d {
    /// Of `half_extents`.
    #[default]
    Box,
    /// Of `radius`.
    Sphere,
    /// Of `radius` and `half_height`, along Y.
    Capsule,
    /// Of `radius` and `half_height`, along Y.
    Cylinder,
    /// The hull of `points` and of the vertices of `asset`.
    Convex,
    /// The segments from each of `points` to the next.
    Polyline,
    /// The triangles of `asset`. It is hollow, so it suits levels better than moving bodies.
    Mesh,
}

/// The form of a [`Collider2d`].
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape2d {
    /// Of `half_extents`.
    #[default]
    Box,
    /// Of `radius`.
    Circle,
    /// Of `radius` and `half_height`, along Y.
    Capsule,
    /// The hull of `points` and of the vertices of `asset`.
    Convex,
    /// The segments from each of `points` to the next.
    Polyline,
    /// The triangles of `asset`, seen along Z.
    Mesh,
    /// A box for each two of `points`, which are its opposite corners. Tilemaps write this.
    Boxes,
}

macro_rules! collider {
    ($Collider:ident, $name:literal, $Vector:ident, $Shape:ty) => {
        /// A shape that touches others, scaled with its entity. It belongs to the body on its
        /// entity or on the nearest ancestor with one; without a body it is static.
        #[keel_macros::open]
        #[derive(Component, Clone, Debug, PartialEq)]
        #[keel(name = $name, hosted, replicated)]
        pub struct $Collider {
            /// Its form, which says which of the next fields count.
            pub shape: $Shape,
            /// Half of a box's size.
            #[keel(unit = "m", default = $Vector::splat(0.5))]
            pub half_extents: $Vector,
            /// Of a round shape.
            #[keel(unit = "m", default = 0.5)]
            pub radius: f32,
            /// Half the length of a cylinder, or of the straight part of a capsule.
            #[keel(unit = "m", default = 0.5)]
            pub half_height: f32,
            /// The corners of a convex shape or a polyline.
            #[keel(unit = "m")]
            pub points: Vec<$Vector>,
            /// The model of a mesh or a convex shape.
            #[keel(holds = "model")]
            pub asset: Asset,
            /// Where the shape is in its entity's space. To turn it, put it on a child entity.
            #[keel(unit = "m")]
            pub offset: $Vector,
            /// Whether it only reports what overlaps it. A trigger stops nothing and has no mass.
            pub trigger: bool,
            /// 0 is ice and 1 is rubber. A contact takes the geometric mean of its two.
            #[keel(default = 0.5, min = 0)]
            pub friction: f32,
            /// The share of speed that a bounce keeps. A contact takes the greater of its two.
            #[keel(min = 0, max = 1)]
            pub restitution: f32,
            /// Kilograms to a cubic metre, or to a square metre in 2D.
            #[keel(default = 1.0, min = 0)]
            pub density: f32,
            /// The name of its layer. Any name will do, up to 32 different ones.
            #[keel(default = "default".to_owned())]
            pub layer: String,
            /// The layers that it touches; empty for all. Both colliders of a pair must agree.
            pub collides_with: Vec<String>,
            /// The layers that it never touches.
            pub ignores: Vec<String>,
        }
    };
}

collider!(Collider3d, "collider3d", Vec3, Shape3d);
collider!(Collider2d, "collider2d", Vec2, Shape2d);
