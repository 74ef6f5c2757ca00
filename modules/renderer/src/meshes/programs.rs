//! The shader modules that draw meshes: the engine's own, and those with a material's WGSL in them.

use std::collections::BTreeMap;

use keel::standard::assets::{Assets, Shader};
use keel::{Asset, Error, Result};

use super::pipelines::Pipelines;
use crate::frame::Frame;
use crate::gpu::Gpu;
use crate::shader;

const PRELUDE: &str = concat!(
    include_str!("../passes/globals.wgsl"),
    include_str!("../passes/tone_curve.wgsl"),
    include_str!("../lights/lights.wgsl"),
    include_str!("../lights/shadows.wgsl"),
    include_str!("../lights/lighting.wgsl"),
    include_str!("material.wgsl"),
    include_str!("meshes.wgsl"),
);
const NO_DISPLACE: &str = "fn displace(in: Vertex) -> Vertex { return in; }\n";
const NO_SURFACE: &str = "fn surface(in: Surface) -> Surface { return in; }\n";

#[derive(Clone)]
pub struct Program {
    pub module: wgpu::ShaderModule,
    /// It moves vertices, so a model's bounds say nothing.
    pub displaces: bool,
    /// It may discard pixels, so even a shadow must run it.
    pub has_surface: bool,
}

pub struct Programs {
    pub standard: Program,
    /// The version of each file that was last tried, and its last good program.
    custom: BTreeMap<Asset, (Option<u64>, Option<Program>)>,
}

impl Programs {
    pub fn new(gpu: &Gpu) -> Self {
        let module = gpu
            .device
            .create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some("meshes"),
                source: wgpu::ShaderSource::Wgsl(
                    [PRELUDE, NO_DISPLACE, NO_SURFACE].concat().into(),
                ),
            });
        Self {
            standard: Program {
                module,
                displaces: false,
                has_surface: false,
            },
            custom: BTreeMap::new(),
        }
    }

    /// A material's program, unless its shader has never compiled.
    pub fn get(&mut self, frame: &Frame, pipelines: &Pipelines, file: &Asset) -> Option<Program> {
        if file.0.is_empty() {
            return Some(self.standard.clone());
        }
        let assets = frame.ctx.service::<dyn Assets>();
        let shader = assets.get::<Shader>(file);
        let version = assets.versions(std::slice::from_ref(file)).ok()?.pop();
        let (tried, good) = self.custom.entry(file.clone()).or_default();
        // `assets` itself reports a file that it cannot load, whose version is zero.
        if std::mem::replace(tried, version) != version && version != Some(0) {
            match shader.and_then(|shader| compile(frame.gpu, pipelines, file, &shader.source)) {
                Ok(program) => *good = Some(program),
                Err(error) if good.is_some() => {
                    keel::error!("{error}; keeping the last good shader")
                }
                Err(error) => keel::error!("{error}"),
            }
        }
        good.clone()
    }

    pub fn has(&self, module: &wgpu::ShaderModule) -> bool {
        let custom = self.custom.values().filter_map(|(_, good)| good.as_ref());
        custom
            .chain([&self.standard])
            .any(|program| program.module == *module)
    }
}

fn compile(gpu: &Gpu, pipelines: &Pipelines, file: &Asset, text: &str) -> Result<Program> {
    let (displaces, has_surface) = (defines(text, "displace"), defines(text, "surface"));
    let mut prelude = PRELUDE.to_owned();
    prelude.extend((!displaces).then_some(NO_DISPLACE));
    prelude.extend((!has_surface).then_some(NO_SURFACE));
    let module = shader::compile(gpu, file, text, &prelude)?;
    if !displaces && !has_surface {
        let cause = "a material's shader needs `fn surface(in: Surface) -> Surface` or \
            `fn displace(in: Vertex) -> Vertex`";
        return Err(Error::invalid(cause).at(file));
    }
    pipelines
        .try_out(gpu, &module)
        .map_err(|error| error.at(file))?;
    Ok(Program {
        module,
        displaces,
        has_surface,
    })
}

fn defines(text: &str, function: &str) -> bool {
    let code = text.lines().filter_map(|line| line.split("//").next());
    let words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.windows(2).any(|pair| pair == ["fn", function])
}
