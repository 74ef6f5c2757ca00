//! The service again, as commands for tools and scripts.

use keel::prelude::*;
use keel::standard::physics::Filter;

use super::Physics;
use crate::dimension::rapier::prelude::AngVector;
use crate::dimension::{Collider, NAME, Push, Ray, Service, Vector};

#[derive(Data, Clone)]
struct Cast {
    /// Where it starts.
    #[keel(required, unit = "m")]
    origin: Vector,
    /// Which way it goes.
    #[keel(required)]
    direction: Vector,
    /// How far it goes.
    #[keel(default = Ray::default().distance, min = 0, unit = "m")]
    distance: f32,
    /// Which colliders it sees.
    filter: NamedFilter,
}

#[derive(Data, Clone, Default)]
struct ShapeCast {
    /// The fields of a collider.
    #[keel(required)]
    shape: Collider,
    /// How the shape is turned.
    #[keel(unit = "deg")]
    rotation: Quat,
    /// The path of the shape's origin.
    #[keel(required)]
    ray: Ray,
    /// Which colliders it sees.
    filter: NamedFilter,
}

#[derive(Data, Clone, Default)]
struct Overlap {
    /// The fields of a collider.
    #[keel(required)]
    shape: Collider,
    /// How the shape is turned.
    #[keel(unit = "deg")]
    rotation: Quat,
    /// Where the shape is.
    #[keel(required, unit = "m")]
    position: Vector,
    /// Which colliders it sees.
    filter: NamedFilter,
}

#[derive(Data, Clone, Default)]
struct NamedFilter {
    /// Only those on these layers; empty for all.
    layers: Vec<String>,
    /// The ids or names of colliders and bodies to pass over.
    exclude: Vec<String>,
    /// Whether triggers are seen too.
    triggers: bool,
}

#[derive(Data, Clone, Default)]
struct Shove {
    /// The id or name of the body's entity.
    #[keel(required)]
    entity: String,
    /// In the world's axes.
    linear: Vector,
    /// About the world's axes.
    angular: AngVector,
    /// Where in the world `linear` acts; unset for the centre of mass.
    #[keel(unit = "m")]
    point: Option<Vector>,
}

#[derive(Data, Clone, Default)]
struct Teleport {
    /// The id or name of the body's entity.
    #[keel(required)]
    entity: String,
    /// Where in the world it goes.
    #[keel(required, unit = "m")]
    position: Vector,
    /// How it is turned in the world; unset to keep that.
    #[keel(unit = "deg")]
    rotation: Option<Quat>,
}

pub fn declare(module: &mut Declaration<Physics>) {
    declare_queries(module);
    declare_edits(module);
}

fn declare_queries(module: &mut Declaration<Physics>) {
    module.command(
        Command::query(
            &format!("{NAME}.cast_ray"),
            "The first collider along a ray, or null.",
        ),
        |physics: &Physics, ctx: &Context, cast: Cast| {
            physics.cast_ray(ctx, cast.ray(), &cast.filter.resolve(ctx)?)
        },
    );
    module.command(
        Command::query(
            &format!("{NAME}.cast_ray_all"),
            "Every collider along a ray, nearest first.",
        ),
        |physics: &Physics, ctx: &Context, cast: Cast| {
            physics.cast_ray_all(ctx, cast.ray(), &cast.filter.resolve(ctx)?)
        },
    );
    module.command(
        Command::query(
            &format!("{NAME}.cast_shape"),
            "The first collider that a moving shape meets, or null.",
        ),
        |physics: &Physics, ctx: &Context, cast: ShapeCast| {
            let filter = cast.filter.resolve(ctx)?;
            physics.cast_shape(ctx, &cast.shape, cast.rotation, cast.ray, &filter)
        },
    );
    module.command(
        Command::query(
            &format!("{NAME}.overlap"),
            "The entities of the colliders that a shape overlaps.",
        ),
        |physics: &Physics, ctx: &Context, at: Overlap| {
            physics.overlap(
                ctx,
                &at.shape,
                at.rotation,
                at.position,
                &at.filter.resolve(ctx)?,
            )
        },
    );
}

fn declare_edits(module: &mut Declaration<Physics>) {
    module.command(
        Command::edit(
            &format!("{NAME}.apply_impulse"),
            "Changes a body's momentum as the next step begins.",
        ),
        |physics: &mut Physics, ctx: &Context, shove: Shove| {
            physics.apply_impulse(ctx, entity(ctx, &shove.entity)?, shove.push())
        },
    );
    module.command(
        Command::edit(
            &format!("{NAME}.apply_force"),
            "Pushes a body for the next step.",
        ),
        |physics: &mut Physics, ctx: &Context, shove: Shove| {
            physics.apply_force(ctx, entity(ctx, &shove.entity)?, shove.push())
        },
    );
    module.command(
        Command::edit(
            &format!("{NAME}.teleport"),
            "Puts a body somewhere without moving what it touches.",
        ),
        |physics: &mut Physics, ctx: &Context, to: Teleport| {
            physics.teleport(ctx, entity(ctx, &to.entity)?, to.position, to.rotation)
        },
    );
}

impl Cast {
    fn ray(&self) -> Ray {
        Ray {
            origin: self.origin,
            direction: self.direction,
            distance: self.distance,
        }
    }
}

impl Shove {
    fn push(&self) -> Push {
        Push {
            linear: self.linear,
            angular: self.angular,
            point: self.point,
            ..Default::default()
        }
    }
}

impl NamedFilter {
    fn resolve(&self, ctx: &Context) -> Result<Filter> {
        let exclude = self.exclude.iter().map(|text| entity(ctx, text));
        Ok(Filter {
            layers: self.layers.clone(),
            exclude: exclude.collect::<Result<_>>()?,
            triggers: self.triggers,
            ..Default::default()
        })
    }
}

fn entity(ctx: &Context, id_or_name: &str) -> Result<Entity> {
    ctx.world().resolve(&id_or_name.into())
}
