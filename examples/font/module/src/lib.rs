//! Writes the glyph atlas to `atlas.png` when the game starts, and again on Space.
#![forbid(unsafe_code)]

use keel::prelude::*;
use keel::standard::input::Input;

#[derive(Data, Clone, Default)]
struct Destination {
    path: String,
}

#[derive(Default)]
struct Example {
    written: bool,
}

impl Module for Example {
    fn declare(module: &mut Declaration<Self>) {
        module.requires::<dyn Input>();
        module.system(Phase::Frame, Self::write_atlas);
    }

    fn start(_: &Context) -> Result<Self> {
        Ok(Self::default())
    }
}

impl Example {
    fn write_atlas(&mut self, ctx: &Context) -> Result<()> {
        if !self.written || ctx.service::<dyn Input>().key("Space")?.pressed {
            self.written = true;
            let path = "atlas.png".to_owned();
            ctx.command("render.atlas", &Destination { path }.to_value())?;
            keel::info!("wrote {}", ctx.project().join("atlas.png").display());
        }
        Ok(())
    }
}

keel::module!(Example, "font_example");
