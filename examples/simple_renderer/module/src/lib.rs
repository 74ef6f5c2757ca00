//! A second renderer, to show that the standard one has no privilege. It draws meshes on the CPU,
//! from the components alone, so it can take over in the middle of a game.
#![forbid(unsafe_code)]

mod light;
mod raster;
mod scene;
mod stock;
mod view;

use keel::prelude::*;
use keel::standard::assets::Assets;
use keel::standard::overlay::Spot;
use keel::standard::render::{Capability, Renderer};
use keel::standard::window::Window;

use scene::Scene;
use stock::Stock;
use view::View;

const NO_CAMERA: &str = "the scene has no camera; give an entity a `camera` component";

#[derive(Default)]
struct SimpleRenderer {
    stock: Stock,
}

impl Module for SimpleRenderer {
    fn declare(module: &mut Declaration<Self>) {
        module.requires::<dyn Assets>();
        module.provides_renderer();
        module.system(Phase::Render, Self::show);
    }

    fn start(_: &Context) -> Result<Self> {
        Ok(Self::default())
    }
}

impl Renderer for SimpleRenderer {
    const CAPABILITIES: &[Capability] = &[Capability::Textures, Capability::Lamps];

    fn screenshot(&mut self, ctx: &Context, size: [u32; 2]) -> Result<Vec<u8>> {
        let view = View::primary(ctx.world(), size)?.ok_or_else(|| Error::invalid(NO_CAMERA))?;
        let picture = Scene::read(ctx, &mut self.stock)?.paint(&view);
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, picture.width, picture.height);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&picture.pixels)?;
        writer.finish()?;
        Ok(file)
    }

    fn pick(&mut self, ctx: &Context, size: [u32; 2], pixel: Vec2) -> Result<Option<Spot>> {
        let view = View::primary(ctx.world(), size)?.ok_or_else(|| Error::invalid(NO_CAMERA))?;
        Ok(Scene::read(ctx, &mut self.stock)?.pick(&view, pixel))
    }
}

impl SimpleRenderer {
    fn show(&mut self, ctx: &Context) -> Result<()> {
        if !ctx.has::<dyn Window>() {
            return Ok(());
        }
        let window = ctx.service::<dyn Window>();
        let size = window.size()?;
        match View::primary(ctx.world(), [size.width, size.height])? {
            Some(view) => window.present(&Scene::read(ctx, &mut self.stock)?.paint(&view)),
            None => Ok(()),
        }
    }
}

keel::module!(SimpleRenderer, "simple_renderer");
