//! One pipeline for each mix of features that is drawn, with only the code that it needs.

use std::collections::HashMap;

use keel::Result;
use keel::standard::assets::DrawMode;
use wgpu::{BlendComponent, BlendFactor, BlendState, PrimitiveTopology};

use super::material::{Features, GpuMaterial};
use super::objects::{Group, Instance};
use super::programs::Programs;
use crate::gpu::Gpu;
use crate::lights::Kinds;
use crate::model::Vertex;
use crate::passes::pipeline::{Pipeline, UNLIT_OVER, depth_test};
use crate::targets::{LIGHT_FORMAT, Medium};

pub const PICK_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;

/// Light that is added is tone mapped as what is behind it is.
const ADDITIVE: BlendState = BlendState {
    color: BlendComponent {
        src_factor: BlendFactor::SrcAlpha,
        dst_factor: BlendFactor::One,
        operation: wgpu::BlendOperation::Add,
    },
    alpha: BlendComponent {
        src_factor: BlendFactor::Zero,
        dst_factor: BlendFactor::One,
        operation: wgpu::BlendOperation::Add,
    },
};

/// What a pass draws meshes for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    Shaded(Kinds, Medium),
    Shadow,
    Pick,
    Normals,
    Uvs,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Variant {
    module: wgpu::ShaderModule,
    features: Features,
    purpose: Purpose,
    mirrored: bool,
    /// A shadow of a solid surface needs no fragment stage.
    depth_only: bool,
}

pub struct Pipelines {
    /// The globals, the material and the lights.
    layouts: [wgpu::BindGroupLayout; 3],
    samples: u32,
    /// Unset where the GPU refused, so that it is tried and reported only once.
    made: HashMap<Variant, Option<wgpu::RenderPipeline>>,
}

impl Pipelines {
    pub fn new(layouts: [wgpu::BindGroupLayout; 3], samples: u32) -> Self {
        Self {
            layouts,
            samples,
            made: HashMap::new(),
        }
    }

    pub fn get(
        &mut self,
        gpu: &Gpu,
        group: &Group,
        material: &GpuMaterial,
        purpose: Purpose,
    ) -> Option<&wgpu::RenderPipeline> {
        let (program, mut features) = (&material.program, material.features);
        features.blended |= group.faded;
        let depth_only = purpose == Purpose::Shadow && !features.cutout && !program.has_surface;
        if depth_only {
            (features.maps, features.unlit) = Default::default();
        }
        let variant = Variant {
            module: program.module.clone(),
            features,
            purpose: match purpose {
                Purpose::Shaded(_, medium) if features.unlit => {
                    Purpose::Shaded(Kinds::default(), medium)
                }
                other => other,
            },
            mirrored: group.mirrored,
            depth_only,
        };
        if !self.made.contains_key(&variant) {
            let made = gpu.fallible(|| self.build(gpu, &variant));
            let made = made.inspect_err(|error| keel::error!("cannot draw a material: {error}"));
            self.made.insert(variant.clone(), made.ok());
        }
        self.made[&variant].as_ref()
    }

    /// Finds what only a pipeline can, such as a binding that the engine does not supply.
    pub fn try_out(&self, gpu: &Gpu, module: &wgpu::ShaderModule) -> Result<()> {
        let variant = Variant {
            module: module.clone(),
            features: Features::default(),
            purpose: Purpose::Uvs,
            mirrored: false,
            depth_only: false,
        };
        gpu.fallible(|| drop(self.build(gpu, &variant)))
    }

    /// Frees the pipelines of shaders that have been replaced.
    pub fn keep_those_of(&mut self, programs: &Programs) {
        self.made.retain(|variant, _| programs.has(&variant.module));
    }

    fn build(&self, gpu: &Gpu, variant: &Variant) -> wgpu::RenderPipeline {
        let (features, purpose) = (variant.features, variant.purpose);
        let (fragment, color, samples) = match purpose {
            Purpose::Shaded(_, medium) => ("fragment_shaded", Some(medium.format()), self.samples),
            Purpose::Normals => ("fragment_normals", Some(LIGHT_FORMAT), self.samples),
            Purpose::Uvs => ("fragment_uvs", Some(LIGHT_FORMAT), self.samples),
            Purpose::Pick => ("fragment_pick", Some(PICK_FORMAT), 1),
            Purpose::Shadow => ("fragment_shadow", None, 1),
        };
        let (blend, shaded) = (variant.blend(), matches!(purpose, Purpose::Shaded(..)));
        let mut depth = depth_test(wgpu::CompareFunction::GreaterEqual);
        depth.depth_write_enabled = Some(blend.is_none());
        if purpose == Purpose::Shadow && features.mode == DrawMode::Solid {
            // The filter reaches two texels, over which a slanted surface would shade itself.
            depth.bias.slope_scale = -2.0;
        }
        let pipeline = Pipeline {
            label: "meshes",
            module: Some(&variant.module),
            vertex: match purpose {
                Purpose::Pick => "vertex_pick",
                _ => "vertex",
            },
            fragment: (!variant.depth_only).then_some(fragment),
            constants: &variant.constants(),
            groups: &self.layouts.each_ref()[..if shaded { 3 } else { 2 }],
            buffers: &[Vertex::LAYOUT, Instance::LAYOUT],
            topology: match features.mode {
                DrawMode::Wireframe => PrimitiveTopology::LineList,
                DrawMode::Points => PrimitiveTopology::PointList,
                _ => PrimitiveTopology::TriangleList,
            },
            cull_backs: !features.double_sided,
            clockwise: variant.mirrored,
            color,
            depth: Some(depth),
            samples,
            blend,
            ..Pipeline::default()
        };
        pipeline.build(gpu)
    }
}

impl Variant {
    fn blend(&self) -> Option<BlendState> {
        let blends = self.features.blended && matches!(self.purpose, Purpose::Shaded(..));
        blends.then_some(match self.features {
            Features { additive: true, .. } => ADDITIVE,
            Features { unlit: true, .. } => UNLIT_OVER,
            _ => BlendState::ALPHA_BLENDING,
        })
    }

    /// The values of the shaders' `override` declarations.
    fn constants(&self) -> [(&'static str, f64); 14] {
        let [color, roughness, metallic, normal, emissive, occlusion] = self.features.maps;
        let (kinds, medium) = match self.purpose {
            Purpose::Shaded(kinds, medium) => (kinds, medium),
            _ => (Kinds::default(), Medium::Light),
        };
        let switches = [
            ("COLOR_MAP", color),
            ("ROUGHNESS_METALLIC_MAPS", roughness || metallic),
            ("NORMAL_MAP", normal),
            ("EMISSIVE_MAP", emissive),
            ("OCCLUSION_MAP", occlusion),
            ("CUTOUT", self.features.cutout),
            ("BLENDED", self.features.blended),
            ("UNLIT", self.features.unlit),
            ("FOR_DISPLAY", medium.is_display()),
            ("AMBIENT", kinds.ambient),
            ("SUN_SHADOWS", kinds.sun_shadows),
            ("MORE_SUNS", kinds.more_suns),
            ("LAMPS", kinds.lamps),
            ("LAMP_SHADOWS", kinds.lamp_shadows),
        ];
        switches.map(|(name, on)| (name, f64::from(on)))
    }
}
