//! `render.pick`: what is under a pixel. Meshes are drawn into that one pixel, so the answer is
//! true of cut-outs, poses and shaders too.

use keel::glam::Mat4;
use keel::prelude::*;
use keel::standard::overlay::{Spot, Viewport};
use wgpu::TextureUsages;

use crate::Renderer;
use crate::frame::{Frame, Hit};
use crate::gpu::picture;
use crate::meshes::{PICK_FORMAT, Plan, Purpose};
use crate::offscreen::CANVAS_FORMAT;
use crate::painter::Painter;
use crate::scene::Scene;
use crate::targets::{DEPTH_FORMAT, begin_depth};
use crate::view::View;

impl Renderer {
    pub fn spot(
        &mut self,
        ctx: &Context,
        size: [u32; 2],
        viewport: Option<&Viewport>,
        pixel: Vec2,
    ) -> Result<Option<Spot>> {
        let pixel = pixel.floor() + 0.5;
        self.offscreen(ctx, size, viewport, |painter, scene, text| {
            let mut on_screen = scene.views.iter().filter(|view| view.is_on_screen());
            let Some(view) = on_screen.rfind(|view| view.clip(pixel).abs().max_element() <= 1.0)
            else {
                return Ok(None);
            };
            let gpu = &painter.gpu.clone();
            let frame = &Frame::new(ctx, gpu, scene, CANVAS_FORMAT);
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            let plan = painter.prepare(frame, scene, text, &mut encoder)?;
            gpu.queue.submit([encoder.finish()]);
            // Of equals the first wins, so these are in the reverse of the order of drawing.
            let hits = [
                painter.text.pick(frame, view, pixel),
                painter.flat.pick(frame, view, pixel),
                painter.pick_mesh(frame, scene, plan, view, pixel)?,
            ];
            let hit = hits
                .into_iter()
                .flatten()
                .min_by(|a, b| a.distance.total_cmp(&b.distance));
            let ray = view.ray(pixel);
            Ok(hit.map(|Hit { entity, distance }| Spot {
                entity,
                position: (distance >= 0.0).then(|| ray.origin + ray.direction * distance),
                ..Default::default()
            }))
        })
    }
}

impl Painter {
    fn pick_mesh(
        &mut self,
        frame: &Frame,
        scene: &Scene,
        mut plan: Plan,
        view: &View,
        pixel: Vec2,
    ) -> Result<Option<Hit>> {
        let (gpu, [width, height]) = (frame.gpu, view.size.map(|side| side as f32));
        let zoom = Mat4::from_scale(Vec3::new(width, height, 1.0));
        let one_pixel =
            zoom * Mat4::from_translation(-view.clip(pixel).extend(0.0)) * view.clip_from_world;
        let (draws, owners) = plan.solid(view, one_pixel);
        self.meshes.upload(gpu, &plan)?;

        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let textures = [PICK_FORMAT, DEPTH_FORMAT].map(|format| {
            gpu.device
                .create_texture(&picture("pick", [1, 1], format, usage))
        });
        let [found, depth] = textures
            .each_ref()
            .map(|t| t.create_view(&Default::default()));
        let color = wgpu::RenderPassColorAttachment {
            view: &found,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations::default(),
        };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = begin_depth(&mut encoder, Some(color), &depth, wgpu::StoreOp::Discard);
        pass.set_bind_group(0, &self.globals.bind(gpu, scene, view, one_pixel), &[]);
        self.meshes
            .draw(frame, &mut pass, &plan, &draws, Purpose::Pick);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);

        let [instance, point @ ..]: [u32; 4] =
            bytemuck::pod_read_unaligned(&gpu.read(&textures[0])?);
        let (ray, point) = (view.ray(pixel), Vec3::from(point.map(f32::from_bits)));
        let owner = instance
            .checked_sub(1)
            .and_then(|at| owners.get(at as usize));
        Ok(owner.map(|entity| Hit {
            entity: *entity,
            distance: (point - ray.origin).dot(ray.direction).max(0.0),
        }))
    }
}
