//! The service again, as commands for tools, scripts and tests. Every provider has the same ones.

use super::Filter;
use crate::{Context, Data, Entity, Result};

#[derive(Data, Clone, Default)]
struct NamedFilter {
    /// Only those on these layers; empty for all.
    layers: Vec<String>,
    /// The ids or names of colliders and bodies to pass over.
    exclude: Vec<String>,
    /// Whether triggers are seen too.
    triggers: bool,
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

macro_rules! commands {
    (
        $name:ident, $provides:ident, $Vector:ty, $Spin:ty,
        $Physics:ident, $Contact:ident, $Collider:ident, $Ray:ident, $Push:ident
    ) => {
        mod $name {
            use glam::Quat;

            use super::{NamedFilter, entity};
            use crate::standard::physics::{$Collider, $Contact, $Physics, $Push, $Ray};
            use crate::{Command, Context, Data, Declaration};

            #[derive(Data, Clone)]
            struct Cast {
                /// Where it starts.
                #[keel(required, unit = "m")]
                origin: $Vector,
                /// Which way it goes.
                #[keel(required)]
                direction: $Vector,
                /// How far it goes.
                #[keel(default = $Ray::default().distance, min = 0, unit = "m")]
                distance: f32,
                /// Which colliders it sees.
                filter: NamedFilter,
            }

            #[derive(Data, Clone, Default)]
            struct Casts {
                /// Each with its `origin`, `direction` and `distance`.
                #[keel(required)]
                rays: Vec<$Ray>,
                /// Which colliders they see.
                filter: NamedFilter,
            }

            #[derive(Data, Clone, Default)]
            struct ShapeCast {
                /// The fields of a collider.
                #[keel(required)]
                shape: $Collider,
                /// How the shape is turned.
                #[keel(unit = "deg")]
                rotation: Quat,
                /// The path of the shape's origin.
                #[keel(required)]
                ray: $Ray,
                /// Which colliders it sees.
                filter: NamedFilter,
            }

            #[derive(Data, Clone, Default)]
            struct Overlap {
                /// The fields of a collider.
                #[keel(required)]
                shape: $Collider,
                /// How the shape is turned.
                #[keel(unit = "deg")]
                rotation: Quat,
                /// Where the shape is.
                #[keel(required, unit = "m")]
                position: $Vector,
                /// Which colliders it sees.
                filter: NamedFilter,
            }

            #[derive(Data, Clone, Default)]
            struct Shove {
                /// The id or name of the body's entity.
                #[keel(required)]
                entity: String,
                /// In the world's axes.
                linear: $Vector,
                /// About the world's axes.
                angular: $Spin,
                /// Where in the world `linear` acts; unset for the centre of mass.
                #[keel(unit = "m")]
                point: Option<$Vector>,
            }

            #[derive(Data, Clone, Default)]
            struct Teleport {
                /// The id or name of the body's entity.
                #[keel(required)]
                entity: String,
                /// Where in the world it goes.
                #[keel(required, unit = "m")]
                position: $Vector,
                /// How it is turned in the world; unset to keep that.
                #[keel(unit = "deg")]
                rotation: Option<Quat>,
            }

            impl Cast {
                fn ray(&self) -> $Ray {
                    $Ray {
                        origin: self.origin,
                        direction: self.direction,
                        distance: self.distance,
                    }
                }
            }

            impl Shove {
                fn push(&self) -> $Push {
                    $Push {
                        linear: self.linear,
                        angular: self.angular,
                        point: self.point,
                        ..Default::default()
                    }
                }
            }

            impl<M: $Physics + 'static> Declaration<M> {
                #[doc = concat!("Is the game's physics: provides [`", stringify!($Physics), "`], sends")]
                /// its contacts, and serves each of the service's functions as a command. The module
                /// still declares the hooks of the components that it simulates.
                pub fn $provides(&mut self) {
                    self.requires_world();
                    self.provides::<dyn $Physics>();
                    self.sends::<$Contact>();
                    declare_queries(self);
                    declare_edits(self);
                }
            }

            fn declare_queries<M: $Physics + 'static>(module: &mut Declaration<M>) {
                let doc = "The first collider along a ray, or null.";
                module.command(
                    Command::query(concat!(stringify!($name), ".cast_ray"), doc),
                    |physics: &M, ctx: &Context, cast: Cast| {
                        physics.cast_ray(ctx, cast.ray(), &cast.filter.resolve(ctx)?)
                    },
                );
                let doc = "The first collider along each of many rays, or null.";
                module.command(
                    Command::query(concat!(stringify!($name), ".cast_rays"), doc),
                    |physics: &M, ctx: &Context, casts: Casts| {
                        physics.cast_rays(ctx, &casts.rays, &casts.filter.resolve(ctx)?)
                    },
                );
                let doc = "Every collider along a ray, nearest first.";
                module.command(
                    Command::query(concat!(stringify!($name), ".cast_ray_all"), doc),
                    |physics: &M, ctx: &Context, cast: Cast| {
                        physics.cast_ray_all(ctx, cast.ray(), &cast.filter.resolve(ctx)?)
                    },
                );
                let doc = "The first collider that a moving shape meets, or null.";
                module.command(
                    Command::query(concat!(stringify!($name), ".cast_shape"), doc),
                    |physics: &M, ctx: &Context, cast: ShapeCast| {
                        let filter = cast.filter.resolve(ctx)?;
                        physics.cast_shape(ctx, &cast.shape, cast.rotation, cast.ray, &filter)
                    },
                );
                let doc = "The entities of the colliders that a shape overlaps.";
                module.command(
                    Command::query(concat!(stringify!($name), ".overlap"), doc),
                    |physics: &M, ctx: &Context, at: Overlap| {
                        let filter = at.filter.resolve(ctx)?;
                        physics.overlap(ctx, &at.shape, at.rotation, at.position, &filter)
                    },
                );
            }

            fn declare_edits<M: $Physics + 'static>(module: &mut Declaration<M>) {
                let doc = "Changes a body's momentum as the next step begins.";
                module.command(
                    Command::edit(concat!(stringify!($name), ".apply_impulse"), doc),
                    |physics: &mut M, ctx: &Context, shove: Shove| {
                        physics.apply_impulse(ctx, entity(ctx, &shove.entity)?, shove.push())
                    },
                );
                let doc = "Pushes a body for the next step.";
                module.command(
                    Command::edit(concat!(stringify!($name), ".apply_force"), doc),
                    |physics: &mut M, ctx: &Context, shove: Shove| {
                        physics.apply_force(ctx, entity(ctx, &shove.entity)?, shove.push())
                    },
                );
                let doc = "Puts a body somewhere without moving what it touches.";
                module.command(
                    Command::edit(concat!(stringify!($name), ".teleport"), doc),
                    |physics: &mut M, ctx: &Context, to: Teleport| {
                        physics.teleport(ctx, entity(ctx, &to.entity)?, to.position, to.rotation)
                    },
                );
            }
        }
    };
}

commands! { physics3d, provides_physics3d, glam::Vec3, glam::Vec3, Physics3d, Contact3d, Collider3d, Ray3d, Push3d }
commands! { physics2d, provides_physics2d, glam::Vec2, f32, Physics2d, Contact2d, Collider2d, Ray2d, Push2d }
