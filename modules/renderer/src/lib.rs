//! Draws the world with wgpu: to the window if there is one, and to a file when asked.
//!
//! A picture is made in two stages. `scene` reads what to draw from the world, and knows nothing
//! of the GPU. `painter` draws that, through the `passes`, with the models and textures that
//! `library` keeps. All of it is rebuilt from components and assets, so a swap hands over only
//! the fly camera's pose.

#![allow(dead_code)]

mod batches;
mod cache;
mod controllers;
mod flat;
mod frame;
mod globals;
mod gpu;
mod library;
mod model;
mod motion;
mod painter;
mod passes;
mod post;
mod scene;
mod screen;
mod screenshot;
mod shader;
mod skinning;
#[expect(unsafe_code, reason = "the binding to the window system")]
mod surface;
mod targets;
mod text;
mod texture;
mod view;

use keel::prelude::*;
use keel::standard::assets::Assets;
use keel::standard::input::Input;
use keel::standard::render::{Camera, DebugLines, Light, Line, Mesh, Sky};
use keel::standard::window::Window;

use controllers::Controllers;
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
    /// The side of the sun's shadow map.
    #[keel(default = 2048, min = 64, max = 8192, unit = "px")]
    shadow_size: u32,
}

struct Renderer {
    settings: Settings,
    screen: Option<Screen>,
    /// Without a window, there is none until the first screenshot.
    painter: Option<Painter>,
    motion: Motion,
    controllers: Controllers,
    flat: flat::Flat,
    text: text::Text,
    /// Those sent in this frame, or in the last if this one's have not come yet.
    lines: Vec<Line>,
}

impl Module for Renderer {
    fn declare(module: &mut Declaration<Self>) {
        module.settings::<Settings>();
        module.requires::<dyn Assets>();
        module.uses::<dyn Window>();
        module.uses::<dyn Input>();

        module.component::<Camera>();
        module.component::<Light>();
        module.component::<Mesh>();
        module.component::<Sky>();

        controllers::declare(module);
        flat::declare(module);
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

        let doc = "Writes a PNG of what the primary camera sees.";
        module.command(Command::effect("render.screenshot", doc), Self::screenshot);
    }

    fn start(ctx: &Context) -> Result<Self> {
        let mut renderer = Self {
            settings: ctx.settings()?,
            screen: None,
            painter: None,
            motion: Motion::default(),
            controllers: Controllers::default(),
            flat: Default::default(),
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
