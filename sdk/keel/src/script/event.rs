//! What happens to a script.

use glam::Vec3;

use crate::{Data, Entity, Message, Value};

/// A message to scripts. It arrives when the phase in which it was sent ends, or the next one if
/// it was sent in answer to another.
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default, PartialEq)]
#[keel(name = "script.message")]
pub struct Note {
    /// The entity whose scripts get it, or [`Entity::NONE`] for every script.
    pub to: Entity,
    /// The sender's entity, if it has one.
    pub from: Entity,
    /// What it is about.
    pub name: String,
    /// What it carries.
    pub value: Value,
}

/// A collision or an overlap, from one side. In 2D, Z is zero.
#[keel_macros::open]
#[derive(Data, Clone, Copy, Debug, Default, PartialEq)]
pub struct Touch {
    /// The entity of the other body, or of the other collider if it has no body.
    pub other: Entity,
    /// The entity of the other collider.
    pub other_collider: Entity,
    /// The entity of the collider on this side.
    pub collider: Entity,
    /// Where they met.
    #[keel(unit = "m")]
    pub point: Vec3,
    /// The direction from this side into the other.
    pub normal: Vec3,
    /// How hard they met. It is zero for an overlap and at an end.
    #[keel(unit = "N s")]
    pub impulse: f32,
}
