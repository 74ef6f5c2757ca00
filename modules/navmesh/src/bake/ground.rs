//! The height of a region's ground.

use keel::glam::IVec2;
use keel::prelude::*;

use super::voxels::{STEPS, Voxels, scan};
use super::{NONE, TILE};

/// How many cells beyond its region the grid goes, as polygons stray a little outside.
const APRON: i32 = 4;
/// Ground that varies by fewer metres than this is level.
const LEVEL: f32 = 1e-3;

/// A grid of heights at the middles of cells.
#[derive(Data, Clone, Default)]
pub struct Ground {
    /// The first cell.
    x: i32,
    z: i32,
    width: i32,
    depth: i32,
    /// In metres.
    base: f32,
    unit: f32,
    /// In units above the base. Level ground has none.
    heights: Vec<u16>,
}

impl Ground {
    pub fn new(voxels: &Voxels, members: &[u32], rim: &[u32], cell_height: f32) -> Self {
        let span = |index: &u32| &voxels.spans[*index as usize];
        let [low, high] = extremes(members.iter().map(|index| span(index).height * cell_height));
        if high - low < LEVEL {
            return Self {
                base: high,
                ..Self::default()
            };
        }
        let cells = rim.iter().map(|index| span(index).cell);
        let (min, max) = cells.fold((IVec2::MAX, IVec2::MIN), |(min, max), cell| {
            (min.min(cell), max.max(cell))
        });
        let (min, size) = (min - APRON, max - min + 1 + 2 * APRON);
        let place = |cell: IVec2| ((cell.y - min.y) * size.x + cell.x - min.x) as usize;
        let mut grid = vec![f32::NAN; size.element_product() as usize];
        members
            .iter()
            .map(span)
            .for_each(|span| grid[place(span.cell)] = span.height);
        let mut ring: Vec<_> = rim.iter().map(|index| (span(index).cell, *index)).collect();
        for _ in 0..APRON {
            for (cell, index) in std::mem::take(&mut ring) {
                for (way, step) in STEPS.into_iter().enumerate() {
                    if grid[place(cell + step)].is_nan() {
                        let next = if index == NONE {
                            NONE
                        } else {
                            span(&index).links[way]
                        };
                        grid[place(cell + step)] = if next == NONE {
                            grid[place(cell)]
                        } else {
                            span(&next).height
                        };
                        ring.push((cell + step, next));
                    }
                }
            }
        }
        let [low, high] = extremes(grid.iter().copied());
        let unit = (high - low) / f32::from(u16::MAX);
        let heights = grid
            .iter()
            .map(|height| ((height - low) / unit + 0.5) as u16)
            .collect();
        Self {
            x: min.x,
            z: min.y,
            width: size.x,
            depth: size.y,
            base: low * cell_height,
            unit: unit * cell_height,
            heights,
        }
    }

    /// The height in metres, at a point in cells from the tile's corner.
    #[inline]
    pub fn at(&self, point: Vec2) -> f32 {
        if self.heights.is_empty() {
            return self.base;
        }
        let point = point - 0.5 - IVec2::new(self.x, self.z).as_vec2();
        let cell = point
            .as_ivec2()
            .min(IVec2::new(self.width, self.depth) - 2)
            .max(IVec2::ZERO);
        let share = point - cell.as_vec2();
        let across = |row: i32| {
            let first = (row * self.width + cell.x) as usize;
            let (left, right) = (
                f32::from(self.heights[first]),
                f32::from(self.heights[first + 1]),
            );
            left + (right - left) * share.x
        };
        let (near, far) = (across(cell.y), across(cell.y + 1));
        self.base + self.unit * (near + (far - near) * share.y)
    }

    /// The least and the greatest height in a convex polygon. They are equal if it is level.
    pub fn range(&self, corners: &[Vec2]) -> [f32; 2] {
        let [mut low, mut high] = extremes(corners.iter().map(|corner| self.at(*corner)));
        let first = IVec2::new(self.x, self.z);
        scan(
            corners,
            [first, first + IVec2::new(self.width, self.depth) - 1],
            |x, z| {
                let height = self.base
                    + self.unit
                        * f32::from(
                            self.heights[((z - self.z) * self.width + x - self.x) as usize],
                        );
                (low, high) = (low.min(height), high.max(height));
            },
        );
        [if high - low < LEVEL { high } else { low }, high]
    }

    /// Whether [`Self::at`] can be asked anywhere.
    pub fn is_sound(&self) -> bool {
        let is_near = |cell: i32| (-TILE..2 * TILE).contains(&cell);
        let is_grid = [self.x, self.z].into_iter().all(is_near)
            && [self.width, self.depth]
                .iter()
                .all(|size| (2..2 * TILE).contains(size))
            && (self.width * self.depth) as usize == self.heights.len();
        (self.base + self.unit * f32::from(u16::MAX)).is_finite()
            && (self.heights.is_empty() || is_grid)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.heights[..])
    }
}

/// The least and the greatest, of those that are numbers.
fn extremes(heights: impl Iterator<Item = f32>) -> [f32; 2] {
    heights.fold([f32::MAX, f32::MIN], |[low, high], height| {
        [low.min(height), high.max(height)]
    })
}
