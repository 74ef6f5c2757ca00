//! Questions about space, and their answers.

use glam::{Vec2, Vec3};

use crate::{Data, Entity};

/// Which colliders a query sees. By default, all but triggers.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// Only those on these layers; empty for all.
    pub layers: Vec<String>,
    /// None on these entities, nor any that belongs to a body on one.
    pub exclude: Vec<Entity>,
    /// Whether triggers are seen too.
    pub triggers: bool,
}

macro_rules! query {
    ($Ray:ident, $Hit:ident, $Vector:ident) => {
        /// A straight path.
        #[derive(Data, Clone, Copy, Debug, PartialEq)]
        pub struct $Ray {
            /// Where it starts.
            #[keel(unit = "m")]
            pub origin: $Vector,
            /// Which way it goes. Its length does not matter, but is not zero.
            #[keel(default = $Vector::NEG_Y)]
            pub direction: $Vector,
            /// How far it goes.
            #[keel(unit = "m", default = 1e6, min = 0)]
            pub distance: f32,
        }

        /// Where a cast met a collider. One that starts inside meets it at distance zero.
        #[keel_macros::open]
        #[derive(Data, Clone, Copy, Debug, Default, PartialEq)]
        pub struct $Hit {
            /// The collider's entity.
            pub entity: Entity,
            /// The entity of its body, or `entity` if there is none.
            pub body: Entity,
            /// How far the cast had gone.
            #[keel(unit = "m")]
            pub distance: f32,
            /// The point on the collider.
            #[keel(unit = "m")]
            pub point: $Vector,
            /// The direction out of the collider there.
            pub normal: $Vector,
        }
    };
}

query!(Ray3d, Hit3d, Vec3);
query!(Ray2d, Hit2d, Vec2);
