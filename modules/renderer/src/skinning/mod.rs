//! Poses the models of entities with an `animator`. A compute pass writes each one's vertices,
//! which the other passes draw like those of any mesh.

mod figure;
mod pose;
mod skin;

use std::collections::BTreeMap;
use std::rc::Rc;

use keel::prelude::*;
use keel::standard::animation::Animator;
use keel::standard::assets::{Assets, Skeleton};
use keel::standard::render::Mesh;

use self::figure::Figure;
use self::skin::Skin;
use crate::Renderer;
use crate::cache::Cache;
use crate::frame::Frame;
use crate::gpu::Gpu;
use crate::library::Library;

pub fn declare(module: &mut Declaration<Renderer>) {
    module.component::<Animator>();
}

pub struct Skinning {
    /// Made when the first figure needs it.
    pipeline: Option<wgpu::ComputePipeline>,
    /// The assets' revision when the caches were last checked.
    revision: u64,
    skins: Cache<Option<Rc<Skin>>>,
    skeletons: Cache<Rc<Skeleton>>,
    figures: BTreeMap<Entity, Figure>,
}

impl Skinning {
    pub fn new(_: &Gpu) -> Self {
        Self {
            pipeline: None,
            revision: 0,
            skins: Cache::new(),
            skeletons: Cache::new(),
            figures: BTreeMap::new(),
        }
    }

    /// Runs once for each picture, before the meshes are gathered.
    pub fn prepare(
        &mut self,
        frame: &Frame,
        library: &mut Library,
        _: &mut wgpu::CommandEncoder,
    ) -> Result<()> {
        self.refresh(frame.ctx)?;
        let lag = frame.moment.lag() * frame.ctx.time().dt;
        let mut mixes = Vec::new();
        (frame.ctx.world()).each(|entity, animator: &Animator, mesh: &Mesh| {
            mixes.push((entity, mesh.asset.clone(), pose::mix(animator, lag)));
        })?;
        let (mut earlier, mut moved) = (std::mem::take(&mut self.figures), Vec::new());
        for (entity, model, mix) in mixes {
            let Some(mut figure) = self.figure(frame, &model, earlier.remove(&entity)) else {
                continue;
            };
            moved.extend(figure.pose(frame.gpu, mix).then_some(entity));
            library.publish_vertices(entity, figure.vertices.clone(), figure.bounds);
            self.figures.insert(entity, figure);
        }
        self.skin(frame.gpu, &moved);
        Ok(())
    }

    /// Submits by itself, so that the figures stay true even if the picture is given up.
    fn skin(&self, gpu: &Gpu, moved: &[Entity]) {
        let Some(pipeline) = self.pipeline.as_ref().filter(|_| !moved.is_empty()) else {
            return;
        };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        (moved.iter()).for_each(|entity| self.figures[entity].skin(&mut pass));
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }

    fn refresh(&mut self, ctx: &Context) -> Result<()> {
        self.skins.drop_idle();
        self.skeletons.drop_idle();
        let revision = ctx.service::<dyn Assets>().revision()?;
        if revision != self.revision {
            self.skins.drop_changed(ctx)?;
            self.skeletons.drop_changed(ctx)?;
            self.revision = revision;
        }
        Ok(())
    }

    /// The entity's earlier figure if that still fits, and none for a model without a skeleton.
    fn figure(&mut self, frame: &Frame, model: &Asset, earlier: Option<Figure>) -> Option<Figure> {
        let Frame { ctx, gpu, .. } = *frame;
        let upload = |model| Ok(Skin::new(gpu, &model)?.map(Rc::new));
        let skin = self.skins.get(ctx, model, upload)??;
        let skeleton = (self.skeletons).get(ctx, &skin.skeleton, |read| Ok(Rc::new(read)))?;
        if let Some(figure) = earlier.filter(|figure| figure.is_of(&skin, &skeleton)) {
            return Some(figure);
        }
        let pipeline = self.pipeline.get_or_insert_with(|| pipeline(gpu));
        let layout = pipeline.get_bind_group_layout(0);
        // Without the memory for a figure, the model is drawn as it was bound.
        (gpu.fallible(|| Figure::new(gpu, &layout, skin, skeleton))).ok()
    }
}

fn pipeline(gpu: &Gpu) -> wgpu::ComputePipeline {
    let module = (gpu.device).create_shader_module(wgpu::include_wgsl!("skin.wgsl"));
    (gpu.device).create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some("skinning"),
        layout: None,
        module: &module,
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    })
}
