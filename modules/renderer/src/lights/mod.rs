//! The lights of one view, as its shaders read them. Suns light everything. Lamps, which are the
//! points and spots, are sorted into `bins`, so that a pixel pays only for those that reach it.

mod bins;
mod cascades;
mod lamp;
mod shadow_maps;

use bytemuck::{Pod, Zeroable};
use keel::glam::{Mat4, Vec3};
use keel::standard::render::{Light, LightKind};
use wgpu::{BindingResource, BufferUsages};

use crate::frustum::{Bounds, Frustum};
use crate::gpu::Gpu;
use crate::scene::{Placed, Scene};
use crate::view::View;
use cascades::{CASCADES, Cascades};
use lamp::Lamp;
pub use shadow_maps::ShadowMaps;

/// Past these, the faintest suns and the lamps farthest from the camera are left out.
const MAX_SUNS: usize = 8;
const MAX_LAMPS: usize = 1024;

/// The kinds of light that a scene has. Shaders are compiled without the code for the others.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Kinds {
    pub ambient: bool,
    pub sun_shadows: bool,
    pub more_suns: bool,
    pub lamps: bool,
    pub lamp_shadows: bool,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniform {
    sun_from_world: [f32; 16],
    cascades: [[f32; 4]; CASCADES],
    /// The direction toward each, then its colour.
    suns: [[[f32; 4]; 2]; MAX_SUNS],
    sun_count: u32,
    words_per_bin: u32,
    sun_maps: u32,
    lamp_maps: u32,
}

pub struct Lights {
    pub kinds: Kinds,
    /// From the world to the clip space of each shadow map to draw.
    pub sun_maps: Vec<Mat4>,
    pub lamp_maps: Vec<Mat4>,
    uniform: Uniform,
    lamps: Vec<Lamp>,
    bins: Vec<u32>,
}

impl Lights {
    pub fn seen_by(view: &View, scene: &Scene, maps: &ShadowMaps) -> Self {
        let shining = scene
            .lights
            .iter()
            .filter(|light| light.what.intensity > 0.0);
        let (mut suns, mut lamps): (Vec<_>, Vec<_>) =
            shining.partition(|light| light.what.kind == LightKind::Directional);
        let mut lights = Self {
            kinds: Kinds {
                ambient: scene.sky.ambient > 0.0,
                sun_shadows: suns.iter().any(|sun| sun.what.shadows),
                more_suns: suns.len() > 1,
                lamps: !lamps.is_empty(),
                lamp_shadows: lamps.iter().any(|lamp| lamp.what.shadows),
            },
            sun_maps: Vec::new(),
            lamp_maps: Vec::new(),
            uniform: Uniform::zeroed(),
            lamps: Vec::new(),
            bins: Vec::new(),
        };
        suns.sort_by(|a, b| {
            let (a, b) = (a.what, b.what);
            (b.shadows.cmp(&a.shadows)).then(b.intensity.total_cmp(&a.intensity))
        });
        lights.add_suns(view, &suns[..suns.len().min(MAX_SUNS)], maps);

        let frustum = Frustum::new(view.clip_from_world);
        lamps.retain(|lamp| frustum.touches(&Bounds::of_ball(lamp.at.position, lamp.what.range)));
        let remoteness =
            |lamp: &Placed<Light>| lamp.at.position.distance(view.at.position) / lamp.what.range;
        lamps.sort_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
        lights.add_lamps(view, &lamps[..lamps.len().min(MAX_LAMPS)], maps);
        lights
    }

    pub fn count(&self) -> u32 {
        self.uniform.sun_count + self.lamps.len() as u32
    }

    /// The group that `lighting.wgsl` reads.
    pub fn bind(&self, gpu: &Gpu, maps: &ShadowMaps) -> wgpu::BindGroup {
        let matrices: Vec<_> = self.lamp_maps.iter().map(Mat4::to_cols_array).collect();
        let buffers = [
            gpu.buffer(BufferUsages::UNIFORM, &[self.uniform]),
            storage(gpu, &self.lamps),
            storage(gpu, &self.bins),
            storage(gpu, &matrices),
        ];
        let [uniform, lamps, bins, matrices] = buffers.each_ref().map(|b| b.as_entire_binding());
        let [suns_maps, lamps_maps] =
            [&maps.suns.all, &maps.lamps.all].map(BindingResource::TextureView);
        let sampler = BindingResource::Sampler(&maps.sampler);
        gpu.bind(
            &maps.layout,
            [
                uniform, lamps, bins, matrices, suns_maps, lamps_maps, sampler,
            ],
        )
    }

    fn add_suns(&mut self, view: &View, suns: &[&Placed<Light>], maps: &ShadowMaps) {
        for (slot, Placed { at, what: sun }) in self.uniform.suns.iter_mut().zip(suns) {
            let toward = (at.rotation * Vec3::Z).normalize().extend(0.0);
            *slot = [toward.into(), (sun.color.linear() * sun.intensity).into()];
        }
        self.uniform.sun_count = suns.len() as u32;
        if let Some(sun) = suns.first().filter(|sun| sun.what.shadows) {
            let cascades = Cascades::fit(sun, view, maps.suns.side);
            self.uniform.sun_from_world = cascades.sun_from_world.to_cols_array();
            self.uniform.cascades = cascades.windows.map(Into::into);
            self.sun_maps = cascades.maps().into();
            self.uniform.sun_maps = CASCADES as u32;
        }
    }

    fn add_lamps(&mut self, view: &View, lamps: &[&Placed<Light>], maps: &ShadowMaps) {
        let mut casting = 0;
        for light in lamps {
            let mut lamp = Lamp::new(light);
            if light.what.shadows && casting < maps.most_lamps {
                lamp.cast_shadows(light, maps.lamps.side, &mut self.lamp_maps);
                casting += 1;
            }
            self.lamps.push(lamp);
        }
        self.bins = bins::fill(view, lamps);
        self.uniform.words_per_bin = bins::words(lamps.len()) as u32;
        self.uniform.lamp_maps = self.lamp_maps.len() as u32;
    }
}

/// A shader's array may not be empty.
fn storage<T: Pod>(gpu: &Gpu, items: &[T]) -> wgpu::Buffer {
    match items {
        [] => gpu.buffer(BufferUsages::STORAGE, &[T::zeroed()]),
        _ => gpu.buffer(BufferUsages::STORAGE, items),
    }
}
