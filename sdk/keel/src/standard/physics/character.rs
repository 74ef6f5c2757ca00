//! What walks.

use glam::{Vec2, Vec3};

use crate::{Component, Entity};

macro_rules! character {
    ($Character:ident, $name:literal, $body:literal, $collider:literal, $Vector:ty) => {
        /// Walks a kinematic body: along walls, up slopes and steps, and with what it stands on.
        ///
        /// Up is against gravity. Without gravity it only slides, as in a game seen from above.
        #[keel_macros::open]
        #[derive(Component, Clone, Debug, PartialEq)]
        #[keel(name = $name, hosted, replicated, authority)]
        pub struct $Character {
            /// How it tries to move, relative to its ground. Write the level part to walk and the
            /// upward part to jump. Each step adds gravity; floors and ceilings take that away.
            #[keel(live, unit = "m/s")]
            pub velocity: $Vector,
            /// The steepest slope that it can stand on.
            #[keel(live, unit = "deg", default = 50.0, min = 0, max = 89)]
            pub max_slope: f32,
            /// The tallest step that it walks up or down; unset for a fifth of its height.
            #[keel(live, unit = "m")]
            pub step_height: Option<f32>,
            /// The mass with which it shoves dynamic bodies; zero leaves them be.
            #[keel(live, unit = "kg", default = 70.0, min = 0)]
            pub mass: f32,
            /// Whether it stands on something. Each step writes this.
            #[keel(live)]
            pub grounded: bool,
            /// The collider that it stands on. Each step writes this.
            #[keel(live)]
            pub ground: Option<Entity>,
            /// The kinematic body that it moves; by default its own entity's.
            #[keel(needs = $body)]
            pub body: Entity,
            /// The collider of that body that is its shape; by default its own entity's.
            #[keel(needs = $collider)]
            pub collider: Entity,
        }
    };
}

character!(Character3d, "character3d", "body3d", "collider3d", Vec3);
character!(Character2d, "character2d", "body2d", "collider2d", Vec2);
