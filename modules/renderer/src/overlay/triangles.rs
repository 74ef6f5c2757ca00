//! A sheet's plain arrays, dressed as ImGui's draw data and drawn by imgui-wgpu.

use std::collections::BTreeMap;
use std::sync::Arc;

use imgui::internal::RawCast;
use imgui::{DrawData, TextureId, sys};
use imgui_wgpu::{RawTextureConfig, Renderer, RendererConfig, Texture};
use keel::glam::Vec2;
use keel::standard::overlay::{Batch, Picture, Sheet};
use keel::{Error, Result};

use super::RAW_FORMAT;
use crate::gpu::Gpu;
use crate::passes::pipeline::begin;

pub struct Triangles {
    renderer: Renderer,
    /// The texture that the renderer has for each picture.
    bound: BTreeMap<u32, wgpu::Texture>,
}

impl Triangles {
    pub fn new(gpu: &Gpu, texture_format: wgpu::TextureFormat) -> Self {
        let shaders = match texture_format.is_srgb() {
            true => RendererConfig::new(),
            false => RendererConfig::new_srgb(),
        };
        // imgui-wgpu wants a context only to take its font, for which a sheet has a picture.
        let mut throwaway = imgui::Context::create();
        throwaway.set_ini_filename(None);
        let config = RendererConfig {
            texture_format,
            ..shaders
        };
        Self {
            renderer: Renderer::new(&mut throwaway, &gpu.device, &gpu.queue, config),
            bound: BTreeMap::new(),
        }
    }

    pub fn bind(&mut self, gpu: &Gpu, pictures: &BTreeMap<u32, (Picture, wgpu::Texture)>) {
        for (id, _) in self
            .bound
            .extract_if(.., |id, _| !pictures.contains_key(id))
        {
            self.renderer.textures.remove(TextureId::new(id as usize));
        }
        for (id, (picture, texture)) in pictures {
            if self.bound.insert(*id, texture.clone()).as_ref() == Some(texture) {
                continue;
            }
            let view = Arc::new(texture.create_view(&wgpu::TextureViewDescriptor {
                format: Some(RAW_FORMAT),
                usage: Some(wgpu::TextureUsages::TEXTURE_BINDING),
                ..Default::default()
            }));
            let filter = if picture.crisp {
                wgpu::FilterMode::Nearest
            } else {
                wgpu::FilterMode::Linear
            };
            let sampler_desc = wgpu::SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            };
            let (config, size) = (
                RawTextureConfig {
                    label: None,
                    sampler_desc,
                },
                texture.size(),
            );
            let texture = Arc::new(texture.clone());
            let made = Texture::from_raw_parts(
                &gpu.device,
                &self.renderer,
                texture,
                view,
                None,
                Some(&config),
                size,
            );
            self.renderer
                .textures
                .replace(TextureId::new(*id as usize), made);
        }
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        sheet: &Sheet,
        onto: &wgpu::Texture,
    ) -> Result<wgpu::CommandBuffer> {
        let size = Vec2::new(onto.width() as f32, onto.height() as f32);
        let batches = sheet
            .batches
            .iter()
            .filter(|batch| self.bound.contains_key(&batch.picture));
        let mut commands: Vec<_> = batches
            .filter_map(|batch| command(sheet, batch, size))
            .collect();
        let vertices = sheet.vertices.iter().map(|vertex| sys::ImDrawVert {
            pos: vertex.position.to_array().into(),
            uv: vertex.uv.to_array().into(),
            col: vertex.color,
        });
        let (mut vertices, mut indices): (Vec<_>, _) = (vertices.collect(), sheet.indices.clone());
        let mut list = sys::ImDrawList::default();
        (list.CmdBuffer.Data, list.CmdBuffer.Size) = (commands.as_mut_ptr(), commands.len() as i32);
        (list.IdxBuffer.Data, list.IdxBuffer.Size) = (indices.as_mut_ptr(), indices.len() as i32);
        (list.VtxBuffer.Data, list.VtxBuffer.Size) = (vertices.as_mut_ptr(), vertices.len() as i32);
        let mut lists = [&raw mut list];
        let data = sys::ImDrawData {
            Valid: true,
            CmdListsCount: 1,
            CmdLists: lists.as_mut_ptr(),
            DisplaySize: size.to_array().into(),
            FramebufferScale: [1.0, 1.0].into(),
            ..Default::default()
        };
        // SAFETY: its one list points to the three vectors above, with their lengths, and they outlive it.
        let data = unsafe { DrawData::from_raw(&data) };

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let view = onto.create_view(&Default::default());
        let mut pass = begin(&mut encoder, &view, wgpu::LoadOp::Clear(wgpu::Color::BLACK));
        if !commands.is_empty() && !vertices.is_empty() {
            let drawn = self
                .renderer
                .render(data, &gpu.queue, &gpu.device, &mut pass);
            drawn.map_err(Error::new)?;
        }
        drop(pass);
        Ok(encoder.finish())
    }
}

/// Unless the batch is out of sight, or names indices that the sheet lacks.
fn command(sheet: &Sheet, batch: &Batch, size: Vec2) -> Option<sys::ImDrawCmd> {
    let [min, max] =
        [batch.clip_min, batch.clip_max].map(|corner| corner.round().clamp(Vec2::ZERO, size));
    let end = batch.first_index as usize + batch.count as usize;
    (min.cmplt(max).all() && end <= sheet.indices.len()).then(|| sys::ImDrawCmd {
        ClipRect: [min.x, min.y, max.x, max.y].into(),
        TextureId: std::ptr::without_provenance_mut(batch.picture as usize),
        VtxOffset: batch.first_vertex,
        IdxOffset: batch.first_index,
        ElemCount: batch.count,
        ..Default::default()
    })
}
