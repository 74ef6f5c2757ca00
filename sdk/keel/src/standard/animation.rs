//! Playing the clips of a model.

use crate::world::Component as _;
use crate::world::provider::ComponentSchema;
use crate::{Component, Data, Entity, Message};

/// Plays a clip of the model that its entity's `mesh` draws.
#[keel_macros::open]
#[derive(Component, Clone, Debug, PartialEq)]
#[keel(name = "animator", replicated)]
pub struct Animator {
    /// The clip's name; empty for the rest pose. Writing another starts a cross-fade.
    #[keel(live)]
    pub clip: String,
    /// 1 is as it was made, 0 holds still, and less plays backwards.
    #[keel(live, default = 1.0, min = -1000, max = 1000)]
    pub speed: f32,
    /// Whether the clip starts over at its end, or holds its last pose.
    #[keel(live, default = true)]
    pub looping: bool,
    /// How long a cross-fade takes.
    #[keel(live, default = 0.2, min = 0, unit = "s")]
    pub fade: f32,
    /// How far the clip has come. Write it to seek, or with `clip` to start partway.
    #[keel(live, min = 0, unit = "s")]
    pub time: f32,
    /// The clips that make the pose, with the newest last. The `animation` module keeps this.
    #[keel(live)]
    pub mix: Vec<Playback>,
}

/// One clip's share in a pose.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct Playback {
    /// The clip's name; empty for the rest pose.
    pub clip: String,
    /// How far it has come.
    #[keel(unit = "s")]
    pub time: f32,
    /// Its speed, which it keeps while it fades out.
    pub speed: f32,
    /// Whether it starts over at its end.
    pub looping: bool,
    /// Its share. Those of a mix come to 1.
    #[keel(min = 0, max = 1)]
    pub weight: f32,
}

/// An animator's clip has come to its end: once, or at each lap if it repeats.
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default, PartialEq)]
#[keel(name = "animation.ended")]
pub struct ClipEnded {
    /// The animator's entity.
    pub entity: Entity,
    /// The clip's name.
    pub clip: String,
}

pub(super) fn schemas() -> Vec<ComponentSchema> {
    vec![Animator::schema()]
}
