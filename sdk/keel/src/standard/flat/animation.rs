//! Turning a sprite's frames.

use std::collections::BTreeMap;

use crate::{Component, Data};

/// What moves a [`SpriteClip`] on.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpriteClock {
    /// Seconds of the simulation.
    #[default]
    Time,
    /// Metres that the entity moves, so that feet keep pace with the ground.
    Distance,
}

/// A run of a sprite's frames.
#[keel_macros::open]
#[derive(Data, Clone, Debug, PartialEq)]
pub struct SpriteClip {
    /// Values for the sprite's `frame`, in order.
    pub frames: Vec<u32>,
    /// What moves it on.
    pub by: SpriteClock,
    /// Frames in a second, or in a metre.
    #[keel(default = 8.0, min = 0)]
    pub rate: f32,
    /// Whether it starts over. If not, it stays on its last frame.
    #[keel(default = true)]
    pub looping: bool,
    /// The frame to show in a step that does not move it on, such as one of standing.
    pub rest: Option<u32>,
}

/// Writes the `frame` of its entity's sprite in each step.
#[keel_macros::open]
#[derive(Component, Clone, Debug, PartialEq)]
#[keel(name = "sprite_animation", hosted, replicated)]
pub struct SpriteAnimation {
    /// Its clips, by name.
    #[keel(live)]
    pub clips: BTreeMap<String, SpriteClip>,
    /// The clip to play; empty for none. A change starts the new one from its beginning.
    #[keel(live)]
    pub clip: String,
    /// Multiplies the clip's rate.
    #[keel(live, default = 1.0, min = 0)]
    pub speed: f32,
    /// How far the clip has come, in frames. Each step writes this; write 0 to start over.
    #[keel(live, min = 0)]
    pub progress: f32,
    /// The clip that `progress` counts. Each step writes this.
    #[keel(live)]
    pub playing: String,
    /// Whether a clip that does not loop has ended. Each step writes this.
    #[keel(live)]
    pub finished: bool,
}
