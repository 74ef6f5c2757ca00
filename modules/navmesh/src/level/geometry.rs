//! All that needs a bake when it changes.

use keel::glam::Mat3;
use keel::prelude::*;
use keel::standard::assets::Assets;
use keel::world::Placement;

use super::shape::Shape;
use super::{digest, lay_flat};
use crate::bake::Recipe;

#[derive(Data, Clone, Default)]
pub struct Geometry {
    /// In order of entity.
    pub pieces: Vec<Piece>,
    /// The areas and then the doors, each in order of entity.
    pub volumes: Vec<Volume>,
    /// Whether it is 2D.
    pub flat: bool,
    /// What had to be left out, and why.
    pub faults: Vec<String>,
    /// Of the pieces and the volumes; zero while there are none.
    pub digest: u64,
}

#[derive(Data, Clone, Default, PartialEq)]
pub struct Piece {
    pub entity: Entity,
    pub role: Role,
    pub shape: Shape,
    pub placement: Placement,
}

#[derive(Data, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Walkable where it is level enough. In 2D, a wall.
    #[default]
    Source,
    Obstacle,
    /// The ground of a 2D level.
    Floor,
}

/// The box of an area or a door, in mesh space.
#[derive(Data, Clone, Copy, Default, PartialEq)]
pub struct Volume {
    pub entity: Entity,
    pub centre: Vec3,
    pub rotation: Quat,
    pub half: Vec3,
    pub door: bool,
}

impl Geometry {
    pub fn seal(&mut self) {
        let empty = self.pieces.is_empty() && self.volumes.is_empty() && self.faults.is_empty();
        self.digest = if empty {
            0
        } else {
            digest(&vec![
                digest(&self.pieces),
                digest(&self.volumes),
                digest(&self.faults),
            ])
        };
    }

    pub fn check(&self) -> Result<(), String> {
        match self.faults.first() {
            _ if !self.pieces.is_empty() => Ok(()),
            Some(fault) => Err(format!("there is no geometry to bake: {fault}")),
            None => Err("there is no geometry to bake: give `nav_source` to an entity with a mesh, a collider or a tilemap".to_owned()),
        }
    }

    /// Whether an asset has other content now than these pieces had.
    pub fn has_stale_assets(&self, ctx: &Context) -> bool {
        let shapes = self
            .pieces
            .iter()
            .map(|piece| &piece.shape)
            .filter(|shape| !shape.asset.0.is_empty());
        let (assets, versions): (Vec<_>, Vec<_>) = shapes
            .map(|shape| (shape.asset.clone(), shape.version))
            .unzip();
        !assets.is_empty() && ctx.service::<dyn Assets>().versions(&assets).ok() != Some(versions)
    }

    /// Boxes in mesh space round all that is in one of the two and not in the other.
    pub fn differences(&self, other: &Self) -> Vec<[Vec3; 2]> {
        let pieces = unmatched(&self.pieces, &other.pieces, |piece| {
            (piece.entity, piece.role)
        });
        let volumes = unmatched(&self.volumes, &other.volumes, |volume| {
            (volume.door, volume.entity)
        });
        pieces
            .map(Piece::bounds)
            .chain(volumes.map(|volume| volume.bounds(0.0)))
            .collect()
    }
}

/// The items of two sorted lists that have no equal in the other.
pub fn unmatched<'a, T: PartialEq, Key: Ord>(
    one: &'a [T],
    other: &'a [T],
    key: fn(&T) -> Key,
) -> impl Iterator<Item = &'a T> {
    [(one, other), (other, one)]
        .into_iter()
        .flat_map(move |(these, those)| {
            these.iter().filter(move |item| {
                !those
                    .binary_search_by_key(&key(item), key)
                    .is_ok_and(|found| those[found] == **item)
            })
        })
}

impl Piece {
    /// In mesh space.
    pub fn bounds(&self) -> [Vec3; 2] {
        let (middle, half) = (
            self.shape.min.midpoint(self.shape.max),
            (self.shape.max - self.shape.min) / 2.0,
        );
        let [min, max] = turned_box(
            self.placement.matrix().transform_point3(middle),
            self.placement.rotation,
            half * self.placement.scale,
        );
        if self.shape.flat {
            [lay_flat(min.with_y(max.y)), lay_flat(max.with_y(min.y))]
        } else {
            [min, max]
        }
    }
}

fn turned_box(centre: Vec3, rotation: Quat, half: Vec3) -> [Vec3; 2] {
    let reach = Mat3::from_quat(rotation).abs() * half.abs();
    [centre - reach, centre + reach]
}

impl Volume {
    pub fn new(
        entity: Entity,
        placement: &Placement,
        half_extents: Vec3,
        door: bool,
        flat: bool,
    ) -> Self {
        let (centre, rotation, half) = (
            placement.position,
            placement.rotation.normalize(),
            (half_extents * placement.scale).abs(),
        );
        match flat {
            // A turn about Z becomes the same turn about Y.
            true => Self {
                entity,
                centre: lay_flat(centre),
                rotation: Quat::from_xyzw(rotation.x, rotation.z, -rotation.y, rotation.w),
                half: Vec3::new(half.x, half.z.max(1.0), half.y),
                door,
            },
            false => Self {
                entity,
                centre,
                rotation,
                half,
                door,
            },
        }
    }

    /// A shut door keeps agents off by their radius, as a wall does.
    fn reach(&self, radius: f32) -> Vec3 {
        self.half + if self.door { radius } else { 0.0 }
    }

    pub fn bounds(&self, radius: f32) -> [Vec3; 2] {
        turned_box(self.centre, self.rotation, self.reach(radius))
    }

    /// Tells whether a point of the ground is in the box, or so little below it that an agent's legs are.
    pub fn test(&self, recipe: &Recipe) -> impl Fn(Vec3) -> bool {
        let (inverse, reach) = (
            Mat3::from_quat(self.rotation.inverse()),
            self.reach(recipe.radius),
        );
        let (slack, legs) = (recipe.cell_height as f32, recipe.height / 2.0);
        move |point| {
            let level = point.with_y(self.centre.y.clamp(point.y - slack, point.y + legs));
            (inverse * (level - self.centre)).abs().cmple(reach).all()
        }
    }
}
