//! A model by itself, lit from the front and seen from above a corner.

use keel::glam::EulerRot;
use keel::prelude::*;
use keel::standard::overlay::Picture;
use keel::standard::render::{Camera, Light};
use keel::world::Placement;

use crate::frame::Frame;
use crate::meshes::Items;
use crate::motion::Moment;
use crate::offscreen::CANVAS_FORMAT;
use crate::painter::Painter;
use crate::passes::pipeline::begin;
use crate::scene::{Placed, Scene};
use crate::view::View;

/// Twice what a browser shows, which also smooths its edges.
const SIZE: [u32; 2] = [192, 192];
const FOV: f32 = 28.0;
const BACKGROUND: Color = Color::rgb(0.165, 0.175, 0.2);

impl Painter {
    pub fn thumbnail(&mut self, ctx: &Context, picture: &Picture) -> Result<wgpu::Texture> {
        let gpu = &self.gpu.clone();
        self.globals.begin();
        self.library.refresh(ctx)?;
        let model = self.library.model(ctx, gpu, &picture.model);
        let bounds = model.as_ref().unwrap_or(&self.library.missing_model).bounds;
        let items = Items::one(&picture.model, &picture.material);
        let scene = studio(
            &items,
            bounds.centre,
            bounds.half_extents.length().max(1e-4),
        );
        let (frame, view) = (
            &Frame::new(ctx, gpu, &scene, CANVAS_FORMAT),
            &scene.views[0],
        );

        let mut plan = self.meshes.gather(frame, &mut self.library, &items);
        let shot = self.plan_shot(frame, &scene, &mut plan, view)?;
        self.meshes.upload(gpu, &plan)?;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let canvas = super::canvas(gpu, SIZE)?;
        let onto = &canvas.create_view(&Default::default());
        if let Some(light) = self.draw_shot(frame, &scene, &plan, &shot, &mut encoder, onto)? {
            let mut pass = begin(&mut encoder, onto, wgpu::LoadOp::Clear(wgpu::Color::BLACK));
            (self.tone_map).draw(frame, &mut pass, view, &light, CANVAS_FORMAT);
        }
        gpu.queue.submit([encoder.finish()]);
        Ok(canvas)
    }
}

fn studio(items: &Items, centre: Vec3, radius: f32) -> Scene<'_> {
    let facing = |yaw: f32, pitch: f32| Placement {
        rotation: Quat::from_euler(EulerRot::YXZ, yaw.to_radians(), pitch.to_radians(), 0.0),
        ..Placement::default()
    };
    let (mut eye, distance) = (facing(32.0, -24.0), radius / (FOV.to_radians() / 2.0).sin());
    eye.position = centre + eye.rotation * Vec3::Z * distance;
    let camera = Camera {
        fov: FOV,
        near: distance / 100.0,
        background: Some(BACKGROUND),
        ..Camera::default()
    };
    let sun = Light {
        shadows: false,
        intensity: 0.8,
        ..Light::default()
    };
    Scene {
        moment: Moment::default(),
        seconds: 0.0,
        size: SIZE,
        has_camera: true,
        views: Vec::from_iter(View::new(Entity::NONE, camera, eye, SIZE)),
        sky: Default::default(),
        lights: vec![Placed {
            at: facing(10.0, -50.0),
            what: sun,
        }],
        items,
        lines: &[],
        viewport: None,
        only_meshes: true,
    }
}
