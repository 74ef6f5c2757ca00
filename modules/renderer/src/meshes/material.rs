//! A material on the GPU. `material.wgsl` is the other side of it.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use keel::standard::assets::{AlphaMode, DrawMode, Filter, Material, Sampler, Wrap};
use wgpu::{AddressMode, BindingResource, FilterMode, MipmapFilterMode};

use super::programs::Program;
use crate::gpu::{COLOR_TEXTURE, Gpu, UNIFORM};
use crate::texture::GpuTexture;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniform {
    color: [f32; 4],
    emissive: [f32; 3],
    roughness: f32,
    metallic: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    cutoff: f32,
    least_map_alpha: f32,
    padding: [f32; 3],
    params: [f32; 16],
}

/// Colour, roughness, metallic, normal, emissive and occlusion, where the material has them.
pub type Maps = [Option<GpuTexture>; 6];

/// What of a material takes a pipeline of its own.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Features {
    pub maps: [bool; 6],
    pub cutout: bool,
    pub blended: bool,
    pub additive: bool,
    pub unlit: bool,
    pub double_sided: bool,
    pub mode: DrawMode,
}

pub struct GpuMaterial {
    pub group: wgpu::BindGroup,
    pub features: Features,
    pub program: Program,
}

pub struct Binder {
    pub layout: wgpu::BindGroupLayout,
    samplers: HashMap<Sampler, wgpu::Sampler>,
}

impl Binder {
    pub fn new(gpu: &Gpu) -> Self {
        let mut bindings = [COLOR_TEXTURE; 8];
        bindings[0] = UNIFORM;
        bindings[1] = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        Self {
            layout: gpu.layout("material", &bindings),
            samplers: HashMap::new(),
        }
    }

    pub fn bind(
        &mut self,
        gpu: &Gpu,
        material: &Material,
        maps: &Maps,
        white: &GpuTexture,
        program: Program,
    ) -> GpuMaterial {
        let uniform = gpu.buffer(wgpu::BufferUsages::UNIFORM, &[Uniform::of(material)]);
        let sampler = self
            .samplers
            .entry(material.sampler)
            .or_insert_with(|| sampler(gpu, material.sampler));
        let resources: [_; 8] = std::array::from_fn(|binding| match binding {
            0 => uniform.as_entire_binding(),
            1 => BindingResource::Sampler(sampler),
            _ => BindingResource::TextureView(&maps[binding - 2].as_ref().unwrap_or(white).view),
        });
        let additive = material.alpha == AlphaMode::Additive;
        GpuMaterial {
            group: gpu.bind(&self.layout, resources),
            features: Features {
                maps: maps.each_ref().map(Option::is_some),
                cutout: material.alpha == AlphaMode::Cutout,
                blended: additive
                    || material.alpha == AlphaMode::Blend
                    || material.color.0[3] < 1.0,
                additive,
                unlit: material.unlit,
                double_sided: material.double_sided,
                mode: material.mode,
            },
            program,
        }
    }
}

impl Uniform {
    fn of(material: &Material) -> Self {
        Self {
            color: material.color.linear().into(),
            emissive: (material.emissive.linear().truncate() * material.emissive_strength).into(),
            roughness: material.roughness,
            metallic: material.metallic,
            normal_scale: material.normal_scale,
            occlusion_strength: material.occlusion_strength,
            cutoff: material.cutoff,
            least_map_alpha: f32::from(material.alpha == AlphaMode::Opaque),
            padding: [0.0; 3],
            params: std::array::from_fn(|at| material.params.get(at).copied().unwrap_or(0.0)),
        }
    }
}

fn sampler(gpu: &Gpu, wanted: Sampler) -> wgpu::Sampler {
    let address = |wrap| match wrap {
        Wrap::Clamp => AddressMode::ClampToEdge,
        Wrap::Mirror => AddressMode::MirrorRepeat,
        _ => AddressMode::Repeat,
    };
    let filter = match wanted.filter {
        Filter::Nearest => FilterMode::Nearest,
        _ => FilterMode::Linear,
    };
    // Anisotropy is nearly free on a GPU, and dear on a CPU.
    let slanted = filter == FilterMode::Linear && wanted.mipmaps && !gpu.is_software();
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: address(wanted.wrap_u),
        address_mode_v: address(wanted.wrap_v),
        mag_filter: filter,
        min_filter: filter,
        mipmap_filter: MipmapFilterMode::Linear,
        lod_max_clamp: if wanted.mipmaps { 32.0 } else { 0.0 },
        anisotropy_clamp: if slanted {
            wanted.anisotropy.clamp(1, 16)
        } else {
            1
        },
        ..Default::default()
    })
}
