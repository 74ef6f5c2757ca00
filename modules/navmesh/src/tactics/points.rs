//! The patterns in which a query looks for places.

use std::f32::consts::TAU;

use keel::prelude::*;

use super::file::ASKER;

pub const MAX_POINTS: usize = 4096;

#[derive(Data, Clone)]
pub struct Points {
    pub shape: Shape,
    /// `self`, `target`, an entity's name or a tag.
    #[keel(default = ASKER.to_owned())]
    pub around: String,
    #[keel(default = 10.0, min = 0.001, max = 1e6, unit = "m")]
    pub radius: f32,
    /// Leaves the middle out. A ring with this has further rings inside it.
    #[keel(min = 0, max = 1e6, unit = "m")]
    pub inner_radius: Option<f32>,
    #[keel(default = 1.0, min = 0.001, max = 1e6, unit = "m")]
    pub spacing: f32,
    /// For `entities`: the tag that they have.
    pub tag: String,
    /// Whether to keep only places that the asker can walk to.
    #[keel(default = true)]
    pub reachable: bool,
}

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Shape {
    /// Rows and columns along the world's axes, cut to a circle.
    #[default]
    Grid,
    Ring,
    Entities,
}

impl Points {
    /// Each point of a grid or ring, from the centre. The work is in proportion to those taken.
    pub fn offsets(&self) -> Box<dyn Iterator<Item = Vec2> + '_> {
        match self.shape {
            Shape::Grid => Box::new(self.grid()),
            Shape::Ring => Box::new(self.rings()),
            Shape::Entities => Box::new(std::iter::empty()),
        }
    }

    pub fn covers(&self, distance: f32) -> bool {
        (self.inner_radius.unwrap_or(0.0)..=self.radius).contains(&distance)
    }

    fn grid(&self) -> impl Iterator<Item = Vec2> {
        let in_cells = |length: f32| f64::from(length) / f64::from(self.spacing);
        let outer = in_cells(self.radius) + 1e-4;
        let inner = (in_cells(self.inner_radius.unwrap_or(0.0)) - 1e-4).max(0.0);
        (-outer as i64..=outer as i64).flat_map(move |row| {
            let half_chord = |radius: f64| (radius * radius - (row as f64).powi(2)).max(0.0).sqrt();
            let (first, last) = (half_chord(inner).ceil() as i64, half_chord(outer) as i64);
            let columns = (-last..=-first.max(1)).chain(first..=last);
            columns.map(move |column| Vec2::new(column as f32, row as f32) * self.spacing)
        })
    }

    fn rings(&self) -> impl Iterator<Item = Vec2> {
        let width = self.radius - self.inner_radius.unwrap_or(self.radius);
        (0..=(width / self.spacing + 1e-4) as u64).flat_map(move |ring| {
            let radius = (self.radius - ring as f32 * self.spacing).max(0.0);
            let count = (TAU * radius / self.spacing).round().max(1.0);
            (0..count as u64).map(move |at| Vec2::from_angle(TAU * at as f32 / count) * radius)
        })
    }
}
