//! Post-process passes: each runs a project's shader over a camera's picture.

mod effects;

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use keel::prelude::*;
use keel::standard::post::PostProcess;
use keel::standard::render::Camera;
use wgpu::{AddressMode, BindingResource, TextureUsages, TextureView};

use self::effects::Effects;
use crate::Renderer;
use crate::frame::Frame;
use crate::gpu::{Gpu, picture};
use crate::library::Library;
use crate::passes::pipeline::cover;
use crate::targets::{LIGHT_FORMAT, Targets};
use crate::view::View;

pub fn declare(module: &mut Declaration<Renderer>) {
    module.component::<PostProcess>();
}

pub struct Post {
    effects: Effects,
    clamped: wgpu::Sampler,
    repeated: wgpu::Sampler,
    /// For each size of view, the picture with which its own takes turns.
    spares: BTreeMap<[u32; 2], TextureView>,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Screen {
    size: [f32; 2],
    time: f32,
    padding: f32,
    params: [f32; 16],
}

impl Post {
    pub fn new(gpu: &Gpu) -> Self {
        let sampler = |mode| {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: mode,
                address_mode_v: mode,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            })
        };
        Self {
            effects: Effects::new(gpu),
            clamped: sampler(AddressMode::ClampToEdge),
            repeated: sampler(AddressMode::Repeat),
            spares: BTreeMap::new(),
        }
    }

    /// Runs for each camera, and returns the picture to tone map, which is of the view's size.
    pub fn draw(
        &mut self,
        frame: &Frame,
        library: &mut Library,
        encoder: &mut wgpu::CommandEncoder,
        view: &View,
        targets: &Targets,
    ) -> Result<TextureView> {
        let Frame { ctx, gpu, .. } = *frame;
        (self.spares).retain(|size, _| frame.views.iter().any(|view| view.size == *size));
        let (mut source, mut free) = (targets.light.clone(), None);
        for pass in passes(ctx.world(), view.entity)? {
            let Some(pipeline) = self.effects.get(ctx, gpu, &pass.shader)? else {
                continue;
            };
            let target = free.map_or_else(|| self.spare(gpu, view.size), Ok)?;
            let screen = gpu.buffer(wgpu::BufferUsages::UNIFORM, &[screen(frame, view, &pass)]);
            let texture = library.texture(ctx, gpu, &pass.texture);
            let resources = [
                screen.as_entire_binding(),
                BindingResource::TextureView(&source),
                BindingResource::Sampler(&self.clamped),
                BindingResource::TextureView(&texture.view),
                BindingResource::Sampler(&self.repeated),
            ];
            let group = gpu.bind(&self.effects.layout, resources);
            cover(encoder, &target, &pipeline, &group);
            frame.count(1);
            (source, free) = (target, Some(source));
        }
        Ok(source)
    }

    fn spare(&mut self, gpu: &Gpu, size: [u32; 2]) -> Result<TextureView> {
        if let Some(spare) = self.spares.get(&size) {
            return Ok(spare.clone());
        }
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let descriptor = picture("post-process", size, LIGHT_FORMAT, usage);
        let texture = gpu.fallible(|| gpu.device.create_texture(&descriptor))?;
        let spare = texture.create_view(&Default::default());
        self.spares.insert(size, spare.clone());
        Ok(spare)
    }
}

pub fn has_passes(world: World, camera: Entity) -> Result<bool> {
    Ok(!passes(world, camera)?.is_empty())
}

/// A camera's passes, in their order.
fn passes(world: World, camera: Entity) -> Result<Vec<PostProcess>> {
    let mut found = Vec::new();
    world.each(|entity, pass: &PostProcess, own: Option<&Camera>| {
        let applies = match pass.camera {
            Entity::NONE => own.is_none() || entity == camera,
            named => named == camera,
        };
        found.extend(applies.then(|| (entity, pass.clone())));
    })?;
    found.sort_by_key(|(entity, pass)| (pass.order, *entity));
    Ok(found.into_iter().map(|(_, pass)| pass).collect())
}

fn screen(frame: &Frame, view: &View, pass: &PostProcess) -> Screen {
    let time = frame.ctx.time();
    Screen {
        size: view.size.map(|side| side as f32),
        time: (time.step as f32 - frame.moment.lag()) * time.dt,
        padding: 0.0,
        params: std::array::from_fn(|at| pass.params.get(at).copied().unwrap_or(0.0)),
    }
}
