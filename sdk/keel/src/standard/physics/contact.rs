//! What touched.

use glam::{Vec2, Vec3};

use crate::{Data, Entity, Message};

/// Which end of a contact a message is.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ContactPhase {
    /// The two have come to touch.
    #[default]
    Begin,
    /// They have parted, or one is gone.
    End,
}

macro_rules! contact {
    ($Contact:ident, $topic:literal, $Vector:ty) => {
        /// Two colliders began or ceased to touch. Each begin has one end, which repeats its
        /// fields but for the phase and the impulse.
        #[keel_macros::open]
        #[derive(Message, Clone, Debug, Default, PartialEq)]
        #[keel(name = $topic)]
        pub struct $Contact {
            /// The entity of one collider: the one with the lower id.
            pub a: Entity,
            /// The entity of the other.
            pub b: Entity,
            /// Whether they met or parted.
            pub phase: ContactPhase,
            /// Whether either is a trigger.
            pub trigger: bool,
            /// The entity of the body that `a` belongs to, or `a` if there is none.
            pub body_a: Entity,
            /// The same for `b`.
            pub body_b: Entity,
            /// Where they met.
            #[keel(unit = "m")]
            pub point: $Vector,
            /// The direction from `a` into `b`.
            pub normal: $Vector,
            /// How hard they met, over the first step. It is zero for a trigger and in an end.
            #[keel(unit = "N s")]
            pub impulse: f32,
        }
    };
}

contact!(Contact3d, "physics3d.contact", Vec3);
contact!(Contact2d, "physics2d.contact", Vec2);
