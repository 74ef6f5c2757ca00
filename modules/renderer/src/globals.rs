//! What every shader knows of a view: the camera, the clock and the sky. `globals.wgsl` is the
//! other side of it.

use bytemuck::{Pod, Zeroable};
use keel::glam::{Mat4, Vec3};

use crate::gpu::{Gpu, UNIFORM};
use crate::scene::Scene;
use crate::view::View;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniform {
    clip_from_world: [f32; 16],
    ray_from_clip: [f32; 16],
    right: [f32; 3],
    width: f32,
    up: [f32; 3],
    height: f32,
    back: [f32; 3],
    orthographic: u32,
    eye: [f32; 3],
    exposure: f32,
    zenith: [f32; 3],
    ambient: f32,
    horizon: [f32; 3],
    time: f32,
    ground: [f32; 3],
    padding: f32,
}

pub struct Globals {
    pub layout: wgpu::BindGroupLayout,
    /// A picture is one submission, so each of its passes needs a buffer of its own.
    slots: Vec<(wgpu::Buffer, wgpu::BindGroup)>,
    taken: usize,
}

impl Globals {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            layout: gpu.layout("globals", &[UNIFORM]),
            slots: Vec::new(),
            taken: 0,
        }
    }

    /// Frees the last picture's groups to be used again.
    pub fn begin(&mut self) {
        self.taken = 0;
    }

    /// The group for one pass of a view. A shadow's pass and a pick's have their own matrices.
    pub fn bind(
        &mut self,
        gpu: &Gpu,
        scene: &Scene,
        view: &View,
        clip_from_world: Mat4,
    ) -> wgpu::BindGroup {
        if self.taken == self.slots.len() {
            let buffer = gpu.buffer(wgpu::BufferUsages::UNIFORM, &[Uniform::zeroed()]);
            let group = gpu.bind(&self.layout, [buffer.as_entire_binding()]);
            self.slots.push((buffer, group));
        }
        let (buffer, group) = &self.slots[self.taken];
        self.taken += 1;
        let uniform = Uniform::of(scene, view, clip_from_world);
        (gpu.queue).write_buffer(buffer, 0, bytemuck::bytes_of(&uniform));
        group.clone()
    }
}

impl Uniform {
    fn of(scene: &Scene, view: &View, clip_from_world: Mat4) -> Self {
        let (View { at, camera, .. }, sky) = (view, &scene.sky);
        let [width, height] = view.size.map(|side| side as f32);
        // Even an orthographic camera sees the sky through its field of view.
        let spread = (camera.fov.to_radians() / 2.0).tan();
        let lens = Mat4::from_scale(Vec3::new(spread * width / height, spread, -1.0));
        Self {
            clip_from_world: clip_from_world.to_cols_array(),
            ray_from_clip: (Mat4::from_quat(at.rotation) * lens).to_cols_array(),
            right: (at.rotation * Vec3::X).into(),
            width,
            up: (at.rotation * Vec3::Y).into(),
            height,
            back: (at.rotation * Vec3::Z).into(),
            orthographic: view.is_orthographic().into(),
            eye: at.position.into(),
            exposure: camera.exposure.exp2(),
            zenith: sky.zenith.linear().truncate().into(),
            ambient: sky.ambient,
            horizon: sky.horizon.linear().truncate().into(),
            time: scene.seconds as f32,
            ground: sky.ground.linear().truncate().into(),
            padding: 0.0,
        }
    }
}
