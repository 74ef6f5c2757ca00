//! What a viewport shows, for selecting and framing.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::standard::overlay::{Extent, Probe, Spot, Viewport};

use super::size_of_viewport;
use crate::Renderer;
use crate::frame::Frame;
use crate::offscreen::CANVAS_FORMAT;

impl Probe for Renderer {
    fn pick(&mut self, ctx: &Context, viewport: &Viewport, pixel: Vec2) -> Result<Option<Spot>> {
        self.spot(ctx, size_of_viewport(viewport), Some(viewport), pixel)
    }

    fn extents(&mut self, ctx: &Context, viewport: &Viewport) -> Result<Vec<Extent>> {
        self.offscreen(
            ctx,
            size_of_viewport(viewport),
            Some(viewport),
            |painter, scene, text| {
                let gpu = &painter.gpu.clone();
                let frame = &Frame::new(ctx, gpu, scene, CANVAS_FORMAT);
                let mut encoder = gpu.device.create_command_encoder(&Default::default());
                let plan = painter.prepare(frame, scene, text, &mut encoder)?;
                gpu.queue.submit([encoder.finish()]);
                let meshes = plan.bounds().flat_map(|(entity, bounds)| {
                    [-1.0, 1.0].map(|side| (entity, bounds.centre + bounds.half_extents * side))
                });
                let flat = painter
                    .flat
                    .corners()
                    .flat_map(|(entity, corners)| corners.map(|corner| (entity, corner)));
                let mut extents = BTreeMap::new();
                for (entity, point) in meshes.chain(flat) {
                    let extent = extents.entry(entity).or_insert(Extent {
                        entity,
                        min: point,
                        max: point,
                    });
                    (extent.min, extent.max) = (extent.min.min(point), extent.max.max(point));
                }
                Ok(extents.into_values().collect())
            },
        )
    }
}
