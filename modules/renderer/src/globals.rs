//! What every shader knows of a picture: the camera, the sky and the lights. `globals.wgsl` is the
//! other side of it.

use bytemuck::{Pod, Zeroable};
use keel::glam::{Mat4, Vec3};
use keel::standard::render::{Light, LightKind};
use keel::world::Placement;

use crate::gpu::{Gpu, UNIFORM};
use crate::passes::ShadowVolume;
use crate::scene::{Placed, Scene};
use crate::view::View;

/// Each costs every pixel. Past this, the point lights that reach the camera least are left out.
const MAX_LIGHTS: usize = 64;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniform {
    clip_from_world: [f32; 16],
    ray_from_clip: [f32; 16],
    shadow_from_world: [f32; 16],
    right: [f32; 3],
    width: f32,
    up: [f32; 3],
    height: f32,
    eye: [f32; 3],
    exposure: f32,
    zenith: [f32; 3],
    ambient: f32,
    horizon: [f32; 3],
    shadow_texel: f32,
    ground: [f32; 3],
    light_count: u32,
    lights: [Source; MAX_LIGHTS],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Source {
    place: [f32; 3],
    range: f32,
    color: [f32; 3],
    directional: u32,
}

pub struct Globals {
    pub layout: wgpu::BindGroupLayout,
    pub group: wgpu::BindGroup,
    buffer: wgpu::Buffer,
}

impl Globals {
    pub fn new(gpu: &Gpu) -> Self {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let buffer = gpu.buffer(usage, &[Uniform::zeroed()]);
        let layout = gpu.layout("globals", &[UNIFORM]);
        Self {
            group: gpu.bind(&layout, [buffer.as_entire_binding()]),
            layout,
            buffer,
        }
    }

    /// Returns whether the first light casts shadows.
    pub fn write(&self, gpu: &Gpu, scene: &Scene, view: &View, shadow_size: u32) -> bool {
        let (
            View {
                at, camera, size, ..
            },
            sky,
        ) = (view, &scene.sky);
        let (fov, aspect) = (camera.fov.to_radians(), size[0] as f32 / size[1] as f32);
        let turn = Mat4::from_quat(at.rotation.normalize());
        let spread = (fov / 2.0).tan();
        let rays = turn * Mat4::from_scale(Vec3::new(spread * aspect, spread, -1.0));

        let lights = by_importance(&scene.lights, at);
        let sun = lights.first().filter(|light| casts_shadows(&light.what));
        let shadow = sun.map(|sun| ShadowVolume::fit(sun, at, shadow_size));
        let mut uniform = Uniform {
            clip_from_world: view.clip_from_world.to_cols_array(),
            right: (at.rotation * Vec3::X).into(),
            up: (at.rotation * Vec3::Y).into(),
            width: size[0] as f32,
            height: size[1] as f32,
            ray_from_clip: rays.to_cols_array(),
            shadow_from_world: shadow.unwrap_or_default().matrix.to_cols_array(),
            shadow_texel: shadow.unwrap_or_default().texel,
            eye: at.position.into(),
            exposure: camera.exposure.exp2(),
            zenith: sky.zenith.linear().truncate().into(),
            horizon: sky.horizon.linear().truncate().into(),
            ground: sky.ground.linear().truncate().into(),
            ambient: sky.ambient,
            light_count: lights.len() as u32,
            lights: Zeroable::zeroed(),
        };
        for (slot, light) in uniform.lights.iter_mut().zip(lights) {
            *slot = source(light);
        }
        (gpu.queue).write_buffer(&self.buffer, 0, bytemuck::bytes_of(&uniform));
        shadow.is_some()
    }
}

fn casts_shadows(light: &Light) -> bool {
    light.shadows && light.kind == LightKind::Directional
}

/// The suns with shadows, then those without, each from the brightest; then the point lights.
fn by_importance<'a>(lights: &'a [Placed<Light>], eye: &Placement) -> Vec<&'a Placed<Light>> {
    let rank = |Placed { at, what: light }: &Placed<Light>| match light.kind {
        LightKind::Directional => (u8::from(!light.shadows), -light.intensity),
        _ => (2, at.position.distance(eye.position) - light.range),
    };
    let shining = lights.iter().filter(|light| light.what.intensity > 0.0);
    let mut lights: Vec<_> = shining.collect();
    lights.sort_by(|a, b| {
        let (a, b) = (rank(a), rank(b));
        a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
    });
    lights.truncate(MAX_LIGHTS);
    lights
}

fn source(Placed { at, what: light }: &Placed<Light>) -> Source {
    let directional = light.kind == LightKind::Directional;
    let place = match directional {
        true => (at.rotation * Vec3::Z).normalize(),
        false => at.position,
    };
    Source {
        place: place.into(),
        range: light.range,
        color: (light.color.linear().truncate() * light.intensity).into(),
        directional: directional.into(),
    }
}
