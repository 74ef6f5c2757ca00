//! A second 3D physics module, to show that the standard one has no privilege. It takes over from
//! the components alone, in the middle of a game.
//!
//! It is a toy, whose bodies never turn. It refuses what it cannot do, and so passes the
//! conformance suite.
#![forbid(unsafe_code)]

mod solid;
mod step;

use keel::prelude::*;
use keel::standard::assets::Assets;
use keel::standard::physics::{
    Body3d, Collider3d, Contact3d, Filter, Hit3d, Physics3d, Push3d, Ray3d,
};

use solid::Solid;

/// The world runs hooks at order zero of [`Phase::Settle`].
const AFTER_HOOKS: i32 = 1;
/// The spin, in radians a second, that another physics module may leave on a resting body.
const STILL: f32 = 0.05;

#[derive(Data, Clone)]
struct Settings {
    /// The acceleration of free fall.
    #[keel(default = Vec3::new(0.0, -9.81, 0.0), unit = "m/s²")]
    gravity: Vec3,
}

struct SimplePhysics {
    gravity: Vec3,
    /// The contacts that have begun and not ended.
    contacts: Vec<Contact3d>,
    /// The colliders that have stopped in this phase. One that was only edited starts again.
    stopped: Vec<Entity>,
}

impl Module for SimplePhysics {
    fn declare(module: &mut Declaration<Self>) {
        module.settings::<Settings>();
        module.uses::<dyn Assets>();
        module.provides_physics3d();
        module.hooks::<Body3d>();
        module.hooks::<Collider3d>();
        module.state(|physics| &mut physics.contacts);
        module.system(Phase::Physics, Self::step);
        module.system_at(Phase::Settle, AFTER_HOOKS, Self::end_lost_contacts);
    }

    fn start(ctx: &Context) -> Result<Self> {
        let Settings { gravity } = ctx.settings()?;
        let (contacts, stopped) = (Vec::new(), Vec::new());
        Ok(Self {
            gravity,
            contacts,
            stopped,
        })
    }

    fn stop(&mut self, ctx: &Context) {
        if let Err(error) = self.end_lost_contacts(ctx) {
            keel::warn!("{error}");
        }
    }
}

/// Each step reads the components afresh, so the hooks only refuse what it would get wrong.
impl Hooks<Body3d> for SimplePhysics {
    fn on_start(&mut self, ctx: &Context, entity: Entity, body: Body3d) -> Result<()> {
        refuse(body.angular_velocity.length() > STILL, "bodies that turn")?;
        refuse(!body.lock_position.is_empty(), "`lock_position`")?;
        refuse(body.continuous, "`continuous`")?;
        refuse(ctx.world().parent(entity)?.is_some(), "bodies with parents")
    }

    fn on_live(&mut self, ctx: &Context, entity: Entity, body: Body3d) -> Result<bool> {
        self.on_start(ctx, entity, body).map(|()| true)
    }

    fn on_stop(&mut self, _: &Context, _: Entity) {}
}

impl Hooks<Collider3d> for SimplePhysics {
    fn on_start(&mut self, ctx: &Context, entity: Entity, collider: Collider3d) -> Result<()> {
        let (world, mut below) = (ctx.world(), entity);
        while let Some(parent) = world.parent(below)? {
            refuse(
                world.get::<Body3d>(parent)?.is_some(),
                "colliders on a body's children",
            )?;
            below = parent;
        }
        Solid::new(ctx, entity, collider)?;
        self.stopped.retain(|other| *other != entity);
        Ok(())
    }

    fn on_stop(&mut self, _: &Context, entity: Entity) {
        self.stopped.push(entity);
    }
}

fn refuse(asked: bool, what: &str) -> Result<()> {
    match asked {
        true => Err(Error::of(
            ErrorKind::Unsupported,
            format!("simple_physics has no {what}"),
        )),
        false => Ok(()),
    }
}

/// The two functions that every provider has. The service's others are optional.
impl Physics3d for SimplePhysics {
    fn cast_ray(&self, ctx: &Context, ray: Ray3d, filter: &Filter) -> Result<Option<Hit3d>> {
        let solids = Solid::all(ctx)?;
        let seen = solids.iter().filter(|solid| solid.passes(filter));
        let hits = seen.filter_map(|solid| solid.cast_ray(&ray));
        Ok(hits.min_by(|a, b| a.distance.total_cmp(&b.distance)))
    }

    fn apply_impulse(&mut self, ctx: &Context, entity: Entity, push: Push3d) -> Result<()> {
        let Some(mut body) = ctx.world().get::<Body3d>(entity)? else {
            let cause = format!("entity {entity} has no `body3d` to move");
            return Err(Error::invalid(cause));
        };
        refuse(
            push.angular != Vec3::ZERO || push.point.is_some(),
            "pushes that turn a body",
        )?;
        let collider = ctx.world().get::<Collider3d>(entity)?;
        let solid = collider
            .map(|collider| Solid::new(ctx, entity, collider))
            .transpose()?;
        body.velocity += push.linear * step::inverse_mass(&body, solid.as_ref());
        ctx.world().set(entity, &body)
    }
}

keel::module!(SimplePhysics, "simple_physics");
