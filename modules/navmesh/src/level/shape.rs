//! Meshes and colliders, and their triangles.

use std::f32::consts::TAU;

use keel::prelude::*;
use keel::standard::assets::Model;
use keel::standard::physics::{Collider2d, Collider3d, Shape2d, Shape3d};

/// The corners round a circle.
const SIDES: u16 = 16;

/// A shape in its entity's space.
#[derive(Data, Clone, Default, PartialEq)]
pub struct Shape {
    form: Form,
    /// Whether it is 2D, and so counts as seen along Z.
    pub flat: bool,
    radius: f32,
    half_height: f32,
    points: Vec<Vec3>,
    pub offset: Vec3,
    pub asset: Asset,
    /// The hash of the asset's content.
    pub version: u64,
    /// Its bounds.
    pub min: Vec3,
    pub max: Vec3,
}

#[derive(Data, Clone, Copy, Default, PartialEq)]
enum Form {
    #[default]
    Model,
    /// A box for each two points.
    Boxes,
    Capsule,
    Cylinder,
    Convex,
    Polyline,
}

impl Shape {
    pub fn model(asset: Asset) -> Self {
        Self {
            asset,
            ..Self::default()
        }
    }

    /// A 2D rectangle, from two opposite corners.
    pub fn rectangle(corners: [Vec2; 2]) -> Self {
        Self {
            form: Form::Boxes,
            flat: true,
            points: corners.map(|corner| corner.extend(0.0)).into(),
            ..Self::default()
        }
    }

    pub fn of_3d(collider: &Collider3d) -> Self {
        let &Collider3d {
            radius,
            half_height,
            offset,
            half_extents,
            ..
        } = collider;
        let (plain, points, asset) = (
            Self {
                offset,
                ..Self::default()
            },
            collider.points.clone(),
            collider.asset.clone(),
        );
        match collider.shape {
            Shape3d::Sphere => Self {
                form: Form::Capsule,
                radius,
                ..plain
            },
            Shape3d::Capsule => Self {
                form: Form::Capsule,
                radius,
                half_height,
                ..plain
            },
            Shape3d::Cylinder => Self {
                form: Form::Cylinder,
                radius,
                half_height,
                ..plain
            },
            Shape3d::Convex => Self {
                form: Form::Convex,
                points,
                asset,
                ..plain
            },
            Shape3d::Polyline => Self {
                form: Form::Polyline,
                points,
                ..plain
            },
            Shape3d::Mesh => Self { asset, ..plain },
            _ => Self {
                form: Form::Boxes,
                points: vec![-half_extents, half_extents],
                ..plain
            },
        }
    }

    pub fn of_2d(collider: &Collider2d) -> Self {
        let &Collider2d {
            radius,
            half_height,
            offset,
            half_extents,
            ..
        } = collider;
        let plain = Self {
            offset: offset.extend(0.0),
            flat: true,
            ..Self::default()
        };
        let (points, asset) = (
            collider
                .points
                .iter()
                .map(|point| point.extend(0.0))
                .collect(),
            collider.asset.clone(),
        );
        match collider.shape {
            Shape2d::Circle => Self {
                form: Form::Capsule,
                radius,
                ..plain
            },
            Shape2d::Capsule => Self {
                form: Form::Capsule,
                radius,
                half_height,
                ..plain
            },
            Shape2d::Convex => Self {
                form: Form::Convex,
                points,
                asset,
                ..plain
            },
            Shape2d::Polyline => Self {
                form: Form::Polyline,
                points,
                ..plain
            },
            Shape2d::Mesh => Self { asset, ..plain },
            Shape2d::Boxes => Self {
                form: Form::Boxes,
                points,
                ..plain
            },
            _ => Self {
                offset: plain.offset,
                ..Self::rectangle([-half_extents, half_extents])
            },
        }
    }

    /// Whether its form is one that has no dents. A model may still have none.
    pub fn is_convex(&self) -> bool {
        self.form != Form::Model
    }

