//! Compiling a project's WGSL.

use keel::{Asset, Error, Result};
use wgpu::naga;

use crate::gpu::Gpu;

/// Compiles a file's text with the engine's own. An error names the file, the line and the cause.
pub fn compile(gpu: &Gpu, file: &Asset, text: &str, prelude: &str) -> Result<wgpu::ShaderModule> {
    // WGSL's declarations may come in any order. With the file first, its lines keep their numbers.
    let source = format!("{text}\n{prelude}");
    let fault = |spans: Vec<naga::Span>, cause: String| {
        let inside = |span: &&naga::Span| span.to_range().is_some_and(|at| at.start <= text.len());
        let place = spans.iter().find(inside).map(|span| span.location(&source));
        Error::invalid(cause).at(match place {
            Some(at) => format!("{file}:{}:{}", at.line_number, at.line_position),
            None => file.to_string(),
        })
    };
    let module = naga::front::wgsl::parse_str(&source).map_err(|error| {
        let spans = error.labels().map(|(span, _)| span).collect();
        fault(spans, error.message().to_owned())
    })?;
    let (checks, abilities) = (naga::valid::ValidationFlags::all(), Default::default());
    let validated = naga::valid::Validator::new(checks, abilities).validate(&module);
    validated.map_err(|error| {
        // The last span is the narrowest.
        let mut spans: Vec<_> = error.spans().map(|(span, _)| *span).collect();
        spans.reverse();
        let first: &dyn std::error::Error = error.as_inner();
        let causes = std::iter::successors(Some(first), |cause| cause.source());
        let causes: Vec<_> = causes.map(ToString::to_string).collect();
        fault(spans, causes.join(": "))
    })?;
    let descriptor = wgpu::ShaderModuleDescriptor {
        label: Some(&file.0),
        source: wgpu::ShaderSource::Wgsl(source.as_str().into()),
    };
    let made = gpu.fallible(|| gpu.device.create_shader_module(descriptor));
    made.map_err(|error| error.at(file))
}
