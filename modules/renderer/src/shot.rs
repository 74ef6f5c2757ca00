//! One view's passes: its shadow maps, then its light, then its post-processing.

use std::collections::hash_map::Entry;

use keel::standard::render::{Line, Shows};
use keel::{Color, Entity, Result};

use crate::frame::Frame;
use crate::lights::Lights;
use crate::meshes::{Draw, Plan, Purpose};
use crate::painter::Painter;
use crate::passes::pipeline::begin;
use crate::passes::{Grid, OUTLINE_COLOR, Outline, ShadowView};
use crate::post;
use crate::scene::Scene;
use crate::targets::{Medium, Targets, begin_depth};
use crate::view::View;

/// All that a view draws. Every view is planned before any is drawn, as they share one buffer.
pub struct Shot<'a> {
    pub view: &'a View,
    medium: Medium,
    globals: wgpu::BindGroup,
    lights: Lights,
    /// For each of the sun's maps and then each of the lamps', its globals and what casts into it.
    shadows: Vec<(wgpu::BindGroup, Vec<Draw>)>,
    opaque: Vec<Draw>,
    transparent: Vec<Draw>,
    /// The entities that an editor has selected, in order, and their meshes.
    selected: Vec<Entity>,
    outlined: Vec<Draw>,
}

impl Painter {
    pub fn plan_shot<'a>(
        &mut self,
        frame: &Frame,
        scene: &Scene,
        plan: &mut Plan,
        view: &'a View,
    ) -> Result<Shot<'a>> {
        let gpu = frame.gpu;
        if let Entry::Vacant(slot) = self.targets.entry(view.size) {
            slot.insert(gpu.fallible(|| Targets::new(gpu, view.size, self.samples))?);
        }
        let lights = Lights::seen_by(view, scene, &self.shadow_maps);
        self.shadow_maps.make_room(gpu, &lights)?;
        let maps = lights.sun_maps.iter().chain(&lights.lamp_maps);
        let shadows = maps.map(|map| {
            (
                self.globals.bind(gpu, scene, view, *map),
                plan.casters(view, *map),
            )
        });
        let shadows: Vec<_> = shadows.collect();
        let (opaque, transparent) = match view.camera.shows {
            Shows::Normals | Shows::Uvs => (plan.solid(view, view.clip_from_world).0, Vec::new()),
            Shows::ShadowMaps => Default::default(),
            _ => (plan.opaque(view), plan.transparent(view)),
        };
        frame.tally.meshes.update(|sum| sum + plan.count_seen(view));
        frame.tally.lights.update(|sum| sum + lights.count());
        (frame.tally.shadow_maps).update(|sum| sum + shadows.len() as u32);
        let globals = self.globals.bind(gpu, scene, view, view.clip_from_world);
        let viewport = scene.viewport.filter(|_| view.is_on_screen());
        let mut selected = viewport
            .map(|viewport| viewport.outlined.clone())
            .unwrap_or_default();
        selected.sort_unstable();
        let outlined = match selected.is_empty() {
            true => Vec::new(),
            false => plan.only(view, &selected),
        };
        let medium = match transparent.is_empty() && self.is_plain(frame, scene, view)? {
            true => Medium::Display {
                format: frame.format,
                depth: !opaque.is_empty(),
            },
            false => Medium::Light,
        };
        Ok(Shot {
            medium,
            selected,
            outlined,
            view,
            globals,
            lights,
            shadows,
            opaque,
            transparent,
        })
    }

    /// Whether a view fills the picture with nothing but meshes, the sky and flat things.
    fn is_plain(&self, frame: &Frame, scene: &Scene, view: &View) -> Result<bool> {
        let fills = view.is_on_screen() && view.size == frame.size && self.samples == 1;
        let bare = scene.viewport.is_none() && scene.lines.is_empty() && !self.text.has_signs();
        let shaded = view.camera.shows == Shows::Shaded;
        Ok(fills && bare && shaded && !post::has_passes(frame.ctx.world(), view.entity)?)
    }

    /// Returns the picture to tone map, unless it has drawn straight on the canvas.
    pub fn draw_shot(
        &mut self,
        frame: &Frame,
        scene: &Scene,
        plan: &Plan,
        shot: &Shot,
        encoder: &mut wgpu::CommandEncoder,
        canvas: &wgpu::TextureView,
    ) -> Result<Option<wgpu::TextureView>> {
        self.draw_shadows(frame, plan, shot, encoder);
        let (view, lights) = (shot.view, shot.lights.bind(frame.gpu, &self.shadow_maps));
        let background = view
            .camera
            .background
            .filter(|_| view.camera.shows == Shows::Shaded);
        let background = background.unwrap_or(Color::rgb(0.0, 0.0, 0.0));
        let targets = &self.targets[&view.size];
        let mut pass = match shot.medium {
            Medium::Light => targets.begin(encoder, background),
            display => targets.begin_on(encoder, canvas, background, display),
        };
        pass.set_bind_group(0, &shot.globals, &[]);
        match view.camera.shows {
            Shows::Normals => {
                self.meshes
                    .draw(frame, &mut pass, plan, &shot.opaque, Purpose::Normals)
            }
            Shows::Uvs => self
                .meshes
                .draw(frame, &mut pass, plan, &shot.opaque, Purpose::Uvs),
            Shows::ShadowMaps => {
                let make =
                    || ShadowView::new(frame.gpu, &self.globals, &self.shadow_maps, self.samples);
                (self.shadow_view.get_or_insert_with(make)).draw(&mut pass, &shot.globals, &lights);
                frame.count(1);
            }
            _ => self.draw_shaded(frame, scene, plan, shot, &lights, &mut pass),
        }
        drop(pass);
        let targets = &self.targets[&view.size];
        match view.camera.shows {
            _ if shot.medium.is_display() => Ok(None),
            Shows::Shaded => (self.post)
                .draw(frame, &mut self.library, encoder, view, targets)
                .map(Some),
            _ => Ok(Some(targets.light.clone())),
        }
    }

    pub fn draw_outline(
        &mut self,
        frame: &Frame,
        plan: &Plan,
        shot: &Shot,
        encoder: &mut wgpu::CommandEncoder,
        canvas: &wgpu::TextureView,
    ) {
        if shot.outlined.is_empty() {
            return;
        }
        let outline = self.outline.get_or_insert_with(|| Outline::new(frame.gpu));
        let mask = outline.mask(frame.gpu, shot.view.size);
        let mut pass = begin_depth(encoder, None, mask, wgpu::StoreOp::Store);
        pass.set_bind_group(0, &shot.globals, &[]);
        self.meshes
            .draw(frame, &mut pass, plan, &shot.outlined, Purpose::Shadow);
        drop(pass);
        let mut pass = begin(encoder, canvas, wgpu::LoadOp::Load);
        outline.draw(frame.gpu, &mut pass, shot.view, plan, &shot.selected);
    }

    /// The edges of the selected flat things.
    fn flat_outlines(&self, selected: &[Entity]) -> Vec<Line> {
        let quads = self
            .flat
            .corners()
            .filter(|(entity, _)| selected.binary_search(entity).is_ok());
        let edges = quads
            .flat_map(|(_, corners)| [0, 1, 2, 3].map(|at| (corners[at], corners[(at + 1) % 4])));
        edges
            .map(|(from, to)| Line {
                from,
                to,
                color: OUTLINE_COLOR,
            })
            .collect()
    }

    fn draw_shadows(
        &mut self,
        frame: &Frame,
        plan: &Plan,
        shot: &Shot,
        encoder: &mut wgpu::CommandEncoder,
    ) {
        let suns = &self.shadow_maps.suns.layers[..shot.lights.sun_maps.len()];
        let maps = suns.iter().chain(&self.shadow_maps.lamps.layers);
        for (map, (globals, casters)) in maps.zip(&shot.shadows) {
            let mut pass = begin_depth(encoder, None, map, wgpu::StoreOp::Store);
            pass.set_bind_group(0, globals, &[]);
            self.meshes
                .draw(frame, &mut pass, plan, casters, Purpose::Shadow);
        }
    }

    fn draw_shaded(
        &mut self,
        frame: &Frame,
        scene: &Scene,
        plan: &Plan,
        shot: &Shot,
        lights: &wgpu::BindGroup,
        pass: &mut wgpu::RenderPass,
    ) {
        let (view, purpose) = (shot.view, Purpose::Shaded(shot.lights.kinds, shot.medium));
        pass.set_bind_group(2, lights, &[]);
        self.meshes.draw(frame, pass, plan, &shot.opaque, purpose);
        if view.camera.background.is_none() {
            self.sky.draw(frame.gpu, pass, shot.medium);
            frame.count(1);
        }
        if view.is_on_screen() && scene.viewport.is_some_and(|viewport| viewport.grid) {
            let make = || Grid::new(frame.gpu, &self.globals, self.samples);
            self.grid.get_or_insert_with(make).draw(pass);
        }
        self.lines.draw(frame, pass, scene.lines);
        if !scene.only_meshes {
            self.flat.draw_world(frame, pass, view, shot.medium);
            pass.set_bind_group(0, &shot.globals, &[]);
            self.text.draw_world(frame, pass, view);
            pass.set_bind_group(0, &shot.globals, &[]);
        }
        if !shot.selected.is_empty() {
            self.lines
                .draw(frame, pass, &self.flat_outlines(&shot.selected));
        }
        pass.set_bind_group(2, lights, &[]);
        self.meshes
            .draw(frame, pass, plan, &shot.transparent, purpose);
    }
}
