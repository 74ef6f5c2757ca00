//! 2D physics on rapier. It gives `body2d`, `collider2d`, `joint2d` and `character2d` their
//! behaviour, sends `physics2d.contact`, and provides the `physics2d` service and its commands.
//! It requires the world, and uses assets for mesh colliders.
#![forbid(unsafe_code)]

mod dimension;
#[path = "../../physics3d/src/shared/mod.rs"]
mod shared;

keel::module!(shared::Physics, "physics2d");
