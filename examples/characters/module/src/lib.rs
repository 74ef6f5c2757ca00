//! Robots that walk in circles or go through a routine, on hills that no file holds.
#![forbid(unsafe_code)]

use std::f32::consts::TAU;

use keel::prelude::*;
use keel::standard::animation::{Animator, ClipEnded};
use keel::standard::assets::{Assets, Model};

/// Cross-fades to the next of these clips whenever one ends.
#[derive(Component, Clone, Default)]
#[keel(name = "characters.routine")]
struct Routine {
    clips: Vec<String>,
}

/// Walks in a circle.
#[derive(Component, Clone, Default)]
#[keel(name = "characters.stroll")]
struct Stroll {
    #[keel(unit = "m/s")]
    speed: f32,
    #[keel(unit = "deg/s")]
    turn: f32,
}

struct Characters;

impl Module for Characters {
    fn declare(module: &mut Declaration<Self>) {
        module.requires::<dyn Assets>();
        module.component::<Routine>();
        module.component::<Stroll>();
        module.on(Self::next_clip);
        module.system(Phase::Update, Self::stroll);
    }

    fn start(ctx: &Context) -> Result<Self> {
        (ctx.service::<dyn Assets>()).put(&"memory:hills".into(), &hills())?;
        Ok(Self)
    }
}

impl Characters {
    fn next_clip(&self, ctx: &Context, ClipEnded { entity, clip, .. }: ClipEnded) -> Result<()> {
        let world = ctx.world();
        let clips = world.get::<Routine>(entity)?.unwrap_or_default().clips;
        let next = clips.iter().skip_while(|name| **name != clip).nth(1);
        let animator = world.get::<Animator>(entity)?;
        if let Some((next, mut animator)) = next.or(clips.first()).zip(animator) {
            animator.clip.clone_from(next);
            world.set(entity, &animator)?;
        }
        Ok(())
    }

    fn stroll(&self, ctx: &Context) -> Result<()> {
        let dt = ctx.time().dt;
        ctx.world().each(|_, at: &mut Transform, stroll: &Stroll| {
            at.rotation =
                (at.rotation * Quat::from_rotation_y(stroll.turn.to_radians() * dt)).normalize();
            // A glTF model faces +Z.
            at.position += at.rotation * Vec3::Z * stroll.speed * dt;
        })
    }
}

/// Rings of vertices about a flat middle. Its normals and its one submesh are made up for it.
fn hills() -> Model {
    const RINGS: u32 = 48;
    const SPOKES: u32 = 96;
    let mut model = Model::default();
    for (ring, spoke) in (0..=RINGS).flat_map(|ring| (0..SPOKES).map(move |spoke| (ring, spoke))) {
        let at = Vec2::from_angle(TAU * spoke as f32 / SPOKES as f32) * ring as f32;
        let waves = (at.x * 0.23 + 1.0).sin() * (at.y * 0.19).cos() + (at.x * 0.11).cos() * 0.5;
        let height = (waves + 1.5) * 1.3 * ((ring as f32 - 9.0) / 30.0).clamp(0.0, 1.0);
        let green = Vec3::new(0.3, 0.47, 0.3).lerp(Vec3::new(0.56, 0.6, 0.4), height / 4.0);
        model.positions.push(Vec3::new(at.x, height, at.y));
        model.colors.push(Color(green.extend(1.0).into()));
        if ring < RINGS {
            let [a, b] = [spoke, (spoke + 1) % SPOKES].map(|spoke| ring * SPOKES + spoke);
            (model.indices).extend([a, b, b + SPOKES, a, b + SPOKES, a + SPOKES]);
        }
    }
    model
}

keel::module!(Characters, "characters");
