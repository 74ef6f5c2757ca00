//! The spatial index: grids, which are hashed where the points are far apart, so that empty space
//! costs nothing.

use std::cell::OnceCell;
use std::ops::Range;

use keel::glam::{IVec3, Vec3};
use rustc_hash::{FxBuildHasher, FxHashMap};

const SMALLEST_CELL: f32 = 0.25;
/// Each doubles the one before, and the last spans the longest range.
const SIZES: usize = 23;
/// A grid keeps every cell within its bounds if they are no more than this many for each point.
const CELLS_A_POINT: usize = 16;

/// Points, with a grid for each size of question. A grid is built when it is first asked for.
pub struct Index {
    points: Vec<Vec3>,
    grids: [[OnceCell<Grid>; SIZES]; 2],
}

impl Index {
    pub fn new(points: Vec<Vec3>) -> Self {
        let grids = Default::default();
        Self { points, grids }
    }

    /// The grid whose cells are the smallest that span this range.
    pub fn grid(&self, range: f32, flat: bool) -> &Grid {
        let units = ((range / SMALLEST_CELL).ceil() as u32).clamp(1, 1 << (SIZES - 1));
        let units = units.next_power_of_two();
        let grid = &self.grids[usize::from(flat)][units.ilog2() as usize];
        grid.get_or_init(|| Grid::new(&self.points, units as f32 * SMALLEST_CELL, flat))
    }
}

pub struct Grid {
    cells_per_metre: f32,
    /// Zero for the axis that is ignored, and one for the others.
    axes: Vec3,
    /// The least and the greatest of the cells in use.
    bounds: (IVec3, IVec3),
    /// The number of each cell in use. Unset, all within the bounds are numbered row by row.
    sparse: Option<FxHashMap<IVec3, u32>>,
    /// Where each cell's entries begin, and then where the last one's end.
    starts: Vec<u32>,
    /// Within a cell, in the order given.
    entries: Vec<(Vec3, u32)>,
}

impl Grid {
    fn new(points: &[Vec3], cell_size: f32, flat: bool) -> Self {
        let mut grid = Self {
            cells_per_metre: cell_size.recip(),
            axes: Vec3::ONE.with_z(f32::from(!flat)),
            bounds: (IVec3::MAX, IVec3::MIN),
            sparse: None,
            starts: Vec::new(),
            entries: vec![Default::default(); points.len()],
        };
        let homes = grid.count(points);
        let mut end = 0;
        for start in &mut grid.starts {
            end += *start;
            *start = end;
        }
        grid.starts.push(end);
        for (slot, (point, home)) in points.iter().zip(homes).enumerate().rev() {
            let start = &mut grid.starts[home as usize];
            *start -= 1;
            grid.entries[*start as usize] = (*point * grid.axes, slot as u32);
        }
        grid
    }

    /// Numbers the cells and counts the points in each. Returns the number of each point's cell.
    fn count(&mut self, points: &[Vec3]) -> Vec<u32> {
        let cells: Vec<IVec3> = points.iter().map(|point| self.cell(*point)).collect();
        self.bounds = (cells.iter()).fold(self.bounds, |(low, high), cell| {
            (low.min(*cell), high.max(*cell))
        });
        let size = (self.bounds.1.as_dvec3() - self.bounds.0.as_dvec3() + 1.0).element_product();
        let homes: Vec<u32> = if (1.0..=(CELLS_A_POINT * points.len()) as f64).contains(&size) {
            self.starts.resize(size as usize, 0);
            cells.iter().map(|cell| self.number(*cell) as u32).collect()
        } else {
            let mut numbers = FxHashMap::with_capacity_and_hasher(points.len(), FxBuildHasher);
            let number = |cell: &IVec3| {
                let next = numbers.len() as u32;
                *numbers.entry(*cell).or_insert(next)
            };
            let homes = cells.iter().map(number).collect();
            self.starts.resize(numbers.len(), 0);
            self.sparse = Some(numbers);
            homes
        };
        homes
            .iter()
            .for_each(|home| self.starts[*home as usize] += 1);
        homes
    }

    /// Of a cell within the bounds of a grid that is not sparse.
    #[inline]
    fn number(&self, cell: IVec3) -> usize {
        let (size, at) = (self.bounds.1 - self.bounds.0 + 1, cell - self.bounds.0);
        ((at.z * size.y + at.y) * size.x + at.x) as usize
    }

    /// It rounds down without `floor`, which is a call on processors of the baseline.
    #[inline]
    fn cell(&self, point: Vec3) -> IVec3 {
        let scaled = point * self.axes * self.cells_per_metre;
        let cut = scaled.as_ivec3();
        cut.saturating_sub(IVec3::from(scaled.cmplt(cut.as_vec3())))
    }

    /// Lists the points in range by their place in the list. Of a cell with more than `most`, it
    /// looks at only that many, and each `round` goes on where the one before left off.
    pub fn near(&self, center: Vec3, range: f32, most: usize, round: u32, found: &mut Vec<u32>) {
        let low = self.cell(center - range).max(self.bounds.0);
        let high = self.cell(center + range).min(self.bounds.1);
        found.clear();
        if low.cmpgt(high).any() {
            return;
        }
        for z in low.z..=high.z {
            for y in low.y..=high.y {
                if self.sparse.is_none() {
                    let first = self.number(IVec3::new(low.x, y, z));
                    let row = self.entries_in(first..first + (high.x - low.x + 1) as usize);
                    if row.len() <= most {
                        sift(row, center * self.axes, range, found);
                        continue;
                    }
                }
                for x in low.x..=high.x {
                    let entries = self.entries_of(IVec3::new(x, y, z));
                    for part in window(entries, most, round) {
                        sift(part, center * self.axes, range, found);
                    }
                }
            }
        }
    }

    fn entries_of(&self, cell: IVec3) -> &[(Vec3, u32)] {
        let home = match &self.sparse {
            Some(numbers) => numbers.get(&cell).map(|home| *home as usize),
            None => Some(self.number(cell)),
        };
        home.map_or(&[], |home| self.entries_in(home..home + 1))
    }

    fn entries_in(&self, homes: Range<usize>) -> &[(Vec3, u32)] {
        &self.entries[self.starts[homes.start] as usize..self.starts[homes.end] as usize]
    }
}

/// Appends the entries in range. Which those are is unpredictable, so it doesn't branch on that.
fn sift(entries: &[(Vec3, u32)], center: Vec3, range: f32, found: &mut Vec<u32>) {
    for some in entries.chunks(16) {
        let (mut slots, mut count) = ([0; 16], 0);
        for (point, slot) in some {
            slots[count % 16] = *slot;
            count += usize::from(point.distance_squared(center) <= range * range);
        }
        // Copying them all is quicker than copying so many.
        found.extend_from_slice(&slots);
        found.truncate(found.len() - slots.len() + count);
    }
}

/// A round's share of a list, in two parts where it wraps around.
fn window<T>(all: &[T], most: usize, round: u32) -> [&[T]; 2] {
    if all.len() <= most {
        return [all, &[]];
    }
    let (before, after) =
        all.split_at((u64::from(round) * most as u64 % all.len() as u64) as usize);
    let first = &after[..most.min(after.len())];
    [first, &before[..most - first.len()]]
}
