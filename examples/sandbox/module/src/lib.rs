//! The sandbox's gameplay: spawners toss crates, and Space blasts them.
//!
//! Change a constant and save during `cargo xtask run sandbox`. The new code is swapped in, and
//! the crates fly on.
#![forbid(unsafe_code)]

use keel::prelude::*;
use keel::standard::input::Input;
use keel::standard::physics::{Body3d, BodyKind, Collider3d};
use keel::standard::render::Mesh;
use keel::world::Random;

/// Past this many, the oldest crate makes way for the newest.
const MAX_CRATES: usize = 60;
/// How fast Space throws the crates up, in metres a second.
const BLAST_SPEED: f32 = 9.0;
/// The crates are painted these colours in turn.
const PAINTS: [Color; 4] = [
    Color::WHITE,
    Color::rgb(1.0, 0.5, 0.45),
    Color::WHITE,
    Color::rgb(0.45, 0.85, 1.0),
];

/// Tosses crates from where its entity is.
#[derive(Component, Clone)]
#[keel(name = "sandbox.spawner")]
struct Spawner {
    /// The time from one crate to the next.
    #[keel(default = 10, min = 1, unit = "steps")]
    every: u64,
    /// How a crate leaves, give or take the `spread`.
    #[keel(unit = "m/s")]
    velocity: Vec3,
    /// How far each toss may stray, along each axis.
    #[keel(default = 2.0, min = 0, unit = "m/s")]
    spread: f32,
}

/// What the module remembers. Keel hands it to each new build, and rewinds it with the world.
#[derive(Data, Clone, Default)]
struct Sandbox {
    /// The crates in play, oldest first.
    crates: Vec<Entity>,
    tossed: u32,
}

impl Module for Sandbox {
    fn declare(module: &mut Declaration<Self>) {
        module.component::<Spawner>();
        module.requires::<dyn Input>();
        module.state(|sandbox| sandbox);
        module.system(Phase::Update, Self::toss);
        module.system(Phase::Update, Self::blast);
    }

    fn start(_: &Context) -> Result<Self> {
        Ok(Self::default())
    }
}

impl Sandbox {
    fn toss(&mut self, ctx: &Context) -> Result<()> {
        let (world, step) = (ctx.world(), ctx.time().step);
        world.each(|_, from: &Transform, spawner: &Spawner| {
            if step.is_multiple_of(spawner.every) {
                let paint = PAINTS[self.tossed as usize % PAINTS.len()];
                self.crates.push(new_crate(world, from, spawner, paint)?);
                self.tossed += 1;
            }
            Ok(())
        })?;
        let excess = self.crates.len().saturating_sub(MAX_CRATES);
        world.despawn_all(self.crates.drain(..excess).as_slice())
    }

    fn blast(&self, ctx: &Context) -> Result<()> {
        if !ctx.service::<dyn Input>().action("blast")?.pressed {
            return Ok(());
        }
        let mut random = ctx.world().random("sandbox.blast")?;
        ctx.world().each(|_, body: &mut Body3d| {
            if body.kind == BodyKind::Dynamic {
                body.velocity += (Vec3::Y + jitter(&mut random) * 0.3) * BLAST_SPEED;
                body.angular_velocity += jitter(&mut random) * 360.0;
            }
        })
    }
}

fn new_crate(world: World, from: &Transform, spawner: &Spawner, paint: Color) -> Result<Entity> {
    // Seeded, so every run and every replay tosses the same crates.
    let mut random = world.random("sandbox.toss")?;
    let scale = Vec3::splat(random.range(0.7..1.1));
    let mesh = Mesh {
        asset: "models/crate.obj".into(),
        color: paint,
        ..Mesh::default()
    };
    let body = Body3d {
        velocity: spawner.velocity + jitter(&mut random) * spawner.spread,
        angular_velocity: jitter(&mut random) * 240.0,
        ..Body3d::default()
    };
    let entity = world.spawn()?;
    world.set(entity, &Transform { scale, ..*from })?;
    world.set(entity, &mesh)?;
    world.set(entity, &body)?;
    world.set(entity, &Collider3d::default())?;
    Ok(entity)
}

/// A vector with each part from -1 to 1.
fn jitter(random: &mut Random) -> Vec3 {
    Vec3::from([(); 3].map(|()| random.range(-1.0..1.0)))
}

keel::module!(Sandbox, "sandbox");
