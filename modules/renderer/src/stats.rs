//! `render.stats`: what a picture takes.

use std::time::Duration;

use keel::prelude::*;

use crate::Renderer;
use crate::frame::Tally;

#[derive(Data, Clone, Default)]
pub struct Params {
    /// If a side is given, or there is no window, a picture is drawn just to be measured.
    #[keel(min = 1, max = 8192, unit = "px")]
    width: Option<u32>,
    /// The height of that picture.
    #[keel(min = 1, max = 8192, unit = "px")]
    height: Option<u32>,
}

/// Each count is over all the cameras.
#[derive(Data, Clone, Copy, Default)]
pub struct Stats {
    /// In all passes, shadows included.
    draw_calls: u32,
    /// In all passes, shadows included.
    triangles: u64,
    /// The meshes and particles that are left after culling.
    meshes: u32,
    /// The lights that are left after culling.
    lights: u32,
    /// How many were drawn.
    shadow_maps: u32,
    /// From reading the world until the work is ready for the GPU.
    #[keel(unit = "ms")]
    cpu_ms: f64,
    /// Until the GPU has done it; for the window, the time from one frame to the next.
    #[keel(unit = "ms")]
    total_ms: f64,
}

impl Stats {
    pub fn new(tally: &Tally, cpu: Duration, total: Duration) -> Self {
        Self {
            draw_calls: tally.draw_calls.get(),
            triangles: tally.triangles.get(),
            meshes: tally.meshes.get(),
            lights: tally.lights.get(),
            shadow_maps: tally.shadow_maps.get(),
            cpu_ms: cpu.as_secs_f64() * 1e3,
            total_ms: total.as_secs_f64() * 1e3,
        }
    }
}

impl Renderer {
    pub fn stats(&mut self, ctx: &Context, Params { width, height }: Params) -> Result<Stats> {
        let shown = self.screen.as_ref().and_then(|screen| screen.stats);
        match shown.filter(|_| width.is_none() && height.is_none()) {
            Some(stats) => Ok(stats),
            None => self.develop(ctx, self.picture_size(width, height), |_, _, stats| {
                Ok(stats)
            }),
        }
    }
}
