//! What moves.

use glam::{Vec2, Vec3};

use crate::{Component, Data};

/// What moves a body.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyKind {
    /// Gravity, contacts, joints and pushes do.
    #[default]
    Dynamic,
    /// Nothing does.
    Static,
    /// The game does, through its velocity or its transform. It carries and shoves dynamic bodies.
    Kinematic,
}

/// An axis of the world.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Axis {
    /// To the right.
    #[default]
    X,
    /// Up.
    Y,
    /// Backward.
    Z,
}

macro_rules! body {
    ($Body:ident, $name:literal, $Vector:ty, $Spin:ty, $RotationLock:ty) => {
        /// A rigid body, made of the colliders on its entity and on that entity's descendants.
        #[keel_macros::open]
        #[derive(Component, Clone, Debug, PartialEq)]
        #[keel(name = $name, hosted, replicated)]
        pub struct $Body {
            /// What moves it.
            #[keel(live)]
            pub kind: BodyKind,
            /// In the world's axes. Each step writes a dynamic body's.
            #[keel(live, unit = "m/s")]
            pub velocity: $Vector,
            /// Counter-clockwise about the world's axes. Each step writes a dynamic body's.
            #[keel(live, unit = "deg/s")]
            pub angular_velocity: $Spin,
            /// Zero takes it from the colliders' densities, or 1 kg if they weigh nothing.
            #[keel(live, unit = "kg", min = 0)]
            pub mass: f32,
            /// Drag: at 1, the velocity falls to about a third in a second.
            #[keel(live, unit = "1/s", min = 0)]
            pub linear_damping: f32,
            /// The same for the angular velocity.
            #[keel(live, unit = "1/s", min = 0)]
            pub angular_damping: f32,
            /// Multiplies gravity: 0 floats, and a balloon has less.
            #[keel(live, default = 1.0)]
            pub gravity_scale: f32,
            /// The axes along which a dynamic body cannot move.
            #[keel(live)]
            pub lock_position: Vec<Axis>,
            /// Keeps a dynamic body from turning.
            #[keel(live)]
            pub lock_rotation: $RotationLock,
            /// Sweeps it against moving bodies too, as a bullet needs. Static ones always stop it.
            #[keel(live)]
            pub continuous: bool,
            /// Whether it stops being simulated when at rest, until something disturbs it.
            #[keel(live, default = true)]
            pub can_sleep: bool,
            /// Whether it is asleep. Each step writes this; any write to the body wakes it.
            #[keel(live)]
            pub sleeping: bool,
        }
    };
}

body!(Body3d, "body3d", Vec3, Vec3, Vec<Axis>);
body!(Body2d, "body2d", Vec2, f32, bool);
