//! The places in a tile and its margin where an agent can stand.

use keel::glam::{IVec2, Vec3A, Vec3Swizzles};
use keel::prelude::*;
use rerecast::{Aabb3d, AreaType, CompactHeightfield, HeightfieldBuilder};

use super::solid::{Face, Shard};
use super::tile::Order;
use super::{NONE, TILE};

/// The cell in each of rerecast's four directions.
pub const STEPS: [IVec2; 4] = [IVec2::NEG_X, IVec2::Y, IVec2::X, IVec2::NEG_Y];
/// rerecast counts heights in 16 bits, and adds up to 255 to them.
const MOST_LAYERS: f32 = 65_000.0;

pub struct Voxels {
    pub spans: Vec<Span>,
}

/// A cell of one floor.
pub struct Span {
    /// From the tile's corner, so negative in part of the margin.
    pub cell: IVec2,
    /// The span that one step in each direction leads to, or `NONE`.
    pub links: [u32; 4],
    /// The ground's true height at the cell's middle, in voxels.
    pub height: f32,
    /// Its place among the order's volumes, or `NONE`.
    pub volume: u32,
    /// Whether it is far enough from every wall and ledge.
    pub open: bool,
}

impl Span {
    pub fn in_tile(&self) -> bool {
        (0..TILE).contains(&self.cell.x) && (0..TILE).contains(&self.cell.y)
    }
}

/// rerecast's voxels, whose heights count from `base`.
struct Field {
    compact: CompactHeightfield,
    base: f32,
    side: i32,
}

impl Voxels {
    pub fn new(order: &Order) -> Result<Self, String> {
        let mut field = Field::rasterize(order)?;
        let mut depths = Vec::new();
        for shard in order.shards.iter().filter(|shard| shard.filled) {
            field.carve(shard, &mut depths);
        }
        field
            .compact
            .erode_walkable_area(order.recipe.radius_cells());
        let mut spans = field.spans(order.recipe.margin());
        field.measure(
            order.shards.iter().flat_map(|shard| &shard.faces),
            &mut spans,
        );
        let (recipe, margin) = (&order.recipe, order.recipe.margin() as f32);
        for (index, volume) in (0..).zip(&order.volumes) {
            let (holds, size) = (volume.test(recipe), recipe.cell_size as f32);
            let [min, max] = volume.bounds(recipe.radius).map(|corner| {
                (corner.xz() / size)
                    .as_ivec2()
                    .clamp(IVec2::ZERO, IVec2::splat(field.side - 1))
            });
            for (x, z) in (min.y..=max.y).flat_map(|z| (min.x..=max.x).map(move |x| (x, z))) {
                for span in &mut spans[field.column(x, z)] {
                    let middle = (span.cell.as_vec2() + margin + 0.5) * size;
                    if holds(Vec3::new(
                        middle.x,
                        span.height * recipe.cell_height as f32,
                        middle.y,
                    )) {
                        span.volume = index;
                    }
                }
            }
        }
        Ok(Self { spans })
    }
}

impl Field {
    fn rasterize(order: &Order) -> Result<Self, String> {
        let faces = || order.shards.iter().flat_map(|shard| &shard.faces);
        let (height, climb) = (order.recipe.height_cells(), order.recipe.climb_cells());
        let heights = faces()
            .filter(|face| face.walkable)
            .flat_map(|face| face.corners)
            .map(|corner| corner.y);
        let (low, high) = heights.fold((f32::MAX, f32::MIN), |(low, high), y| {
            (low.min(y), high.max(y))
        });
        if high - low > MOST_LAYERS - 1024.0 {
            return Err(format!(
                "its floors span {:.0} m of height; raise `cell_height`",
                f64::from(high - low) * order.recipe.cell_height
            ));
        }
        let (base, side) = (low.floor() - 256.0, TILE + 2 * order.recipe.margin());
        let aabb = Aabb3d {
            min: Vec3::ZERO,
            max: Vec3::new(side as f32, high - base + 512.0, side as f32),
        };
        let builder = HeightfieldBuilder {
            aabb,
            cell_size: 1.0,
            cell_height: 1.0,
        };
        let mut field = builder.build().map_err(|error| error.to_string())?;
        for face in faces() {
            let area = if face.walkable {
                AreaType::DEFAULT_WALKABLE
            } else {
                AreaType::NOT_WALKABLE
            };
            // Rounded, so that a floor at a whole number of voxels is there in every tile.
            let corners = face.corners.map(|corner| {
                Vec3A::from(corner.with_y(((corner.y - base) * 64.0).round() / 64.0))
            });
            field
                .rasterize_triangle(corners, area, climb)
                .map_err(|error| error.to_string())?;
        }
        field.filter_low_hanging_walkable_obstacles(climb);
        field.filter_ledge_spans(height, climb);
        field.filter_walkable_low_height_spans(height);
        let compact = field
            .into_compact(height, climb)
            .map_err(|_| "more than 62 floors lie above each other")?;
        Ok(Self {
            compact,
            base,
            side,
        })
    }

    fn column(&self, x: i32, z: i32) -> std::ops::Range<usize> {
        self.compact.cells[(z * self.side + x) as usize].index_range()
    }

