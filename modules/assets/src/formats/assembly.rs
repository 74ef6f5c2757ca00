//! Puts the pieces that a model file holds together into one [`Model`].

use std::collections::{BTreeMap, HashMap};

use keel::glam::{DMat3, DMat4, Vec2, Vec3, Vec4};
use keel::standard::assets::{Material, Model, Submesh};
use keel::{Color, Error, Result};

/// The most triangles in a model, instances included.
pub const MAX_TRIANGLES: usize = 20_000_000;
/// Where normals are made up, faces blend if they meet at less than 40 degrees. This is its cosine.
const CREASE: f32 = 0.766;
/// Faces blend only where no more than this many meet, since each is compared with every other.
const MAX_BLENDED: usize = 64;

#[derive(Clone, Copy, Default)]
pub struct Vertex {
    pub position: Vec3,
    /// Zero where the file has none.
    pub normal: Vec3,
    pub uv: Vec2,
    pub color: Color,
    pub bones: [u16; 4],
    /// Zero throughout a model without a skeleton.
    pub weights: Vec4,
}

/// Triangles with one material.
#[derive(Default)]
pub struct Piece {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Piece {
    /// Triangles from their corners, with equal corners shared.
    pub fn welded(corners: impl IntoIterator<Item = Vertex>) -> Self {
        let (mut piece, mut known) = (Self::default(), HashMap::new());
        for corner in corners {
            let key = (
                bits(corner.position),
                bits(corner.normal),
                corner.uv.to_array().map(f32::to_bits),
                corner.color.0.map(f32::to_bits),
                corner.bones,
                corner.weights.to_array().map(f32::to_bits),
            );
            piece.indices.push(*known.entry(key).or_insert_with(|| {
                piece.vertices.push(corner);
                piece.vertices.len() as u32 - 1
            }));
        }
        piece
    }

    /// Makes up the normals that are lacking.
    fn with_normals(self) -> Self {
        let has_normal = |vertex: &Vertex| vertex.normal.try_normalize().is_some();
        if self.vertices.iter().all(has_normal) {
            return self;
        }
        let vertex = |index: u32| self.vertices[index as usize];
        let faces = self.indices.as_chunks::<3>().0.iter().map(|triangle| {
            let [a, b, c] = triangle.map(|index| vertex(index).position);
            (b - a).cross(c - a).normalize_or_zero()
        });
        let faces: Vec<Vec3> = faces.collect();
        let mut around: HashMap<[u32; 3], Vec<Vec3>> = HashMap::new();
        for (corner, index) in self.indices.iter().enumerate() {
            let normals = around.entry(bits(vertex(*index).position)).or_default();
            // The triangles of one flat face count once.
            let face = faces[corner / 3];
            if normals.len() <= MAX_BLENDED && !normals.iter().any(|n| n.abs_diff_eq(face, 1e-5)) {
                normals.push(face);
            }
        }
        Self::welded(self.indices.iter().enumerate().map(|(corner, index)| {
            let mut vertex = vertex(*index);
            if !has_normal(&vertex) {
                vertex.normal = blend(faces[corner / 3], &around[&bits(vertex.position)]);
            }
            vertex
        }))
    }
}

fn blend(face: Vec3, around: &[Vec3]) -> Vec3 {
    if around.len() > MAX_BLENDED {
        return face;
    }
    around.iter().filter(|n| n.dot(face) > CREASE).sum()
}

fn bits(vector: Vec3) -> [u32; 3] {
    // Adding zero makes minus zero equal to zero.
    (vector + 0.0).to_array().map(f32::to_bits)
}

/// A model being put together. `Slot` tells its materials apart.
pub struct Assembly<Slot> {
    model: Model,
    runs: BTreeMap<Slot, Vec<u32>>,
}

impl<Slot: Ord> Assembly<Slot> {
    pub fn new() -> Self {
        let (model, runs) = (Model::default(), BTreeMap::new());
        Self { model, runs }
    }

    pub fn add(&mut self, mut piece: Piece, placement: DMat4, slot: Slot) -> Result<()> {
        let count = piece.vertices.len();
        if let Some(index) = piece.indices.iter().find(|i| **i as usize >= count) {
            let cause = format!("a triangle uses vertex {index} of a mesh that has {count}");
            return Err(Error::invalid(cause));
        }
        piece.indices.truncate(piece.indices.len() / 3 * 3);
        let (piece, model) = (piece.with_normals(), &mut self.model);
        let first = model.positions.len() as u32;
        let turn = DMat3::from_mat4(placement).inverse().transpose();
        for vertex in piece.vertices {
            let position = placement.transform_point3(vertex.position.as_dvec3());
            if !position.as_vec3().is_finite() {
                return Err(Error::invalid("a position is infinite or not a number"));
            }
            let normal = (turn * vertex.normal.as_dvec3()).try_normalize();
            model.positions.push(position.as_vec3());
            model.normals.push(normal.map_or(Vec3::Y, |n| n.as_vec3()));
            (model.uvs).push(
                Some(vertex.uv)
                    .filter(|uv| uv.is_finite())
                    .unwrap_or_default(),
            );
            model.colors.push(vertex.color);
            if vertex.weights != Vec4::ZERO {
                model.bones.extend(vertex.bones);
                model.weights.push(vertex.weights);
            }
        }
        let is_mirrored = placement.determinant() < 0.0;
        let run = self.runs.entry(slot).or_default();
        for &[a, b, c] in piece.indices.as_chunks().0 {
            let triangle = if is_mirrored { [a, c, b] } else { [a, b, c] };
            run.extend(triangle.map(|index| first + index));
        }
        Ok(())
    }

    pub fn finish(self, mut material: impl FnMut(Slot) -> Result<Material>) -> Result<Model> {
        let mut model = self.model;
        for (slot, run) in self.runs.into_iter().filter(|(_, run)| !run.is_empty()) {
            model.submeshes.push(Submesh {
                first: model.indices.len() as u32,
                count: run.len() as u32,
                material: material(slot)?,
                ..Default::default()
            });
            model.indices.extend(run);
        }
        if model.indices.is_empty() {
            return Err(Error::invalid("the model has no faces"));
        }
        if model.colors.iter().all(|color| *color == Color::WHITE) {
            model.colors = Vec::new();
        }
        Ok(model)
    }
}

/// Refuses a model by its count of triangles, before any is made.
pub fn check_triangles(count: usize) -> Result<()> {
    if count > MAX_TRIANGLES {
        return Err(Error::invalid(format_args!(
            "the model is past the limit of {} million triangles; simplify or split it",
            MAX_TRIANGLES / 1_000_000
        )));
    }
    Ok(())
}

pub fn from_linear([red, green, blue, alpha]: [f32; 4]) -> Color {
    let encode = |channel: f32| match channel {
        1.0.. => 1.0,
        0.003_130_8.. => 1.055 * channel.powf(1.0 / 2.4) - 0.055,
        _ => channel.max(0.0) * 12.92,
    };
    Color([encode(red), encode(green), encode(blue), alpha])
}
