//! The clocks that turn sprites' frames.

use keel::prelude::*;
use keel::standard::flat::{SpriteAnimation, SpriteClip, SpriteClock};
use keel::unknown_name;

use crate::Tiles;

/// Where each animated entity was as the last step ended, in order of entity.
#[derive(Data, Clone, Default)]
pub struct Strides {
    entities: Vec<Entity>,
    positions: Vec<Vec3>,
}

/// The part of a sprite that a clock writes.
#[derive(Component, Clone, Default)]
#[keel(name = "sprite")]
struct Shown {
    frame: u32,
}

impl Strides {
    fn position(&self, entity: Entity) -> Option<Vec3> {
        let row = self.entities.binary_search(&entity).ok()?;
        self.positions.get(row).copied()
    }
}

impl Tiles {
    pub fn animate(&mut self, ctx: &Context) -> Result<()> {
        let (world, dt) = (ctx.world(), ctx.time().dt);
        let mut entities = Vec::new();
        world.each_active(|entity, _: &Clocked| entities.push(entity))?;
        entities.sort_unstable();
        let positions = (world.placements(&entities)?.iter())
            .map(|at| at.position)
            .collect();
        let now = Strides {
            entities,
            positions,
        };
        let before = std::mem::replace(&mut self.strides, now);
        if self.strides.entities.is_empty() {
            return Ok(());
        }
        world.each(
            |entity, animation: &mut SpriteAnimation, shown: &mut Shown| {
                let Some(now) = self.strides.position(entity) else {
                    return;
                };
                let walked = before.position(entity).map_or(0.0, |at| at.distance(now));
                shown.frame = advance(animation, dt, walked).unwrap_or(shown.frame);
            },
        )
    }
}

/// An animation without its fields, which are dear to copy.
#[derive(Component, Clone, Default)]
#[keel(name = "sprite_animation")]
struct Clocked {
    finished: bool,
}

/// Moves an animation on by one step, and gives the frame to show.
fn advance(animation: &mut SpriteAnimation, seconds: f32, metres: f32) -> Option<u32> {
    if animation.playing != animation.clip {
        // A scene may start a clip part of the way through.
        if !animation.playing.is_empty() {
            animation.progress = 0.0;
        }
        animation.playing.clone_from(&animation.clip);
    }
    let clip = animation.clips.get(&animation.clip)?;
    let passed = match clip.by {
        SpriteClock::Distance if metres < STILL => 0.0,
        SpriteClock::Distance => metres,
        _ => seconds,
    };
    let gained = passed * clip.rate * animation.speed;
    animation.progress = wrap(clip, animation.progress + gained);
    animation.finished = !clip.looping && animation.progress >= clip.frames.len() as f32;
    let frame = (clip.frames.get(animation.progress as usize)).or(clip.frames.last());
    clip.rest.filter(|_| gained == 0.0).or(frame.copied())
}

/// Less than this in a step is a solver's tremor, such as of a character who leans on a wall.
const STILL: f32 = 1e-4;

fn wrap(clip: &SpriteClip, progress: f32) -> f32 {
    let length = clip.frames.len() as f32;
    match clip.looping {
        _ if !progress.is_finite() || length == 0.0 => 0.0,
        true => progress.rem_euclid(length),
        false => progress.clamp(0.0, length),
    }
}

impl Hooks<SpriteAnimation> for Tiles {
    fn on_start(&mut self, _: &Context, _: Entity, animation: SpriteAnimation) -> Result<()> {
        let SpriteAnimation { clip, clips, .. } = &animation;
        if !clip.is_empty() && !clips.contains_key(clip) {
            let names = clips.keys().map(String::as_str);
            return Err(Error::invalid(unknown_name("clip", clip, names)));
        }
        match clips.iter().find(|(_, clip)| clip.frames.is_empty()) {
            Some((name, _)) => Err(Error::invalid(format_args!(
                "the clip `{name}` has no `frames`; list at least one"
            ))),
            None => Ok(()),
        }
    }

    fn on_live(&mut self, ctx: &Context, entity: Entity, new: SpriteAnimation) -> Result<bool> {
        self.on_start(ctx, entity, new).map(|()| true)
    }

    fn on_stop(&mut self, _: &Context, _: Entity) {}
}
