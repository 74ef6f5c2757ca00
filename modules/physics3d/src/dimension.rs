//! What the shared source needs to know about three dimensions.

use keel::prelude::*;
use keel::standard::physics::{Axis, Shape3d};
pub use keel::standard::physics::{
    Body3d as Body, Character3d as Character, Collider3d as Collider, Contact3d as Contact,
    Hit3d as Hit, Joint3d as Joint, Physics3d as Service, Push3d as Push, Ray3d as Ray,
};
use rapier::prelude::{JointAxis, LockedAxes, Shape, SharedShape, TriMeshFlags, TypedShape};
pub use rapier::prelude::{Pose, Vector};
pub use rapier3d as rapier;

use crate::shared::shapes::{Blueprint, SIDES, sides};

/// The prefix of the module's commands.
pub const NAME: &str = "physics3d";

/// Declares the service, its contacts and its commands.
pub fn provide<M: Service + 'static>(module: &mut Declaration<M>) {
    module.provides_physics3d();
}

/// What a ball joint leaves free.
pub const ANGULAR_AXES: &[JointAxis] = &[JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ];

/// The part of a body that a step writes.
#[derive(Component, Clone, Copy, Default)]
#[keel(name = "body3d")]
pub struct Motion {
    pub velocity: Vec3,
    pub angular_velocity: Vec3,
    pub sleeping: bool,
}

/// From the world's vectors to rapier's.
pub fn flatten(vector: Vec3) -> Vector {
    vector
}

/// From the world's poses to rapier's.
pub fn pose(position: Vec3, rotation: Quat) -> Pose {
    Pose::from_parts(position, rotation.normalize())
}

/// From rapier's poses to the world's.
pub fn lift(pose: &Pose, _former_position: Vec3) -> (Vec3, Quat) {
    (pose.translation, pose.rotation)
}

pub fn spin_parts(spin: Vec3) -> [f32; 3] {
    spin.to_array()
}

/// A body's rotation locks. It also takes the locked part out of its spin.
pub fn lock_rotation(body: &Body, spin: &mut Vec3) -> LockedAxes {
    let locks = body.lock_rotation.iter().map(|axis| {
        spin[*axis as usize] = 0.0;
        match axis {
            Axis::X => LockedAxes::ROTATION_LOCKED_X,
            Axis::Y => LockedAxes::ROTATION_LOCKED_Y,
            Axis::Z => LockedAxes::ROTATION_LOCKED_Z,
        }
    });
    locks.collect()
}

/// Negative if a scaled triangle faces the wrong way, and zero if it has no area.
pub fn winding([a, b, c]: [Vector; 3], scale: Vector) -> f32 {
    (b - a).cross(c - a).length() * scale.signum().element_product()
}

pub fn shape(blueprint: &Blueprint) -> Result<SharedShape> {
    match blueprint.collider.shape {
        Shape3d::Box => blueprint.cuboid(),
        Shape3d::Sphere => blueprint.ball(),
        Shape3d::Capsule => blueprint.capsule(),
        Shape3d::Cylinder => {
            let cylinder = SharedShape::cylinder(blueprint.half_height()?, blueprint.radius()?);
            blueprint.stretched(&*cylinder)
        }
        Shape3d::Convex => blueprint.convex(),
        Shape3d::Polyline => blueprint.polyline(),
        // Without the fix, a body that slides over the mesh trips on the seams between triangles.
        Shape3d::Mesh => blueprint.mesh(TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED),
        other => Err(Error::invalid(format_args!(
            "this build has no shape {other:?}"
        ))),
    }
}

/// Points, and the pairs of them to join with lines.
pub fn outline(shape: &dyn Shape) -> (Vec<Vector>, Vec<[u32; 2]>) {
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => cuboid.to_outline(),
        TypedShape::Ball(ball) => ball.to_outline(SIDES),
        TypedShape::Capsule(capsule) => capsule.to_outline(SIDES),
        TypedShape::Cylinder(cylinder) => cylinder.to_outline(SIDES),
        TypedShape::ConvexPolyhedron(hull) => {
            let edges = hull.edges_adj_to_face().iter();
            let edges = edges.map(|edge| hull.edges()[*edge as usize].vertices);
            (hull.points().to_vec(), edges.collect())
        }
        TypedShape::Polyline(line) => (line.vertices().to_vec(), line.indices().to_vec()),
        TypedShape::TriMesh(mesh) => (mesh.vertices().to_vec(), sides(mesh.indices())),
        _ => Default::default(),
    }
}
