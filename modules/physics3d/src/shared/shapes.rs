//! From a collider's fields to a shape, refusing any that would upset the solver.

use keel::prelude::*;
use keel::standard::assets::{Assets, Model};

use crate::dimension::rapier::prelude::{Cuboid, DIM, Shape, SharedShape, TriMeshFlags};
use crate::dimension::{self, Collider, Vector};

/// The greatest number that physics takes. Products of a few such still fit in an `f32`.
const LARGEST: f32 = 1e9;
/// The least size and the least scale.
const SMALLEST: f32 = 1e-6;
/// How many sides stand for a round shape that is stretched or drawn.
pub const SIDES: u32 = if DIM == 2 { 32 } else { 16 };

/// Refuses NaN, infinity and what would soon become them.
pub fn in_range(field: &str, numbers: impl IntoIterator<Item = f32>) -> Result<()> {
    match numbers
        .into_iter()
        .find(|n| n.is_nan() || n.abs() > LARGEST)
    {
        Some(number) => Err(Error::invalid(format_args!(
            "`{field}` holds {number:e}; it must be a number from -{LARGEST:e} to {LARGEST:e}"
        ))),
        None => Ok(()),
    }
}

/// The same for fields that are at least zero.
pub fn not_negative(fields: &[(&str, f32)]) -> Result<()> {
    fields.iter().try_for_each(|(field, number)| {
        if *number < 0.0 {
            let cause = format!("`{field}` is {number}; it must not be negative");
            return Err(Error::invalid(cause));
        }
        in_range(field, [*number])
    })
}

/// A collider's fields, with the scale of its entity.
pub struct Blueprint<'a> {
    pub ctx: &'a Context,
    pub collider: &'a Collider,
    pub scale: Vector,
}

impl Blueprint<'_> {
    pub fn cuboid(&self) -> Result<SharedShape> {
        let half_extents = self.collider.half_extents;
        Self::check_size("half_extents", &half_extents.to_array())?;
        self.stretched(&Cuboid::new(half_extents))
    }

    pub fn ball(&self) -> Result<SharedShape> {
        self.stretched(&*SharedShape::ball(self.radius()?))
    }

    pub fn capsule(&self) -> Result<SharedShape> {
        self.stretched(&*SharedShape::capsule_y(
            self.half_height()?,
            self.radius()?,
        ))
    }

    pub fn convex(&self) -> Result<SharedShape> {
        let mut points = self.points()?;
        if !self.collider.asset.0.is_empty() {
            points.extend(self.model()?.0);
        }
        let spread = points
            .iter()
            .any(|point| point.distance(points[0]) > SMALLEST);
        let hull = spread.then(|| SharedShape::convex_hull(&points)).flatten();
        hull.filter(|hull| hull.mass_properties(1.0).mass().is_normal())
            .ok_or_else(|| {
                Error::invalid(
                    "`points` and `asset` enclose nothing; a convex shape needs an inside",
                )
            })
    }

    pub fn polyline(&self) -> Result<SharedShape> {
        let mut points = self.points()?;
        points.dedup();
        if points.len() < 2 {
            return Err(Error::invalid("a polyline needs two different `points`"));
        }
        Ok(SharedShape::polyline(points, None))
    }

    pub fn mesh(&self, flags: TriMeshFlags) -> Result<SharedShape> {
        if self.collider.asset.0.is_empty() {
            return Err(Error::invalid(
                "a mesh needs an `asset`, such as a model file",
            ));
        }
        let (vertices, indices) = self.model()?;
        let mut triangles = indices.as_chunks::<3>().0.to_vec();
        triangles.retain_mut(|triangle| {
            let corners = triangle.map(|index| vertices.get(index as usize));
            let [Some(a), Some(b), Some(c)] = corners else {
                return false;
            };
            let winding = dimension::winding([*a, *b, *c], self.scale);
            if winding < 0.0 {
                triangle.swap(1, 2);
            }
            winding != 0.0
        });
        let mesh = SharedShape::trimesh_with_flags(vertices, triangles, flags);
        mesh.map_err(|error| Error::invalid(error).at(&self.collider.asset))
    }

    pub fn radius(&self) -> Result<f32> {
        let radius = self.collider.radius;
        Self::check_size("radius", &[radius]).map(|()| radius)
    }

    pub fn half_height(&self) -> Result<f32> {
        let half = self.collider.half_height;
        Self::check_size("half_height", &[half]).map(|()| half)
    }

    /// Scales a shape that is its own mirror image.
    pub fn stretched(&self, shape: &dyn Shape) -> Result<SharedShape> {
        let scaled = shape.scale_dyn(self.scale.abs(), SIDES);
        let scaled = scaled.ok_or_else(|| Error::invalid("the scale flattens the shape"))?;
        Ok(SharedShape(scaled.into()))
    }

    fn check_size(field: &str, sizes: &[f32]) -> Result<()> {
        in_range(field, sizes.iter().copied())?;
        match sizes.iter().find(|size| **size < SMALLEST) {
            Some(size) => Err(Error::invalid(format_args!(
                "`{field}` holds {size}; a size must be above zero (at least {SMALLEST:e})"
            ))),
            None => Ok(()),
        }
    }

    pub fn points(&self) -> Result<Vec<Vector>> {
        self.scaled("points", self.collider.points.iter().copied())
    }

    fn model(&self) -> Result<(Vec<Vector>, Vec<u32>)> {
        let assets = self.ctx.service::<dyn Assets>();
        let model: Model = assets.get(&self.collider.asset)?;
        let vertices = model.positions.into_iter().map(dimension::flatten);
        Ok((self.scaled("asset", vertices)?, model.indices))
    }

    fn scaled(&self, field: &str, points: impl Iterator<Item = Vector>) -> Result<Vec<Vector>> {
        let points: Vec<Vector> = points.map(|point| point * self.scale).collect();
        in_range(field, points.iter().flat_map(Vector::to_array))?;
        Ok(points)
    }
}

/// Refuses a scale that leaves nothing of a shape.
pub fn check_scale(scale: Vector) -> Result<()> {
    in_range("scale", scale.to_array())?;
    if scale.abs().min_element() < SMALLEST {
        return Err(Error::invalid(format_args!(
            "its `scale`, through its parents, is {scale}; no part of it may be zero"
        )));
    }
    Ok(())
}

/// The three sides of each triangle.
pub fn sides(triangles: &[[u32; 3]]) -> Vec<[u32; 2]> {
    let sides = triangles
        .iter()
        .flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    sides.collect()
}
