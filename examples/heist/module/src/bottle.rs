//! What the thief throws.

use keel::script::prelude::*;

use crate::noise;

/// How near to a guard's chest counts as a hit, in metres.
const HIT_WITHIN: f32 = 0.85;

/// Smashes on the first thing that it meets. Guards come to look, but one who is hit takes cover.
#[derive(Class, Clone)]
pub struct Bottle {
    /// How far away the smash is heard.
    #[keel(default = 8.0, unit = "m", min = 0)]
    pub range: f32,
    smashed: bool,
}

impl Script for Bottle {
    fn update(&mut self, api: &Api) -> Result<()> {
        let position = api.position()?;
        let guards = api.world().tagged("guard")?;
        for (&guard, at) in guards.iter().zip(api.world().placements(&guards)?) {
            if position.distance(at.position + Vec3::Y * 1.4) < HIT_WITHIN {
                api.blackboards().write(guard, "rattled", &true)?;
                return self.smash(api);
            }
        }
        Ok(())
    }

    fn collision_begin(&mut self, api: &Api, _: &Touch) -> Result<()> {
        self.smash(api)
    }
}

impl Bottle {
    fn smash(&mut self, api: &Api) -> Result<()> {
        if std::mem::replace(&mut self.smashed, true) {
            return Ok(());
        }
        api.play_sound_here("sounds/smash.wav", 1.0, 40.0)?;
        noise::make(api, "smash", self.range)?;
        api.destroy(api.entity())
    }
}
