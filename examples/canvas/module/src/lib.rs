//! A figure, seen from above, who walks where the keys say and faces that way.
#![forbid(unsafe_code)]

use keel::prelude::*;
use keel::standard::flat::SpriteAnimation;
use keel::standard::input::Input;
use keel::standard::physics::Character2d;

/// Steers its entity's character, and picks the clip `left`, `right`, `up` or `down`.
#[derive(Component, Clone)]
#[keel(name = "walker.walker")]
struct Walker {
    #[keel(default = 4.0, unit = "m/s")]
    speed: f32,
}

struct Walking;

impl Module for Walking {
    fn declare(module: &mut Declaration<Self>) {
        module.component::<Walker>();
        module.requires::<dyn Input>();
        module.system(Phase::Update, Self::walk);
    }

    fn start(_: &Context) -> Result<Self> {
        Ok(Self)
    }
}

impl Walking {
    fn walk(&self, ctx: &Context) -> Result<()> {
        let (world, input) = (ctx.world(), ctx.service::<dyn Input>());
        let way = Vec2::new(input.axis("east")?, input.axis("north")?).clamp_length_max(1.0);
        world.each(|_, walker: &Walker, character: &mut Character2d| {
            character.velocity = way * walker.speed;
        })?;
        let clip = match way {
            Vec2 { x, .. } if x < 0.0 => "left",
            Vec2 { x, .. } if x > 0.0 => "right",
            Vec2 { y, .. } if y < 0.0 => "down",
            Vec2 { y, .. } if y > 0.0 => "up",
            _ => return Ok(()),
        };
        world.each(|_, _: &Walker, animation: &mut SpriteAnimation| animation.clip = clip.into())
    }
}

keel::module!(Walking, "walker");
