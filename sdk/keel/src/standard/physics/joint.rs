//! What holds bodies together.

use glam::{Quat, Vec2, Vec3};

use crate::{Component, Data, Entity};

/// The motion that a joint leaves free.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum JointKind {
    /// None.
    #[default]
    Fixed,
    /// Turning about the axis, or about Z in 2D.
    Hinge,
    /// Moving along the axis.
    Slider,
    /// Turning about the anchor. In 2D it is a hinge.
    Ball,
    /// All, but `stiffness` pulls the anchors to the distance `rest`.
    Spring,
}

macro_rules! joint {
    ($Joint:ident, $name:literal, $body:literal, $Vector:ident) => {
        /// Ties a body to another, or to the world. It is active while its bodies are.
        ///
        /// Its position is in degrees for a hinge or a ball, and in metres for a slider or a spring.
        #[keel_macros::open]
        #[derive(Component, Clone, Debug, PartialEq)]
        #[keel(name = $name, hosted)]
        pub struct $Joint {
            /// The motion that it leaves free.
            #[keel(live)]
            pub kind: JointKind,
            /// The body that it holds; by default its own entity's.
            #[keel(live, needs = $body)]
            pub body: Entity,
            /// The body that it holds on to; unset for the world.
            #[keel(live, needs = $body)]
            pub other: Option<Entity>,
            /// Where it is in the space of `body`.
            #[keel(live, unit = "m")]
            pub anchor: $Vector,
            /// What it turns about or slides along, in the space of `body`.
            #[keel(live, default = $Vector::Y)]
            pub axis: $Vector,
            /// Where it is in the space of `other`. If unset, the next step writes where `anchor`
            /// is then; for a spring between two bodies, the origin of `other`.
            #[keel(live, unit = "m")]
            pub other_anchor: Option<$Vector>,
            /// The rotation of `body` in the space of `other` at position zero. If unset, the next
            /// step writes what it is then.
            #[keel(live, unit = "deg")]
            pub other_rotation: Option<Quat>,
            /// The least and the greatest position. A ball has them about each of its axes, and a
            /// spring has only the greatest, like a rope.
            #[keel(live)]
            pub limits: Option<Vec2>,
            /// The change of position in a second that the motor aims for.
            #[keel(live)]
            pub motor_speed: f32,
            /// The motor's greatest force or torque; zero for no motor.
            #[keel(live, min = 0)]
            pub motor_force: f32,
            /// The position to which `stiffness` pulls.
            #[keel(live)]
            pub rest: f32,
            /// The force for each metre, or the torque for each radian, away from `rest`.
            #[keel(live, min = 0)]
            pub stiffness: f32,
            /// The force or torque against each metre or radian a second.
            #[keel(live, min = 0)]
            pub damping: f32,
            /// Whether the two bodies still touch each other.
            #[keel(live)]
            pub collide: bool,
        }
    };
}

joint!(Joint3d, "joint3d", "body3d", Vec3);
joint!(Joint2d, "joint2d", "body2d", Vec2);
