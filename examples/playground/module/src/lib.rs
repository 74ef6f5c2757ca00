//! The playground's gameplay: a character to walk among the joints, and to kick things with.
#![forbid(unsafe_code)]

use keel::prelude::*;
use keel::standard::input::Input;
use keel::standard::physics::{
    Body3d, Character3d, Collider3d, Filter, Joint3d, Physics3d, Push3d, Ray3d, Shape3d,
};
use keel::standard::render::{DebugLines, Line};

/// Below this height, the walker has fallen off the floor.
const ABYSS: f32 = -15.0;

/// Steers its entity's character by the player's keys.
#[derive(Component, Clone)]
#[keel(name = "playground.walker")]
struct Walker {
    #[keel(default = 4.5, unit = "m/s")]
    speed: f32,
    /// How fast a jump leaves the ground.
    #[keel(default = 5.0, unit = "m/s")]
    jump: f32,
    #[keel(default = 40.0, unit = "N s")]
    kick: f32,
    /// Where it returns after a fall.
    #[keel(unit = "m")]
    home: Vec3,
}

/// Reverses the motor of its entity's joint at intervals.
#[derive(Component, Clone)]
#[keel(name = "playground.shuttle")]
struct Shuttle {
    #[keel(default = 240, min = 1, unit = "steps")]
    every: u64,
}

/// Draws its entity's spring as a line.
#[derive(Component, Clone, Default)]
#[keel(name = "playground.cord")]
struct Cord {
    color: Color,
}

struct Playground;

impl Module for Playground {
    fn declare(module: &mut Declaration<Self>) {
        module.component::<Walker>();
        module.component::<Shuttle>();
        module.component::<Cord>();
        module.requires::<dyn Input>();
        module.requires::<dyn Physics3d>();
        module.sends::<DebugLines>();
        module.system(Phase::Update, Self::walk);
        module.system(Phase::Update, Self::act);
        module.system(Phase::Update, Self::shuttle);
        module.system(Phase::Frame, Self::draw_cords);
    }

    fn start(_: &Context) -> Result<Self> {
        Ok(Self)
    }
}

impl Playground {
    fn walk(&self, ctx: &Context) -> Result<()> {
        let input = ctx.service::<dyn Input>();
        let heading =
            Vec3::new(input.axis("across")?, 0.0, -input.axis("ahead")?).normalize_or_zero();
        let jump = input.action("jump")?.pressed;
        ctx.world().each(
            |_, walker: &Walker, character: &mut Character3d, at: &mut Transform| {
                character.velocity = (heading * walker.speed).with_y(character.velocity.y);
                if jump && character.grounded {
                    character.velocity.y = walker.jump;
                }
                if heading != Vec3::ZERO {
                    let facing = Quat::from_rotation_y(f32::atan2(-heading.x, -heading.z));
                    at.rotation = at.rotation.slerp(facing, 0.25);
                }
            },
        )
    }

    fn act(&self, ctx: &Context) -> Result<()> {
        let kicking = ctx.service::<dyn Input>().action("kick")?.pressed;
        // A teleport writes the transform, so it waits until the join has ended.
        let mut walkers = Vec::new();
        ctx.world()
            .each(|entity, walker: &Walker, at: &Transform| {
                walkers.push((entity, walker.clone(), *at))
            })?;
        for (entity, walker, at) in walkers {
            if at.position.y < ABYSS {
                ctx.service::<dyn Physics3d>()
                    .teleport(entity, walker.home, None)?;
            } else if kicking {
                kick(ctx, entity, &at, walker.kick)?;
            }
        }
        Ok(())
    }

    fn shuttle(&self, ctx: &Context) -> Result<()> {
        let step = ctx.time().step + 1;
        ctx.world()
            .each(|_, shuttle: &Shuttle, joint: &mut Joint3d| {
                if step.is_multiple_of(shuttle.every) {
                    joint.motor_speed = -joint.motor_speed;
                }
            })
    }

    fn draw_cords(&self, ctx: &Context) -> Result<()> {
        let mut lines = Vec::new();
        ctx.world().each(|entity, cord: &Cord, joint: &Joint3d| {
            if let (Some(other), Some(other_anchor)) = (joint.other, joint.other_anchor) {
                let ends = ctx.world().placements(&[entity, other])?;
                lines.push(Line {
                    from: ends[0].matrix().transform_point3(joint.anchor),
                    to: ends[1].matrix().transform_point3(other_anchor),
                    color: cord.color,
                });
            }
            Ok(())
        })?;
        ctx.send(&DebugLines {
            lines,
            ..Default::default()
        })
    }
}

/// Sweeps a foot forward, and pushes the first body that it meets.
fn kick(ctx: &Context, kicker: Entity, at: &Transform, impulse: f32) -> Result<()> {
    let physics = ctx.service::<dyn Physics3d>();
    let foot = Collider3d {
        shape: Shape3d::Sphere,
        radius: 0.3,
        ..Collider3d::default()
    };
    let ray = Ray3d {
        origin: at.position - Vec3::Y * 0.4,
        direction: at.forward(),
        distance: 1.2,
    };
    let filter = Filter {
        exclude: vec![kicker],
        ..Filter::default()
    };
    match physics.cast_shape(&foot, Quat::IDENTITY, ray, &filter)? {
        Some(hit) if ctx.world().get::<Body3d>(hit.body)?.is_some() => {
            let linear = (at.forward() + Vec3::Y / 2.0) * impulse;
            physics.apply_impulse(
                hit.body,
                Push3d {
                    linear,
                    point: Some(hit.point),
                    ..Push3d::default()
                },
            )
        }
        _ => Ok(()),
    }
}

keel::module!(Playground, "playground");
