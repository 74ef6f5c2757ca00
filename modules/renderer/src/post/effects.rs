//! The pipelines of post-process shaders, each compiled again when its file changes.

use std::collections::BTreeMap;
use std::slice;

use keel::prelude::*;
use keel::standard::assets::{Assets, Shader};

use crate::gpu::{COLOR_TEXTURE, Gpu, UNIFORM};
use crate::passes::pipeline::Pipeline;
use crate::shader::compile;
use crate::targets::LIGHT_FORMAT;

const PRELUDE: &str = include_str!("prelude.wgsl");
const SAMPLER: wgpu::BindingType = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

pub struct Effects {
    pub layout: wgpu::BindGroupLayout,
    compiled: BTreeMap<Asset, Effect>,
}

#[derive(Default)]
struct Effect {
    /// The version that was last tried.
    version: u64,
    /// From the last version that compiled.
    pipeline: Option<wgpu::RenderPipeline>,
}

impl Effects {
    pub fn new(gpu: &Gpu) -> Self {
        let bindings = [UNIFORM, COLOR_TEXTURE, SAMPLER, COLOR_TEXTURE, SAMPLER];
        Self {
            layout: gpu.layout("post-process", &bindings),
            compiled: BTreeMap::new(),
        }
    }

    /// Gives nothing for a shader that has never compiled. Each fault is logged once.
    pub fn get(
        &mut self,
        ctx: &Context,
        gpu: &Gpu,
        file: &Asset,
    ) -> Result<Option<wgpu::RenderPipeline>> {
        let assets = ctx.service::<dyn Assets>();
        let version = assets.versions(slice::from_ref(file))?.pop().unwrap_or(0);
        let effect = self.compiled.entry(file.clone()).or_default();
        // `assets` itself reports a file that it cannot load.
        if version != 0 && std::mem::replace(&mut effect.version, version) != version {
            let shader = assets.get::<Shader>(file);
            match shader.and_then(|shader| build(gpu, &self.layout, file, &shader.source)) {
                Ok(pipeline) => effect.pipeline = Some(pipeline),
                Err(error) if effect.pipeline.is_none() => keel::error!("{error}"),
                Err(error) => keel::error!("{error} (the last good shader stays)"),
            }
        }
        Ok(effect.pipeline.clone())
    }
}

fn build(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    file: &Asset,
    text: &str,
) -> Result<wgpu::RenderPipeline> {
    // A fault with no line lies in the prelude's call of the file's function.
    let module = compile(gpu, file, text, PRELUDE).map_err(|error| {
        match error.to_string().starts_with(&format!("{file}: ")) {
            true => Error::invalid(format_args!(
                "{error}; it needs `fn post(uv: vec2f) -> vec4f`"
            )),
            false => error,
        }
    })?;
    let pipeline = Pipeline {
        label: &file.0,
        module: Some(&module),
        groups: &[layout],
        color: Some(LIGHT_FORMAT),
        ..Pipeline::default()
    };
    (gpu.fallible(|| pipeline.build(gpu))).map_err(|error| error.at(file))
}
