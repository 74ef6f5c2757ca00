//! Runs the clock and the cross-fades of each [`Animator`]. The renderer turns those into poses.
//!
//! It sends [`ClipEnded`], and needs the world and [`Assets`]. All its state is in the components.
#![forbid(unsafe_code)]

mod durations;
mod playback;

use keel::prelude::*;
use keel::standard::animation::{Animator, ClipEnded};
use keel::standard::assets::Assets;
use keel::standard::render::Mesh;

use crate::durations::Durations;

#[derive(Default)]
struct Animation {
    durations: Durations,
}

impl Module for Animation {
    fn declare(module: &mut Declaration<Self>) {
        module.requires::<dyn Assets>();
        module.component::<Animator>();
        module.component::<Mesh>();
        module.sends::<ClipEnded>();
        module.system(Phase::PostUpdate, Self::step);
    }

    fn start(_: &Context) -> Result<Self> {
        Ok(Self::default())
    }
}

keel::module!(Animation, "animation");
