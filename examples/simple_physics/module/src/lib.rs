//! A second 3D physics module, to show that the standard one has no privilege. It takes over from
//! the components alone, in the middle of a game.
//!
//! It is a toy: a body moves as the largest ball that fits in its collider, and never turns.
#![forbid(unsafe_code)]

mod solid;
mod step;

use keel::prelude::*;
use keel::standard::assets::Assets;
use keel::standard::physics::{
    Body3d, BodyKind, Collider3d, Contact3d, Filter, Hit3d, Physics3d, Push3d, Ray3d,
};

use solid::Solid;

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
}

impl Module for SimplePhysics {
    fn declare(module: &mut Declaration<Self>) {
        module.settings::<Settings>();
        module.uses::<dyn Assets>();
        module.provides::<dyn Physics3d>();
        module.sends::<Contact3d>();
        module.hooks::<Body3d>();
        module.hooks::<Collider3d>();
        module.state(|physics| &mut physics.contacts);
        module.system(Phase::Physics, Self::step);
    }

    fn start(ctx: &Context) -> Result<Self> {
        let Settings { gravity } = ctx.settings()?;
        let contacts = Vec::new();
        Ok(Self { gravity, contacts })
    }
}

/// Each step reads the components afresh, so there is nothing to make or to drop.
impl Hooks<Body3d> for SimplePhysics {
    fn on_start(&mut self, _: &Context, _: Entity, _: Body3d) -> Result<()> {
        Ok(())
    }

    fn on_stop(&mut self, _: &Context, _: Entity) {}
}

impl Hooks<Collider3d> for SimplePhysics {
    fn on_start(&mut self, ctx: &Context, entity: Entity, collider: Collider3d) -> Result<()> {
        Solid::new(ctx, entity, collider).map(drop)
    }

    fn on_stop(&mut self, ctx: &Context, entity: Entity) {
        let others = |contact: &&Contact3d| contact.a != entity && contact.b != entity;
        let left = self.contacts.iter().filter(others).cloned().collect();
        if let Err(error) = self.report(ctx, left) {
            keel::warn!("{error}");
        }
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
        if body.kind == BodyKind::Dynamic {
            body.velocity += push.linear / if body.mass > 0.0 { body.mass } else { 1.0 };
        }
        ctx.world().set(entity, &body)
    }
}

keel::module!(SimplePhysics, "simple_physics");
