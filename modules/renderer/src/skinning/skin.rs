//! A model with a skeleton, as the skinning pass reads it.

use bytemuck::{Pod, Zeroable};
use keel::glam::{Affine3A, Vec3, Vec4};
use keel::standard::assets::Model;
use keel::{Asset, Error, Result};
use wgpu::BufferUsages;

use crate::gpu::Gpu;
use crate::model::Vertex;

pub struct Skin {
    pub skeleton: Asset,
    pub vertex_count: u32,
    /// The vertices as they were tied.
    pub vertices: wgpu::Buffer,
    pub ties: wgpu::Buffer,
    /// The least and the greatest corner of what each bone moves, if it moves anything.
    reaches: Vec<Option<[Vec3; 2]>>,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Tie {
    bones: [u32; 4],
    weights: [f32; 4],
}

impl Skin {
    /// Gives nothing for a model that no skeleton moves.
    pub fn new(gpu: &Gpu, model: &Model) -> Result<Option<Self>> {
        let count = model.positions.len();
        let is_tied = count > 0 && model.weights.len() == count && model.bones.len() == 4 * count;
        if !is_tied || model.skeleton.0.is_empty() {
            return Ok(None);
        }
        let most =
            gpu.device.limits().max_storage_buffer_binding_size as usize / size_of::<Vertex>();
        if count > most {
            let cause = format!("this GPU poses at most {most} vertices a model; simplify it");
            return Err(Error::invalid(cause));
        }
        let ties = model.bones.as_chunks::<4>().0.iter().zip(&model.weights);
        let ties = ties.map(|(bones, weights)| Tie {
            bones: bones.map(u32::from),
            weights: weights.to_array(),
        });
        let ties: Vec<Tie> = ties.collect();
        let vertices = (0..count).map(|at| Vertex {
            position: model.positions[at].into(),
            normal: model.normals.get(at).copied().unwrap_or_default().into(),
            uv: model.uvs.get(at).copied().unwrap_or_default().into(),
            color: (model.colors.get(at).map_or(Vec4::ONE, |c| c.linear())).into(),
        });
        gpu.fallible(|| {
            Some(Self {
                skeleton: model.skeleton.clone(),
                vertex_count: count as u32,
                vertices: gpu.buffer(BufferUsages::STORAGE, &vertices.collect::<Vec<_>>()),
                ties: gpu.buffer(BufferUsages::STORAGE, &ties),
                reaches: reaches(&model.positions, &ties),
            })
        })
    }

    /// How many bones its vertices count through.
    pub fn bone_count(&self) -> usize {
        self.reaches.len()
    }

    /// A vertex lies between where its bones would each put it, so their boxes hold them all.
    pub fn bounds(&self, bones: &[Affine3A]) -> [Vec3; 2] {
        let boxes = self.reaches.iter().zip(bones).filter_map(|(reach, bone)| {
            let [least, most] = (*reach)?;
            let centre = bone.transform_point3(least.midpoint(most));
            let half = bone.matrix3.abs() * ((most - least) / 2.0);
            Some([centre - half, centre + half])
        });
        boxes.reduce(union).unwrap_or_default()
    }
}

fn reaches(positions: &[Vec3], ties: &[Tie]) -> Vec<Option<[Vec3; 2]>> {
    let last = ties.iter().flat_map(|tie| tie.bones).max().unwrap_or(0);
    let mut reaches = vec![None; last as usize + 1];
    for (position, tie) in positions.iter().zip(ties) {
        for (bone, _) in tie.bones.iter().zip(tie.weights).filter(|(_, w)| *w > 0.0) {
            let (reach, point) = (&mut reaches[*bone as usize], [*position; 2]);
            *reach = Some(reach.map_or(point, |so_far| union(so_far, point)));
        }
    }
    reaches
}

fn union(one: [Vec3; 2], other: [Vec3; 2]) -> [Vec3; 2] {
    [one[0].min(other[0]), one[1].max(other[1])]
}
