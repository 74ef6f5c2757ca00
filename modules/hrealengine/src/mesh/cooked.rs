//! `.hmeshbin` files, in their four layouts.

use std::fs;
use std::ops::Range;
use std::path::Path;

use keel::prelude::*;

const MAX_BYTES: u64 = 512 << 20;

/// A position, a normal, and texture coordinates from the top left.
pub type Vertex = [f32; 8];

#[derive(Clone)]
pub struct Submesh {
    pub indices: Range<usize>,
    /// Its place in a list of materials.
    pub slot: Option<usize>,
}

#[derive(Default)]
pub struct Cooked {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub submeshes: Vec<Submesh>,
}

/// Where things are, in 32-bit words.
struct Layout {
    header: usize,
    submeshes: usize,
    stride: usize,
}

impl Cooked {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || match fs::metadata(path)?.len() {
            0..=MAX_BYTES => Self::decode(&fs::read(path)?),
            _ => Err(Error::invalid("the file is past the limit of 512 MB")),
        };
        read().map_err(|error| error.at(path.display()))
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        let damaged = |cause: &str| {
            Error::invalid(format_args!(
                "{cause}; import its model in HRealEngine again"
            ))
        };
        let (words, rest) = bytes.as_chunks::<4>();
        if words.len() < 4 || words[0] != *b"HMSH" {
            return Err(damaged("this is no cooked mesh"));
        }
        let word = |at: usize| {
            words
                .get(at)
                .map_or(0, |word| u32::from_le_bytes(*word) as usize)
        };
        let (vertices, indices, count) = (word(2), word(3), word(4));
        // The version doesn't tell the layouts apart, but the size does.
        let layouts = [(11, count, 8), (5, count, 8), (5, count, 14), (4, 0, 14)];
        let layouts = layouts.map(|(header, submeshes, stride)| Layout {
            header,
            submeshes,
            stride,
        });
        let size = |it: &Layout| it.header + 3 * it.submeshes + it.stride * vertices + indices;
        let layout = layouts
            .iter()
            .find(|it| rest.is_empty() && size(it) == words.len());
        let layout = layout.ok_or_else(|| damaged("its size doesn't fit its counts"))?;
        let submeshes = (0..layout.submeshes)
            .map(|at| layout.header + 3 * at)
            .map(|at| Submesh {
                indices: word(at)..word(at) + word(at + 1),
                slot: Some(word(at + 2)),
            });
        let body = &words[layout.header + 3 * layout.submeshes..];
        let (vertex_words, index_words) = body.split_at(layout.stride * vertices);
        let mut cooked = Self {
            vertices: vertex_words.chunks(layout.stride).map(vertex).collect(),
            indices: index_words
                .iter()
                .copied()
                .map(u32::from_le_bytes)
                .collect(),
            submeshes: submeshes.collect(),
        };
        if cooked.submeshes.is_empty() {
            cooked.submeshes.push(Submesh {
                indices: 0..indices,
                slot: None,
            });
        }
        cooked
            .submeshes
            .retain(|submesh| !submesh.indices.is_empty());
        cooked.fault().map_or(Ok(()), |cause| Err(damaged(cause)))?;
        Ok(cooked)
    }

    fn fault(&self) -> Option<&'static str> {
        let stray = |submesh: &Submesh| {
            submesh.indices.end > self.indices.len() || !submesh.indices.len().is_multiple_of(3)
        };
        if self.submeshes.is_empty() {
            Some("it has no triangles")
        } else if self.submeshes.iter().any(stray) {
            Some("a submesh is not a run of its triangles")
        } else if self
            .indices
            .iter()
            .any(|index| *index as usize >= self.vertices.len())
        {
            Some("a triangle names a vertex that it lacks")
        } else {
            None
        }
    }

    /// The built-in cube, on each face of which a texture repeats `tiling` times.
    pub fn cube(tiling: f32) -> Self {
        let mut cube = Self::default();
        for normal in [
            Vec3::X,
            Vec3::NEG_X,
            Vec3::Y,
            Vec3::NEG_Y,
            Vec3::Z,
            Vec3::NEG_Z,
        ] {
            let up = if normal.y == 0.0 {
                Vec3::Y
            } else {
                Vec3::NEG_Z * normal.y
            };
            let first = cube.vertices.len() as u32;
            cube.indices
                .extend([0, 1, 2, 2, 3, 0].map(|corner| first + corner));
            for (u, v) in [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)] {
                let at = normal / 2.0 + up.cross(normal) * (u - 0.5) + up * (v - 0.5);
                let (u, v) = (u * tiling, 1.0 - v * tiling);
                cube.vertices
                    .push([at.x, at.y, at.z, normal.x, normal.y, normal.z, u, v]);
            }
        }
        cube.submeshes.push(Submesh {
            indices: 0..cube.indices.len(),
            slot: None,
        });
        cube
    }
}

fn vertex(words: &[[u8; 4]]) -> Vertex {
    let finite = |number: f32| if number.is_finite() { number } else { 0.0 };
    let mut vertex: Vertex = std::array::from_fn(|at| finite(f32::from_le_bytes(words[at])));
    vertex[7] = 1.0 - vertex[7];
    vertex
}
