//! Noises that guards hear, and that the player sees.

use keel::script::prelude::*;
use keel::standard::flat::Disc;
use keel::standard::perception::Noise;

/// How long a ripple takes to spread, in seconds.
const SPREAD: f32 = 0.55;

/// Makes a noise where the script's entity is, with a ripple that shows how far it carries.
pub fn make(api: &Api, kind: &str, range: f32) -> Result<()> {
    let position = api.position()?;
    api.perception().report_noise(&Noise {
        position: Some(position),
        range,
        r#type: kind.to_owned(),
        ..Noise::default()
    })?;
    let ripple = api.spawn(&"prefabs/ripple.yaml".into(), position + Vec3::Y * 0.08)?;
    api.with(ripple, |ripple: &mut Ripple| ripple.range = range)
}

/// A ring that widens and fades.
#[derive(Class, Clone, Default)]
pub struct Ripple {
    #[keel(unit = "m")]
    pub range: f32,
    progress: f32,
}

impl Script for Ripple {
    fn update(&mut self, api: &Api) -> Result<()> {
        self.progress += api.dt() / SPREAD;
        if self.progress >= 1.0 {
            return api.destroy(api.entity());
        }
        let left = 1.0 - self.progress;
        api.edit(|ring: &mut Disc| {
            ring.radius = self.range * (1.0 - left * left);
            ring.inner_radius = (ring.radius - 0.07).max(0.0);
            ring.color.0[3] = 0.6 * left;
        })
    }
}
