//! What a physics module does when asked.

use glam::{Quat, Vec2, Vec3};

use super::{Collider2d, Collider3d, Filter, Hit2d, Hit3d, Ray2d, Ray3d};
use crate::{Context, Data, Entity, Error, ErrorKind, Result, service};

macro_rules! physics {
    ($Physics:ident, $name:literal, $Push:ident, $Vector:ty, $Spin:ty, $Collider:ty, $Ray:ty, $Hit:ty) => {
        /// A force with a torque, or an impulse with an angular impulse, in the world's axes.
        #[keel_macros::open]
        #[derive(Data, Clone, Copy, Debug, Default, PartialEq)]
        pub struct $Push {
            /// In newtons, or newton seconds.
            pub linear: $Vector,
            /// In newton metres, or newton metre seconds.
            pub angular: $Spin,
            /// Where in the world `linear` acts; unset for the centre of mass.
            #[keel(unit = "m")]
            pub point: Option<$Vector>,
        }

        /// Casts through the colliders, and pushes bodies.
        ///
        /// Queries see the world as the last phase left it. Pushes act in the next physics phase,
        /// so a body can be pushed as soon as it is spawned; only a dynamic one yields.
        #[service(name = $name, version = 1)]
        pub trait $Physics {
            /// The first collider along a ray.
            fn cast_ray(&self, ctx: &Context, ray: $Ray, filter: &Filter) -> Result<Option<$Hit>>;

            /// Changes a body's momentum at once.
            fn apply_impulse(&mut self, ctx: &Context, body: Entity, push: $Push) -> Result<()>;

            /// The first collider along each of many rays, in one call.
            fn cast_rays(
                &self,
                ctx: &Context,
                rays: &[$Ray],
                filter: &Filter,
            ) -> Result<Vec<Option<$Hit>>> {
                rays.iter()
                    .map(|ray| self.cast_ray(ctx, *ray, filter))
                    .collect()
            }

            /// Every collider along a ray, nearest first.
            fn cast_ray_all(
                &self,
                _ctx: &Context,
                _ray: $Ray,
                _filter: &Filter,
            ) -> Result<Vec<$Hit>> {
                Err(lacks("cast_ray_all"))
            }

            /// The first collider that a shape meets as it moves along a ray.
            fn cast_shape(
                &self,
                _ctx: &Context,
                _shape: &$Collider,
                _rotation: Quat,
                _ray: $Ray,
                _filter: &Filter,
            ) -> Result<Option<$Hit>> {
                Err(lacks("cast_shape"))
            }

            /// The entities of the colliders that a shape overlaps, in order of id.
            fn overlap(
                &self,
                _ctx: &Context,
                _shape: &$Collider,
                _rotation: Quat,
                _position: $Vector,
                _filter: &Filter,
            ) -> Result<Vec<Entity>> {
                Err(lacks("overlap"))
            }

            /// Pushes a body for the length of one step.
            fn apply_force(&mut self, _ctx: &Context, _body: Entity, _push: $Push) -> Result<()> {
                Err(lacks("apply_force"))
            }

            /// Puts a body at a place in the world without passing through the space between, so
            /// that it gives no velocity to what it touches. It keeps its own.
            fn teleport(
                &mut self,
                _ctx: &Context,
                _body: Entity,
                _position: $Vector,
                _rotation: Option<Quat>,
            ) -> Result<()> {
                Err(lacks("teleport"))
            }
        }
    };
}

physics!(
    Physics3d,
    "physics3d",
    Push3d,
    Vec3,
    Vec3,
    Collider3d,
    Ray3d,
    Hit3d
);
physics!(
    Physics2d,
    "physics2d",
    Push2d,
    Vec2,
    f32,
    Collider2d,
    Ray2d,
    Hit2d
);

fn lacks(function: &str) -> Error {
    let message = format!("this physics module has no `{function}`");
    Error::of(ErrorKind::Unsupported, message)
}
