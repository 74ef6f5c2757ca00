//! 3D physics on rapier. It gives `body3d`, `collider3d`, `joint3d` and `character3d` their
//! behaviour, sends `physics3d.contact`, and provides the `physics3d` service and its commands.
//! It requires the world, and uses assets for mesh colliders.
#![forbid(unsafe_code)]

mod dimension;
mod shared;

keel::module!(shared::Physics, "physics3d");
