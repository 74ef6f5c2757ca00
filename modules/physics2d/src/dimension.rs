//! What the shared source needs to know about two dimensions: the world's X and Y.

use keel::prelude::*;
use keel::standard::physics::Shape2d;
pub use keel::standard::physics::{
    Body2d as Body, Character2d as Character, Collider2d as Collider, Contact2d as Contact,
    Hit2d as Hit, Joint2d as Joint, Physics2d as Service, Push2d as Push, Ray2d as Ray,
};
use rapier::prelude::{
    JointAxis, LockedAxes, Rotation, Shape, SharedShape, TriMeshFlags, TypedShape,
};
pub use rapier::prelude::{Pose, Vector};
pub use rapier2d as rapier;

use crate::shared::shapes::{Blueprint, SIDES, sides};

/// The prefix of the module's commands.
pub const NAME: &str = "physics2d";

/// Declares the service, its contacts and its commands.
pub fn provide<M: Service + 'static>(module: &mut Declaration<M>) {
    module.provides_physics2d();
}

/// What a ball joint leaves free.
pub const ANGULAR_AXES: &[JointAxis] = &[JointAxis::AngX];

/// The part of a body that a step writes.
#[derive(Component, Clone, Copy, Default)]
#[keel(name = "body2d")]
pub struct Motion {
    pub velocity: Vec2,
    pub angular_velocity: f32,
    pub sleeping: bool,
}

/// From the world's vectors to rapier's.
pub fn flatten(vector: Vec3) -> Vector {
    vector.truncate()
}

/// From the world's poses to rapier's. Only the turn about Z counts.
pub fn pose(position: Vec3, rotation: Quat) -> Pose {
    let half = Vec2::new(rotation.w, rotation.z).normalize_or(Vec2::X);
    let Vec2 { x: cos, y: sin } = half.rotate(half);
    Pose::from_parts(
        flatten(position),
        Rotation::from_cos_sin_unchecked(cos, sin),
    )
}

/// From rapier's poses to the world's, at the depth of the former position.
pub fn lift(pose: &Pose, former_position: Vec3) -> (Vec3, Quat) {
    // Both point along half the angle; each loses its precision where the other is best.
    let (cos, sin) = (pose.rotation.cos(), pose.rotation.sin());
    let half = match cos >= 0.0 {
        true => Vec2::new(1.0 + cos, sin).normalize(),
        false => Vec2::new(sin, 1.0 - cos).normalize(),
    };
    let rotation = Quat::from_xyzw(0.0, 0.0, half.y, half.x);
    (pose.translation.extend(former_position.z), rotation)
}

pub fn spin_parts(spin: f32) -> [f32; 1] {
    [spin]
}

/// A body's rotation lock. It also takes the locked part out of its spin.
pub fn lock_rotation(body: &Body, spin: &mut f32) -> LockedAxes {
    if !body.lock_rotation {
        return LockedAxes::empty();
    }
    *spin = 0.0;
    LockedAxes::ROTATION_LOCKED_Z
}

/// Negative if a scaled triangle is clockwise, and zero if it has no area.
pub fn winding([a, b, c]: [Vector; 3], _scale: Vector) -> f32 {
    (b - a).perp_dot(c - a)
}

pub fn shape(blueprint: &Blueprint) -> Result<SharedShape> {
    match blueprint.collider.shape {
        Shape2d::Box => blueprint.cuboid(),
        Shape2d::Circle => blueprint.ball(),
        Shape2d::Capsule => blueprint.capsule(),
        Shape2d::Convex => blueprint.convex(),
        Shape2d::Polyline => blueprint.polyline(),
        // A closed model's back would cover its front a second time.
        Shape2d::Mesh => blueprint.mesh(TriMeshFlags::DELETE_DUPLICATE_TRIANGLES),
        Shape2d::Boxes => boxes(&blueprint.points()?),
        other => Err(Error::invalid(format_args!(
            "this build has no shape {other:?}"
        ))),
    }
}

fn boxes(corners: &[Vector]) -> Result<SharedShape> {
    let (pairs @ [_, ..], []) = corners.as_chunks::<2>() else {
        return Err(Error::invalid("boxes need `points`, two for each box"));
    };
    if (pairs.iter()).any(|[from, to]| from.cmpeq(*to).any()) {
        return Err(Error::invalid(
            "two of the `points` make a box with no width or no height",
        ));
    }
    let boxes = pairs.iter().map(|&[from, to]| {
        let Vector { x, y } = (to - from).abs() / 2.0;
        let middle = Pose::from_translation(from.midpoint(to));
        (middle, SharedShape::cuboid(x, y))
    });
    Ok(SharedShape::compound(boxes.collect()))
}

/// Points, and the pairs of them to join with lines.
pub fn outline(shape: &dyn Shape) -> (Vec<Vector>, Vec<[u32; 2]>) {
    let corners = match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => cuboid.to_polyline(),
        TypedShape::Ball(ball) => ball.to_polyline(SIDES),
        TypedShape::Capsule(capsule) => capsule.to_polyline(SIDES / 2),
        TypedShape::ConvexPolygon(hull) => hull.points().to_vec(),
        TypedShape::Polyline(line) => return (line.vertices().to_vec(), line.indices().to_vec()),
        TypedShape::TriMesh(mesh) => return (mesh.vertices().to_vec(), sides(mesh.indices())),
        TypedShape::Compound(boxes) => {
            let (mut points, mut lines) = (Vec::new(), Vec::new());
            for (pose, part) in boxes.shapes() {
                let ((corners, sides), first) = (outline(&**part), points.len() as u32);
                points.extend(corners.into_iter().map(|corner| pose * corner));
                lines.extend(sides.into_iter().map(|ends| ends.map(|end| first + end)));
            }
            return (points, lines);
        }
        _ => Vec::new(),
    };
    let count = corners.len() as u32;
    (
        corners,
        (0..count).map(|at| [at, (at + 1) % count]).collect(),
    )
}
