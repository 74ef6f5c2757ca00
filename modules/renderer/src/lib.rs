//! Draws the world with wgpu: to the window if there is one, and to a file when asked.
//!
//! A picture is made in two stages. `scene` reads what to draw from the world, and knows nothing
//! of the GPU. `painter` draws that, one `shot` for each camera, with the assets that `library`
//! keeps. All of it is rebuilt from components and assets, so a swap hands over only the poses of
//! the camera controllers.

mod cache;
mod controllers;
mod flat;
mod frame;
mod frustum;
mod globals;
mod gpu;
mod library;
mod lights;
mod meshes;
mod model;
mod motion;
mod offscreen;
mod overlay;
mod painter;
mod passes;
mod picking;
mod post;
mod requests;
mod scene;
mod screen;
mod shader;
mod shot;
mod skinning;
mod stats;
#[expect(unsafe_code, reason = "the binding to the window system")]
mod surface;
mod targets;
mod text;
mod texture;
mod view;

use keel::prelude::*;
use keel::standard::assets::Assets;
use keel::standard::input::Input;
use keel::standard::render::{Billboard, DebugLines, Line, Particles};

use controllers::Controllers;
use meshes::Items;
use motion::Motion;
use painter::Painter;
use screen::Screen;

#[derive(Data, Clone, Copy)]
struct Settings {
    /// Smooths edges, with four samples for each pixel. If unset it is on, except in a window that
    /// is drawn on the CPU, where it would triple the cost of a frame.
    msaa: Option<bool>,
    /// Waits for the display's refresh, so that the picture never tears.
    #[keel(default = true)]
    vsync: bool,
    /// The side of each of the sun's shadow maps. Those of points and spots are a quarter of it.
    #[keel(default = 2048, min = 64, max = 8192, unit = "px")]
    shadow_size: u32,
    /// How many point and spot lights cast shadows at once. Each point light takes six passes.
    #[keel(default = 8, max = 40)]
    shadow_lamps: u32,
    /// A texture with a longer side than this, or than the GPU can hold, is scaled down.
    #[keel(default = 16_384, min = 64, unit = "px")]
    max_texture_size: u32,
}

struct Renderer {
    settings: Settings,
    screen: Option<Screen>,
    /// Without a window, there is none until the first screenshot.
    painter: Option<Painter>,
    items: Items,
    motion: Motion,
    controllers: Controllers,
    text: text::Text,
    /// Those sent in this frame, or in the last if this one's have not come yet.
    lines: Vec<Line>,
}

impl Module for Renderer {
    fn declare(module: &mut Declaration<Self>) {
        module.settings::<Settings>();
        module.requires::<dyn Assets>();
        module.provides_renderer();
        module.uses::<dyn Input>();

        module.component::<Billboard>();
        module.component::<Particles>();

        controllers::declare(module);
        flat::declare(module);
        overlay::declare(module);
        post::declare(module);
        skinning::declare(module);
        text::declare(module);

        module.system_at(Phase::PreUpdate, i32::MIN, Self::remember_placements);
        module.system(Phase::Frame, |renderer: &mut Self, _: &Context| {
            renderer.lines.clear();
            Ok(())
        });
        module.on(|renderer: &mut Self, _: &Context, sent: DebugLines| {
            renderer.lines.extend(sent.lines);
            Ok(())
        });
        module.system(Phase::Render, Self::show);

        let doc = "Counts and times the work of a picture.";
        module.command(Command::query("render.stats", doc), Self::stats);
        let doc = "Drops the GPU device, as a driver's crash would, and carries on with a new one.";
        module.command(Command::effect("render.reset", doc).internal(), Self::reset);
    }

    fn start(ctx: &Context) -> Result<Self> {
        let mut renderer = Self {
            settings: ctx.settings()?,
            screen: None,
            painter: None,
            items: Items::default(),
            motion: Motion::default(),
            controllers: Controllers::default(),
            text: Default::default(),
            lines: Vec::new(),
        };
        // Here and not at the first frame, so that a build whose shaders are wrong is refused.
        renderer.connect(ctx)?;
        Ok(renderer)
    }

    fn stop(&mut self, _: &Context) {
        // A window takes one surface at a time, and the successor is about to make its own.
        self.screen = None;
    }
}

keel::module!(Renderer, "renderer");
