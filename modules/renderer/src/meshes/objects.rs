//! Instancing: items that look alike make a group, which takes one draw call for each submesh.

use std::rc::Rc;

use bytemuck::{Pod, Zeroable};
use keel::Entity;
use keel::glam::{Affine3A, Mat3A, Quat, Vec3, Vec4};
use keel::standard::render::Billboard;

use super::items::Item;
use super::looks::Look;
use crate::frustum::Bounds;
use crate::library::Library;
use crate::view::View;

/// The size of what is never culled, in metres.
const UNBOUNDED: f32 = 1e9;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Instance {
    /// The first three rows of the matrix from the model's space to the world's.
    rows: [[f32; 4]; 3],
    color: [f32; 4],
}

impl Instance {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4,
        ],
    };
}

pub struct Object {
    pub entity: Entity,
    /// In the world.
    pub bounds: Bounds,
    pub shadows: bool,
    /// A billboard's has no rotation.
    matrix: Affine3A,
    color: Vec4,
    billboard: Option<Billboard>,
}

pub struct Group {
    pub look: Rc<Look>,
    /// The model's own, or those of one entity's pose.
    pub vertices: wgpu::Buffer,
    /// Its triangles wind the other way.
    pub mirrored: bool,
    /// Its colours have an alpha below 1, so all its materials blend.
    pub faded: bool,
    pub objects: Vec<Object>,
    /// In the model's space.
    bounds: Bounds,
}

impl Group {
    /// `looks` has one for each style.
    pub fn gather(items: &[Item], looks: &[Rc<Look>], library: &Library) -> Vec<Self> {
        let mut groups: Vec<Self> = Vec::new();
        let mut shared = vec![[None; 4]; looks.len()];
        for item in items {
            let look = &looks[item.style];
            let mirrored = item.at.scale.element_product() < 0.0;
            // A particle always blends, so its alpha need not part it from the others.
            let faded = item.color.w < 1.0 && item.entity != Entity::NONE && !look.is_placeholder;
            let mut open = |vertices: &wgpu::Buffer, bounds| {
                groups.push(Self::new(look, vertices.clone(), bounds, mirrored, faded));
                groups.len() - 1
            };
            let model = &look.model;
            let pose = library.poses.get(&item.entity);
            let group = match pose.filter(|(pose, _)| pose.size() >= model.vertices.size()) {
                Some((vertices, bounds)) => open(vertices, *bounds),
                None => *shared[item.style][usize::from(mirrored) * 2 + usize::from(faded)]
                    .get_or_insert_with(|| open(&model.vertices, model.bounds)),
            };
            groups[group].add(item);
        }
        groups
    }

    pub fn blends(&self, part: usize) -> bool {
        self.faded || self.look.materials[part].features.blended
    }

    fn new(
        look: &Rc<Look>,
        vertices: wgpu::Buffer,
        mut bounds: Bounds,
        mirrored: bool,
        faded: bool,
    ) -> Self {
        if look
            .materials
            .iter()
            .any(|material| material.program.displaces)
        {
            bounds.half_extents = Vec3::splat(UNBOUNDED);
        }
        Self {
            look: Rc::clone(look),
            vertices,
            mirrored,
            faded,
            objects: Vec::new(),
            bounds,
        }
    }

    fn add(&mut self, item: &Item) {
        let mut at = item.at;
        if item.billboard.is_some() {
            at.rotation = Quat::IDENTITY;
        }
        let matrix = at.matrix();
        let mut bounds = self.bounds.moved(&matrix);
        if item.billboard.is_some() {
            let reach = bounds.centre.distance(at.position) + bounds.half_extents.length();
            bounds = Bounds::of_ball(at.position, reach);
        }
        self.objects.push(Object {
            entity: item.entity,
            bounds,
            shadows: item.shadows,
            matrix,
            color: if self.look.is_placeholder {
                Vec4::ONE
            } else {
                item.color
            },
            billboard: item.billboard,
        });
    }
}

impl Object {
    pub fn instance(&self, view: &View) -> Instance {
        let Affine3A {
            mut matrix3,
            translation,
        } = self.matrix;
        if let Some(Billboard { upright, .. }) = self.billboard {
            let mut turn = view.at.rotation;
            if upright {
                let right = turn * Vec3::X;
                turn = Quat::from_rotation_y((-right.z).atan2(right.x));
            }
            matrix3 = Mat3A::from_quat(turn) * matrix3;
        }
        Instance {
            rows: [0, 1, 2].map(|row| matrix3.row(row).extend(translation[row]).into()),
            color: self.color.into(),
        }
    }
}
