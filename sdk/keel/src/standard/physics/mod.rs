//! Rigid bodies in two and three dimensions.
//!
//! The two are the same but for their vectors, so each concept is written once, as a macro. 2D
//! physics works in the XY plane: it leaves an entity's Z alone, and turns it about Z only.
//!
//! Units are given for a game in metres. With another `length_unit`, lengths are in that.

mod body;
mod character;
mod collider;
mod commands;
mod contact;
mod joint;
mod query;
mod service;

pub use body::{Axis, Body2d, Body3d, BodyKind};
pub use character::{Character2d, Character3d};
pub use collider::{Collider2d, Collider3d, Shape2d, Shape3d};
pub use contact::{Contact2d, Contact3d, ContactPhase};
pub use joint::{Joint2d, Joint3d, JointKind};
pub use query::{Filter, Hit2d, Hit3d, Ray2d, Ray3d};
pub use service::{Physics2d, Physics2dClient, Physics3d, Physics3dClient, Push2d, Push3d};

use crate::world::Component;
use crate::world::provider::ComponentSchema;

pub(super) fn schemas() -> Vec<ComponentSchema> {
    vec![
        Body3d::schema(),
        Collider3d::schema(),
        Joint3d::schema(),
        Character3d::schema(),
        Body2d::schema(),
        Collider2d::schema(),
        Joint2d::schema(),
        Character2d::schema(),
    ]
}
