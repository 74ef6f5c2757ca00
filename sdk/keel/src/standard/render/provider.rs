//! What every renderer does when asked, and the commands that ask.

use std::rc::Rc;

use glam::{Vec2, Vec3};

use super::capability::{Capability, Lacks};
use super::{Camera, Light, Mesh, Sky};
use crate::standard::overlay::Spot;
use crate::standard::window::{Size, Window};
use crate::{Command, Context, Data, Declaration, Entity, Error, ErrorKind, Phase, Result};

/// The width and height of a picture when nothing else gives them.
const USUAL_SIZE: [u32; 2] = [1280, 720];

/// Draws the world. Declare it with [`Declaration::provides_renderer`].
///
/// Every renderer draws opaque meshes, suns and the sky through the primary camera. Pictures show
/// the world as the last step left it, and drawing never changes the simulation.
pub trait Renderer {
    /// What it draws besides.
    const CAPABILITIES: &[Capability];

    /// The bytes of a PNG file of this width and height. Without a camera, it fails.
    fn screenshot(&mut self, ctx: &Context, size: [u32; 2]) -> Result<Vec<u8>>;

    /// What a picture of this width and height shows at a pixel, counted from its top left.
    fn pick(&mut self, _ctx: &Context, _size: [u32; 2], _pixel: Vec2) -> Result<Option<Spot>> {
        let cause = "this renderer has no `pick`";
        Err(Error::of(ErrorKind::Unsupported, cause))
    }
}

impl<M: Renderer + 'static> Declaration<M> {
    /// Is the game's renderer: declares the components that every renderer draws, uses the window,
    /// and serves `render.screenshot`, `render.pick` and `render.capabilities`. A scene that needs a
    /// capability which the module lacks gets one warning.
    pub fn provides_renderer(&mut self) {
        self.uses::<dyn Window>();
        self.component::<Camera>();
        self.component::<Light>();
        self.component::<Mesh>();
        self.component::<Sky>();

        let lacks = Rc::new(Lacks::all_but(M::CAPABILITIES));
        let in_window = Rc::clone(&lacks);
        self.system(
            Phase::Render,
            move |_: &M, ctx: &Context| match ctx.has::<dyn Window>() {
                true => in_window.warn(ctx.world()),
                false => Ok(()),
            },
        );
        self.command(
            Command::effect("render.screenshot", "Writes a PNG of what the cameras see."),
            move |renderer: &mut M, ctx: &Context, params: Screenshot| {
                lacks.warn(ctx.world())?;
                screenshot(renderer, ctx, params)
            },
        );
        let doc = "Finds the entity under a pixel.";
        self.command(Command::query("render.pick", doc), pick::<M>);
        let doc = "Lists what the renderer draws besides meshes, suns and the sky.";
        self.command(
            Command::query("render.capabilities", doc),
            |_: &M, _: &Context, (): ()| Ok(M::CAPABILITIES.to_vec()),
        );
    }
}

#[derive(Data, Clone)]
struct Screenshot {
    /// The PNG to write, from the project's folder.
    #[keel(required)]
    path: String,
    /// The picture's width.
    #[keel(default = USUAL_SIZE[0], min = 1, max = 8192, unit = "px")]
    width: u32,
    /// The picture's height.
    #[keel(default = USUAL_SIZE[1], min = 1, max = 8192, unit = "px")]
    height: u32,
}

#[derive(Data, Clone, Default)]
struct Written {
    /// The file, as an absolute path.
    path: String,
}

fn screenshot(renderer: &mut impl Renderer, ctx: &Context, params: Screenshot) -> Result<Written> {
    let path = ctx.project().join(params.path.replace('\\', "/"));
    if !(path.extension()).is_some_and(|ending| ending.eq_ignore_ascii_case("png")) {
        let cause = "a screenshot is a PNG; end its name with `.png`";
        return Err(Error::invalid(cause).at(path.display()));
    }
    let png = renderer.screenshot(ctx, [params.width, params.height])?;
    crate::replace_file(&path, |file| Ok(file.write_all(&png)?))?;
    let path = path.display().to_string();
    Ok(Written { path })
}

#[derive(Data, Clone, Default)]
struct Pick {
    /// From the picture's left.
    #[keel(required, unit = "px")]
    x: f32,
    /// From the picture's top.
    #[keel(required, unit = "px")]
    y: f32,
    /// The picture's width. If unset, the window's, or 1280 without one.
    #[keel(min = 1, max = 8192, unit = "px")]
    width: Option<u32>,
    /// The picture's height. If unset, the window's, or 720 without one.
    #[keel(min = 1, max = 8192, unit = "px")]
    height: Option<u32>,
}

#[derive(Data, Clone, Default)]
struct Picked {
    /// What is there, if anything is.
    entity: Option<Entity>,
    /// The point of it that the pixel shows, unless it is on the HUD.
    position: Option<Vec3>,
}

fn pick<M: Renderer>(renderer: &mut M, ctx: &Context, params: Pick) -> Result<Picked> {
    let [width, height] = match ctx.service::<dyn Window>().size() {
        Ok(Size { width, height }) if width > 0 && height > 0 => [width, height],
        _ => USUAL_SIZE,
    };
    let size = [
        params.width.unwrap_or(width),
        params.height.unwrap_or(height),
    ];
    let spot = renderer.pick(ctx, size, Vec2::new(params.x, params.y))?;
    Ok(Picked {
        entity: spot.map(|spot| spot.entity),
        position: spot.and_then(|spot| spot.position),
    })
}
