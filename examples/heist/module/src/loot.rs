//! What there is to steal.

use keel::script::prelude::*;

use crate::thief::Thief;

#[derive(Data, Clone, Copy, Default)]
pub enum Prize {
    #[default]
    Bottle,
    Key,
    Diamond,
}

/// Turns on the spot until the thief enters its trigger.
#[derive(Class, Clone, Default)]
pub struct Loot {
    pub prize: Prize,
}

impl Script for Loot {
    fn update(&mut self, api: &Api) -> Result<()> {
        api.rotate(Quat::from_rotation_y(1.5 * api.dt()))
    }

    fn overlap_begin(&mut self, api: &Api, touch: &Touch) -> Result<()> {
        if api.script::<Thief>(touch.other)?.is_none() {
            return Ok(());
        }
        api.with(touch.other, |thief: &mut Thief| match self.prize {
            Prize::Bottle => thief.bottles += 1,
            Prize::Key => thief.has_key = true,
            Prize::Diamond => thief.has_diamond = true,
        })?;
        api.play_sound("sounds/take.wav")?;
        api.destroy(api.entity())
    }
}
