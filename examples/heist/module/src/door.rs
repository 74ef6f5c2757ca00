//! Doors.

use keel::script::prelude::*;
use keel::standard::navigation::NavDoor;

use crate::thief::Thief;

/// How near someone must come for a door to open, in metres.
const REACH: f32 = 1.7;
/// How long it takes to open, in seconds.
const TRAVEL: f32 = 0.25;

/// Slides open for whoever comes near. While shut, it blocks sight and muffles noise.
#[derive(Class, Clone, Default)]
pub struct Door {
    /// A locked door stays shut, for guards too, until the thief brings the key.
    pub locked: bool,
    pub left: Entity,
    pub right: Entity,
    /// From 0 for shut to 1 for open.
    opening: f32,
}

impl Script for Door {
    fn create(&mut self, api: &Api) -> Result<()> {
        api.edit(|way: &mut NavDoor| way.open = !self.locked)
    }

    fn update(&mut self, api: &Api) -> Result<()> {
        let thieves = near(api, "thief")?;
        for &thief in &thieves {
            if self.locked
                && api
                    .script::<Thief>(thief)?
                    .is_some_and(|thief| thief.has_key)
            {
                self.locked = false;
                api.edit(|way: &mut NavDoor| way.open = true)?;
            }
        }
        let wanted = !self.locked && thieves.len() + near(api, "guard")?.len() > 0;
        if wanted && self.opening == 0.0 {
            api.play_sound_here("sounds/door.wav", 0.7, 14.0)?;
        }
        let change = if wanted { api.dt() } else { -api.dt() } / TRAVEL;
        let opening = (self.opening + change).clamp(0.0, 1.0);
        if opening != self.opening {
            self.opening = opening;
            self.slide_leaves(api)?;
        }
        Ok(())
    }
}

impl Door {
    fn slide_leaves(&self, api: &Api) -> Result<()> {
        for (leaf, side) in [(self.left, -1.0), (self.right, 1.0)] {
            let mut at: Transform = api.world().get(leaf)?.unwrap_or_default();
            at.position.x = side * (0.5 + 0.95 * self.opening);
            api.world().set(leaf, &at)?;
        }
        Ok(())
    }
}

/// Those with this tag who are within reach.
fn near(api: &Api, tag: &str) -> Result<Vec<Entity>> {
    let (door, all) = (api.position()?, api.world().tagged(tag)?);
    let placed = api.world().placements(&all)?.into_iter().zip(all);
    let within = placed.filter(|(at, _)| at.position.distance(door) < REACH);
    Ok(within.map(|(_, entity)| entity).collect())
}
