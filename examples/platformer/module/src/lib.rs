//! The platformer's gameplay: a runner, coins to collect, a ferry and a pit.
#![forbid(unsafe_code)]

use std::f32::consts::TAU;

use keel::prelude::*;
use keel::standard::input::Input;
use keel::standard::physics::{Character2d, Contact2d, ContactPhase, Physics2d};

/// Steers its entity's character by the player's keys.
#[derive(Component, Clone)]
#[keel(name = "platformer.runner")]
struct Runner {
    #[keel(default = 6.0, unit = "m/s")]
    speed: f32,
    /// How fast a jump leaves the ground.
    #[keel(default = 11.0, unit = "m/s")]
    jump: f32,
    /// Where it returns after a fall into a pit.
    #[keel(unit = "m")]
    checkpoint: Vec2,
    /// How many it has collected.
    coins: u32,
}

/// What a trigger does to the runner.
#[derive(Data, Clone, Copy, Default)]
enum Effect {
    #[default]
    Coin,
    Pit,
}

/// Acts when the runner enters its entity's trigger.
#[derive(Component, Clone, Default)]
#[keel(name = "platformer.zone")]
struct Zone {
    effect: Effect,
}

/// Goes to and fro. Writing a kinematic body's transform is all it takes to carry riders.
#[derive(Component, Clone)]
#[keel(name = "platformer.ferry")]
struct Ferry {
    #[keel(unit = "m")]
    from: Vec2,
    #[keel(unit = "m")]
    to: Vec2,
    /// The time for a round trip.
    #[keel(default = 6.0, min = 0.1, unit = "s")]
    period: f32,
}

struct Platformer;

impl Module for Platformer {
    fn declare(module: &mut Declaration<Self>) {
        module.component::<Runner>();
        module.component::<Zone>();
        module.component::<Ferry>();
        module.requires::<dyn Input>();
        module.requires::<dyn Physics2d>();
        module.system(Phase::Update, Self::run);
        module.system(Phase::Update, Self::sail);
        module.on(Self::enter_zone);
    }

    fn start(_: &Context) -> Result<Self> {
        Ok(Self)
    }
}

impl Platformer {
    fn run(&self, ctx: &Context) -> Result<()> {
        let input = ctx.service::<dyn Input>();
        let (run, jump) = (input.axis("run")?, input.action("jump")?);
        ctx.world()
            .each(|_, runner: &Runner, character: &mut Character2d| {
                character.velocity.x = run * runner.speed;
                if jump.pressed && character.grounded {
                    character.velocity.y = runner.jump;
                } else if jump.released && character.velocity.y > 0.0 {
                    // Letting go early makes a lower jump.
                    character.velocity.y /= 2.0;
                }
            })
    }

    fn sail(&self, ctx: &Context) -> Result<()> {
        let time = ctx.time().step as f32 * ctx.time().dt;
        ctx.world().each(|_, ferry: &Ferry, at: &mut Transform| {
            let along = (1.0 - (time / ferry.period * TAU).cos()) / 2.0;
            at.position = ferry.from.lerp(ferry.to, along).extend(at.position.z);
        })
    }

    fn enter_zone(&self, ctx: &Context, contact: Contact2d) -> Result<()> {
        if contact.phase != ContactPhase::Begin || !contact.trigger {
            return Ok(());
        }
        let world = ctx.world();
        for (entity, trigger) in [(contact.a, contact.b), (contact.b, contact.a)] {
            let (Some(mut runner), Some(zone)) =
                (world.get::<Runner>(entity)?, world.get::<Zone>(trigger)?)
            else {
                continue;
            };
            match zone.effect {
                Effect::Coin => {
                    runner.coins += 1;
                    keel::info!("coins: {}", runner.coins);
                    world.set(entity, &runner)?;
                    world.despawn(trigger)?;
                }
                Effect::Pit => {
                    ctx.service::<dyn Physics2d>()
                        .teleport(entity, runner.checkpoint, None)?;
                }
            }
        }
        Ok(())
    }
}

keel::module!(Platformer, "platformer");