    /// Whether it is a tilemap's collider with no solid tile.
    pub fn is_blank(&self) -> bool {
        self.flat && self.form == Form::Boxes && self.points.is_empty()
    }

    /// The hash of all but its bounds, which follow from the rest.
    pub fn digest(&self) -> u64 {
        super::digest(&Self {
            min: Vec3::ZERO,
            max: Vec3::ZERO,
            ..self.clone()
        })
    }

    /// Without its offset.
    pub fn triangles(&self, model: &Model) -> Result<Vec<[Vec3; 3]>, String> {
        let ring = |y: f32, radius: f32| {
            let turns =
                (0..SIDES).map(|side| Vec2::from_angle(f32::from(side) / f32::from(SIDES) * TAU));
            turns.map(move |turn| Vec3::new(turn.x * radius, y, turn.y * radius))
        };
        match self.form {
            Form::Model => Ok(faces(&model.positions, model.indices.as_chunks().0)),
            Form::Boxes if self.flat => Ok(self
                .points
                .as_chunks()
                .0
                .iter()
                .flat_map(|&[a, b]| [[a, a.with_x(b.x), b], [a, b, a.with_y(b.y)]])
                .collect()),
            Form::Boxes => Ok(self
                .points
                .as_chunks()
                .0
                .iter()
                .flat_map(|&[a, b]| cuboid(a.min(b), a.max(b)))
                .collect()),
            Form::Polyline => Ok(self
                .points
                .windows(2)
                .map(|ends| [ends[0], ends[1], ends[1]])
                .collect()),
            Form::Cylinder => self.hull(
                [-1.0, 1.0]
                    .into_iter()
                    .flat_map(|end| ring(end * self.half_height, self.radius)),
            ),
            Form::Convex => self.hull(self.points.iter().chain(&model.positions).copied()),
            Form::Capsule => {
                let turns = (0..=SIDES / 4).map(|step| {
                    Vec2::from_angle(f32::from(step) / f32::from(SIDES) * TAU) * self.radius
                });
                self.hull(
                    turns
                        .flat_map(|turn| {
                            [-1.0, 1.0].map(|end| ring(end * (self.half_height + turn.y), turn.x))
                        })
                        .flatten(),
                )
            }
        }
    }

    fn hull(&self, points: impl Iterator<Item = Vec3>) -> Result<Vec<[Vec3; 3]>, String> {
        let points: Vec<_> = match self.flat {
            true => points
                .flat_map(|point| [point.with_z(0.0), point.with_z(1.0)])
                .collect(),
            false => points.collect(),
        };
        let hull = points
            .iter()
            .all(|point| point.is_finite())
            .then(|| parry3d::transformation::try_convex_hull(&points));
        let (corners, triangles) = hull
            .and_then(Result::ok)
            .ok_or("its collider's points enclose nothing")?;
        Ok(faces(&corners, &triangles))
    }
}

/// The triangles that have an area.
fn faces(corners: &[Vec3], triangles: &[[u32; 3]]) -> Vec<[Vec3; 3]> {
    let triangles = triangles.iter().map(|triangle| {
        triangle.map(|index| corners.get(index as usize).copied().unwrap_or(Vec3::NAN))
    });
    triangles
        .filter(|[a, b, c]| (b - a).cross(c - a).length_squared().is_normal())
        .collect()
}

fn cuboid(min: Vec3, max: Vec3) -> Vec<[Vec3; 3]> {
    let corners: Vec<_> = (0..8)
        .map(|bits| {
            Vec3::select(
                [bits & 1 != 0, bits & 2 != 0, bits & 4 != 0].into(),
                max,
                min,
            )
        })
        .collect();
    let sides = [
        [2, 6, 7, 3],
        [0, 1, 5, 4],
        [0, 4, 6, 2],
        [1, 3, 7, 5],
        [0, 2, 3, 1],
        [4, 5, 7, 6],
    ];
    faces(
        &corners,
        sides
            .map(|[a, b, c, d]| [[a, b, c], [a, c, d]])
            .as_flattened(),
    )
}
