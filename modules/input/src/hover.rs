//! The entity under the pointer. Only a picture can tell, so it enters the simulation as an input.

use keel::prelude::*;

use crate::Controls;

/// A pick draws a pixel, so they stop this many frames after the game last asked.
pub const PATIENCE: u32 = 120;

/// Another entity is under the pointer.
#[derive(Message, Clone, Default)]
#[keel(name = "input.hover")]
pub struct Hovered {
    /// Unset over nothing.
    pub entity: Option<Entity>,
}

impl Controls {
    /// Picks once a frame while the game asks, if the pointer or the world may have moved.
    pub fn follow_hover(&mut self, ctx: &Context) -> Result<()> {
        let Some(left) = self.hover_wanted.get().checked_sub(1) else {
            return Ok(());
        };
        self.hover_wanted.set(left);
        let now = (ctx.time().step, self.frame.devices.latest_position());
        match self.frame.pointed && !ctx.time().replaying && self.last_pick != Some(now) {
            true => self.pick(ctx),
            false => Ok(()),
        }
    }

    pub fn pick(&mut self, ctx: &Context) -> Result<()> {
        let (step, position) = (ctx.time().step, self.frame.devices.latest_position());
        // What was sent since the last step has not reached the simulation yet.
        let known = match self.last_pick.replace((step, position)) {
            Some((picked_in, _)) if picked_in == step => self.frame.devices.latest_hovered(),
            _ => self.step.latest_hovered(),
        };
        let mut params = Value::map([("x", position.x.to_value()), ("y", position.y.to_value())]);
        if let Some(route) = self.frame.route {
            params.set("width", (route.size.x as u32).max(1).to_value());
            params.set("height", (route.size.y as u32).max(1).to_value());
        }
        // Without a renderer, or a device for it, nothing is drawn and so nothing is hovered.
        let picked = ctx.command_now("render.pick", &params).unwrap_or_default();
        let entity = Option::from_value(picked.get("entity").unwrap_or(&Value::Null))?;
        self.frame.devices.hover(entity);
        match entity == known {
            true => Ok(()),
            false => ctx.send(&Hovered { entity }),
        }
    }
}