    fn top(&self, span: usize) -> f32 {
        f32::from(self.compact.spans[span].y) + self.base
    }

    /// Takes away the ground inside a solid, which voxels of its skin leave as a room.
    fn carve(&mut self, shard: &Shard, depths: &mut Vec<[f32; 2]>) {
        let corners = shard.faces.iter().flat_map(|face| face.corners);
        let (min, max) = corners.fold((Vec3::MAX, Vec3::MIN), |(min, max), corner| {
            (min.min(corner), max.max(corner))
        });
        if !shard.obstacle && max.y - min.y < f32::from(self.compact.walkable_height) {
            return;
        }
        let [min, max] = [min, max].map(|corner| {
            corner
                .xz()
                .as_ivec2()
                .clamp(IVec2::ZERO, IVec2::splat(self.side - 1))
        });
        let size = max - min + 1;
        depths.clear();
        depths.resize(size.element_product() as usize, [f32::MAX, f32::MIN]);
        for face in &shard.faces {
            cover(face, [min, max], |x, z, y| {
                let [low, high] = &mut depths[((z - min.y) * size.x + x - min.x) as usize];
                (*low, *high) = (low.min(y), high.max(y));
            });
        }
        let grow = if shard.obstacle { 2.0 } else { -0.5 };
        for (index, [low, high]) in (0..)
            .zip(depths.iter())
            .filter(|(_, [low, high])| low <= high)
        {
            for span in self.column(min.x + index % size.x, min.y + index / size.x) {
                if (low - grow..high + grow).contains(&self.top(span)) {
                    self.compact.areas[span] = AreaType::NOT_WALKABLE;
                }
            }
        }
    }

    fn spans(&self, margin: i32) -> Vec<Span> {
        let mut spans = Vec::with_capacity(self.compact.spans.len());
        for z in 0..self.side {
            for x in 0..self.side {
                for index in self.column(x, z) {
                    let link = |way: usize| match self.compact.spans[index].con(way as u8) {
                        Some(layer) => {
                            self.column(x + STEPS[way].x, z + STEPS[way].y).start as u32
                                + u32::from(layer)
                        }
                        None => NONE,
                    };
                    spans.push(Span {
                        cell: IVec2::new(x, z) - margin,
                        links: [link(0), link(1), link(2), link(3)],
                        height: f32::MIN,
                        volume: NONE,
                        open: self.compact.areas[index].is_walkable(),
                    });
                }
            }
        }
        spans
    }

    /// Reads each span's height off the triangles, as its voxel floats above them.
    fn measure<'a>(&self, faces: impl Iterator<Item = &'a Face>, spans: &mut [Span]) {
        let storey = f32::from(self.compact.walkable_height);
        for face in faces.filter(|face| face.walkable) {
            cover(
                face,
                [IVec2::ZERO, IVec2::splat(self.side - 1)],
                |x, z, y| {
                    for index in self
                        .column(x, z)
                        .filter(|index| (-0.5..storey).contains(&(self.top(*index) - y)))
                    {
                        spans[index].height = spans[index].height.max(y);
                    }
                },
            );
        }
        for (index, span) in spans
            .iter_mut()
            .enumerate()
            .filter(|(_, span)| span.height == f32::MIN)
        {
            span.height = self.top(index) - 1.0;
        }
    }
}

/// Gives each cell in a range whose middle is under a triangle, with the triangle's height there.
fn cover(face: &Face, range: [IVec2; 2], mut visit: impl FnMut(i32, i32, f32)) {
    let [a, b, c] = face.corners;
    let normal = (b - a).cross(c - a);
    if normal.y != 0.0 {
        let (rise, low, high) = (
            -normal.xz() / normal.y,
            a.y.min(b.y).min(c.y),
            a.y.max(b.y).max(c.y),
        );
        scan(&[a.xz(), b.xz(), c.xz()], range, |x, z| {
            let y = a.y + rise.dot(Vec2::new(x as f32, z as f32) + 0.5 - a.xz());
            visit(x, z, y.max(low).min(high));
        });
    }
}

/// Gives each cell in a range whose middle is in a convex polygon, or within a hair of it.
pub fn scan(corners: &[Vec2], [min, max]: [IVec2; 2], mut visit: impl FnMut(i32, i32)) {
    let cells = |low: f32, high: f32, min: i32, max: i32| {
        ((low - 0.51).ceil() as i32).max(min)..((high - 0.49).floor() as i32).min(max) + 1
    };
    let (low, high) = corners
        .iter()
        .fold((f32::MAX, f32::MIN), |(low, high), corner| {
            (low.min(corner.y), high.max(corner.y))
        });
    for z in cells(low, high, min.y, max.y) {
        let (row, mut from) = (
            (z as f32 + 0.5).max(low).min(high),
            corners[corners.len() - 1],
        );
        let (mut left, mut right) = (f32::MAX, f32::MIN);
        for &to in corners {
            if from.y != to.y && (from.y - row) * (to.y - row) <= 0.0 {
                let x = from.x + (to.x - from.x) * (row - from.y) / (to.y - from.y);
                (left, right) = (left.min(x), right.max(x));
            }
            from = to;
        }
        cells(left, right, min.x, max.x).for_each(|x| visit(x, z));
    }
}
