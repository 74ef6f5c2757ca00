//! From a file's heights to triangles.

use keel::prelude::*;
use keel::standard::assets::{Import, Model, Submesh};

/// Eight million triangles. Larger ground is better split into tiles.
const MAX_SIDE: usize = 2049;

struct Grid<'a> {
    side: usize,
    samples: &'a [[u8; 2]],
}

impl<'a> Grid<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self> {
        let side = (bytes.len() / 2).isqrt();
        if side < 2 || side * side * 2 != bytes.len() {
            return Err(Error::invalid(format_args!(
                "{} bytes are no square of 16-bit heights; export it as square, 16-bit RAW",
                bytes.len()
            )));
        }
        if side > MAX_SIDE {
            return Err(Error::invalid(format_args!(
                "it has {side} heights a side, and the limit is {MAX_SIDE}; export it in tiles"
            )));
        }
        let samples = bytes.as_chunks().0;
        Ok(Self { side, samples })
    }

    /// From the first sample at 0 to the last at 1.
    fn uv(&self, column: usize, row: usize) -> Vec2 {
        Vec2::new(column as f32, row as f32) / (self.side - 1) as f32
    }

    fn point(&self, column: usize, row: usize) -> Vec3 {
        let height = u16::from_le_bytes(self.samples[row * self.side + column]);
        let across = self.uv(column, row) - 0.5;
        Vec3::new(across.x, f32::from(height) / f32::from(u16::MAX), across.y)
    }

    fn normal(&self, column: usize, row: usize) -> Vec3 {
        let around = |at: usize| (at.saturating_sub(1), (at + 1).min(self.side - 1));
        let ((west, east), (north, south)) = (around(column), around(row));
        let along_x = self.point(east, row) - self.point(west, row);
        let along_z = self.point(column, south) - self.point(column, north);
        along_z.cross(along_x).normalize()
    }
}

pub fn import(file: &Import) -> Result<Model> {
    let grid = Grid::read(file.bytes())?;
    let (mut model, side) = (Model::default(), grid.side);
    for (row, column) in (0..side * side).map(|at| (at / side, at % side)) {
        model.positions.push(grid.point(column, row));
        model.normals.push(grid.normal(column, row));
        model.uvs.push(grid.uv(column, row));
        if column + 1 < side && row + 1 < side {
            let corners = [0, side, 1, 1, side, side + 1];
            let index = |corner| (row * side + column + corner) as u32;
            model.indices.extend(corners.map(index));
        }
    }
    model.submeshes.push(Submesh {
        count: model.indices.len() as u32,
        ..Submesh::default()
    });
    Ok(model)
}
