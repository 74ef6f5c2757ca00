//! Keeps a sliding body from catching on the seam between two flush colliders.
//!
//! A body rests a hair deep in a floor, so it meets the side of the next tile. Such a contact is
//! dropped: the two only graze, and the tile's top takes over once the body is on it.

use crate::dimension::rapier::parry::query::details::NormalConstraints;
use crate::dimension::rapier::parry::query::{
    ClosestPoints, Contact, ContactManifoldsWorkspace, DefaultQueryDispatcher,
    NonlinearRigidMotion, PersistentQueryDispatcher, QueryDispatcher, ShapeCastHit,
    ShapeCastOptions, ShapeDistance, ShapeIntersection, Unsupported,
};
use crate::dimension::rapier::parry::utils::PoseOpt;
use crate::dimension::rapier::prelude::{
    ContactData, ContactManifold, ContactManifoldData, Shape, ShapeType,
};
use crate::dimension::{Pose, Vector};

/// The highest lip that is ridden over, as a share of rapier's prediction distance. That makes it a
/// centimetre, which is twice as deep as rapier lets a body rest.
const LIP: f32 = 0.5;
/// Nor is a lip more than this share of either shape's thickness, or a coin would pass under a wall.
const MOST_OF_A_SHAPE: f32 = 0.25;
/// The cosine between a contact's normal and a face's, below which the contact is from the side.
/// Two corners that meet have a diagonal normal, which counts as that.
const SIDEWAYS: f32 = 0.75;

/// Rapier's own contacts, less those that graze a box. Its contact hooks could do the same, but a
/// pair with a hook is worked out anew in every step.
pub struct Seamless;

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for Seamless {
    fn contact_manifolds(
        &self,
        pos12: &Pose,
        g1: &dyn Shape,
        g2: &dyn Shape,
        prediction: f32,
        manifolds: &mut Vec<ContactManifold>,
        workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        DefaultQueryDispatcher
            .contact_manifolds(pos12, g1, g2, prediction, manifolds, workspace)?;
        let lip = prediction * LIP;
        for manifold in manifolds.iter_mut().filter(|it| !it.points.is_empty()) {
            let pose =
                (manifold.subshape_pos1()).inv_mul(&manifold.subshape_pos2().prepend_to(pos12));
            let grazing = of_part(g1, manifold.subshape1, |first| {
                of_part(g2, manifold.subshape2, |second| {
                    grazes(first, manifold.local_n1, second, &pose, lip)
                        || grazes(second, manifold.local_n2, first, &pose.inverse(), lip)
                })
            });
            if grazing {
                manifold.points.clear();
            }
        }
        Ok(())
    }

    fn contact_manifold_convex_convex(
        &self,
        pos12: &Pose,
        g1: &dyn Shape,
        g2: &dyn Shape,
        normals1: Option<&dyn NormalConstraints>,
        normals2: Option<&dyn NormalConstraints>,
        prediction: f32,
        manifold: &mut ContactManifold,
    ) -> Result<(), Unsupported> {
        DefaultQueryDispatcher
            .contact_manifold_convex_convex(pos12, g1, g2, normals1, normals2, prediction, manifold)
    }
}

/// Asks about one part of a shape that has many, or else about the whole.
fn of_part(shape: &dyn Shape, part: u32, ask: impl Fn(&dyn Shape) -> bool) -> bool {
    let Some(parts) = shape.as_composite_shape() else {
        return ask(shape);
    };
    let mut answer = false;
    parts.map_part_at(part, &mut |_, part, _| answer = ask(part));
    answer
}

/// Whether `shape` is a box, and `other` barely reaches past a face that the normal runs along.
/// The normal and the other's pose are in the box's space.
fn grazes(shape: &dyn Shape, normal: Vector, other: &dyn Shape, pose: &Pose, lip: f32) -> bool {
    let Some(half) = shape.as_cuboid().map(|cuboid| cuboid.half_extents) else {
        return false;
    };
    let bounds = other.compute_aabb(pose);
    let depth = (half - bounds.mins).min(bounds.maxs + half);
    let thickness = match other.shape_type() {
        ShapeType::Segment | ShapeType::Triangle => half * 2.0,
        _ => bounds.extents().min(half * 2.0),
    };
    let shallow = depth.cmplt((thickness * MOST_OF_A_SHAPE).min(Vector::splat(lip)));
    (shallow & normal.abs().cmplt(Vector::splat(SIDEWAYS))).any()
}

macro_rules! as_usual {
    ($($name:ident($($argument:ident: $type:ty),*) -> $answer:ty;)*) => {$(
        fn $name(&self, $($argument: $type),*) -> Result<$answer, Unsupported> {
            DefaultQueryDispatcher.$name($($argument),*)
        }
    )*};
}

impl QueryDispatcher for Seamless {
    as_usual! {
        intersection_test(pos12: &Pose, g1: &dyn Shape, g2: &dyn Shape) -> ShapeIntersection;
        distance(pos12: &Pose, g1: &dyn Shape, g2: &dyn Shape) -> ShapeDistance;
        contact(pos12: &Pose, g1: &dyn Shape, g2: &dyn Shape, prediction: f32) -> Option<Contact>;
        closest_points(pos12: &Pose, g1: &dyn Shape, g2: &dyn Shape, within: f32) -> ClosestPoints;
        cast_shapes(
            pos12: &Pose, velocity: Vector, g1: &dyn Shape, g2: &dyn Shape, options: ShapeCastOptions
        ) -> Option<ShapeCastHit>;
        cast_shapes_nonlinear(
            motion1: &NonlinearRigidMotion, g1: &dyn Shape, motion2: &NonlinearRigidMotion, g2: &dyn Shape,
            start: f32, end: f32, stop_inside: bool
        ) -> Option<ShapeCastHit>;
    }
}
