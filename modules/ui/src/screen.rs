//! The size of the screen, as the simulation knows it.

use keel::prelude::*;
use keel::standard::input::Input;
use keel::standard::ui::SCREEN_HEIGHT;
use keel::standard::window::Window;

use crate::Menus;

/// The window has a new size. A game without a window keeps the default.
#[derive(Message, Clone, Copy, PartialEq)]
#[keel(name = "ui.resized")]
pub struct Resized {
    /// Its inside.
    #[keel(default = Vec2::new(1280.0, 720.0), unit = "px")]
    size: Vec2,
}

impl Resized {
    pub fn to_points(self, pixels: Vec2) -> Vec2 {
        pixels * (SCREEN_HEIGHT / self.size.y)
    }

    pub fn points(self) -> Vec2 {
        self.to_points(self.size)
    }
}

impl Menus {
    /// Compares with the simulation's size, which a rewind may have changed.
    pub fn report_size(&mut self, ctx: &Context) -> Result<()> {
        if !ctx.has::<dyn Window>() {
            return Ok(());
        }
        let (window, step) = (ctx.service::<dyn Window>().size()?, ctx.time().step);
        let route = ctx.service::<dyn Input>().current_route().ok().flatten();
        let whole = Vec2::new(window.width as f32, window.height as f32);
        let size = route.map_or(whole, |route| route.size);
        let on_its_way = self.reported.filter(|(_, sent_in)| *sent_in == step);
        let known = on_its_way.map_or(self.buttons.screen, |(sent, _)| sent);
        if size.min_element() > 0.0 && size != known.size {
            self.reported = Some((Resized { size }, step));
            ctx.send(&Resized { size })?;
        }
        Ok(())
    }

    pub fn on_resized(&mut self, _: &Context, resized: Resized) -> Result<()> {
        self.buttons.screen = resized;
        Ok(())
    }
}
