//! Finds the agents near a point.

use keel::prelude::*;

/// The cells of a grid are this many of its largest radius wide.
const CELL_RADII: f32 = 5.0;
/// A grid holds radii up to this many times its smallest.
const SIZE_RANGE: f32 = 3.0;

#[derive(Clone, Copy, Default)]
pub struct Circle {
    pub centre: Vec2,
    pub radius: f32,
    /// Which agent it is.
    pub index: u32,
}

/// A grid for each class of size, so that one giant doesn't widen everybody's search.
pub struct Neighbours {
    grids: Vec<Grid>,
}

impl Neighbours {
    pub fn new(mut circles: Vec<Circle>) -> Self {
        let mut grids = Vec::new();
        while let Some(smallest) = circles.iter().map(|c| c.radius).reduce(f32::min) {
            let larger = circles.extract_if(.., |c| c.radius > smallest * SIZE_RANGE);
            let larger = larger.collect();
            grids.push(Grid::new(&circles));
            circles = larger;
        }
        Self { grids }
    }

    /// Lists up to about `limit` of the circles that meet one, in an order that depends only on
    /// the circles.
    pub fn meeting(&self, centre: Vec2, radius: f32, limit: usize, found: &mut Vec<u32>) {
        found.clear();
        for grid in &self.grids {
            grid.meeting(centre, radius, found.len() + limit, found);
        }
    }
}

/// The plane wraps around a square of cells, so memory follows the count and not the level's size.
struct Grid {
    cells_a_metre: f32,
    largest: f32,
    /// A power of two.
    side: usize,
    /// Where each cell's circles start, and then where the last one's end.
    starts: Vec<u32>,
    circles: Vec<Circle>,
}

impl Grid {
    fn new(circles: &[Circle]) -> Self {
        let largest = circles.iter().map(|c| c.radius).fold(0.0, f32::max);
        let side = (circles.len().isqrt() + 1).next_power_of_two();
        let mut grid = Self {
            cells_a_metre: 1.0 / (largest * CELL_RADII),
            largest,
            side,
            starts: vec![0; side * side + 1],
            circles: vec![Circle::default(); circles.len()],
        };
        let cell =
            |c: &Circle| grid.wrap(grid.line(c.centre.y)) * side + grid.wrap(grid.line(c.centre.x));
        let cells: Vec<usize> = circles.iter().map(cell).collect();
        cells.iter().for_each(|cell| grid.starts[*cell] += 1);
        let mut total = 0;
        for start in &mut grid.starts {
            total += *start;
            *start = total;
        }
        for (circle, cell) in circles.iter().zip(cells).rev() {
            grid.starts[cell] -= 1;
            grid.circles[grid.starts[cell] as usize] = *circle;
        }
        grid
    }

    /// The row or column of a coordinate. The shift makes the cast round down.
    fn line(&self, coordinate: f32) -> usize {
        (f64::from(coordinate * self.cells_a_metre) + f64::from(1 << 30)) as i32 as usize
    }

    fn wrap(&self, line: usize) -> usize {
        line & (self.side - 1)
    }

    fn meeting(&self, centre: Vec2, radius: f32, limit: usize, found: &mut Vec<u32>) {
        let reach = radius + self.largest;
        let lines = |middle: f32| {
            let (first, last) = (self.line(middle - reach), self.line(middle + reach));
            let count = last.wrapping_sub(first).saturating_add(1).min(self.side);
            (self.wrap(first), count)
        };
        let ((left, columns), (top, rows)) = (lines(centre.x), lines(centre.y));
        let wrapped = (left + columns).saturating_sub(self.side);
        for row in (top..top + rows).map(|row| self.wrap(row) * self.side) {
            for (first, end) in [(left, left + columns - wrapped), (0, wrapped)] {
                let run = self.starts[row + first] as usize..self.starts[row + end] as usize;
                for circle in &self.circles[run] {
                    if circle.centre.distance_squared(centre) < (radius + circle.radius).powi(2) {
                        found.push(circle.index);
                        if found.len() >= limit {
                            return;
                        }
                    }
                }
            }
        }
    }
}
