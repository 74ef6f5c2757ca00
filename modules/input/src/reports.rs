//! Input as it comes from outside: from the window, or from a command that stands in for it.

use keel::prelude::*;
use keel::standard::input::{KeyChanged, Pointer, Typed};
use keel::standard::window::{WindowKey, WindowPointer, WindowText};
use keel::timeline::WentLive;

use crate::pad_keys::PadKey;
use crate::{Controls, keys};

#[derive(Data, Clone)]
pub struct KeyParams {
    /// The key's name, such as `W`, `Space`, `Left`, `F9` or `PadSouth`.
    #[keel(required)]
    key: String,
    /// Whether it goes down or up.
    #[keel(default = true)]
    down: bool,
}

#[derive(Data, Clone, Default)]
pub struct PointerParams {
    /// Where the pointer goes, from the window's top left. Without it, it stays.
    #[keel(unit = "px")]
    position: Option<Vec2>,
    /// `left`, `right`, `middle`, `back` or `forward`. With `down` alone, it is `left`.
    button: Option<String>,
    /// Whether the button goes down or up. With `button` alone, it goes down.
    down: Option<bool>,
    /// How far the wheel turns; +Y is away from the player.
    #[keel(unit = "lines")]
    scroll: Vec2,
}

impl Controls {
    pub fn on_window_key(&mut self, ctx: &Context, event: WindowKey) -> Result<()> {
        // Keyboards have keys, such as those for volume, that are no game's business.
        let Some(key) = keys::named(&event.key).ok().filter(|key| self.reaches(key)) else {
            return Ok(());
        };
        if event.down && keys::is_button(&key) {
            // A game may ask what is hovered only once it sees the click.
            self.pick(ctx)?;
        }
        self.report_key(ctx, &key, event.down)
    }

    pub fn on_window_pointer(&mut self, ctx: &Context, event: WindowPointer) -> Result<()> {
        let origin = match self.frame.route {
            Some(route) if !route.pointer => return Ok(()),
            route => route.map_or(Vec2::ZERO, |route| route.origin),
        };
        let movement = Pointer {
            position: event.position - origin,
            motion: event.motion,
            scroll: event.scroll,
            ..Default::default()
        };
        self.report_pointer(ctx, movement)
    }

    pub fn on_window_text(&self, ctx: &Context, event: WindowText) -> Result<()> {
        match self.frame.route.is_none_or(|route| route.keys) {
            true => ctx.send(&Typed {
                text: event.text,
                ..Default::default()
            }),
            false => Ok(()),
        }
    }

    /// The player's hands are not where they were at that moment of the past.
    pub fn on_went_live(&mut self, ctx: &Context, _: WentLive) -> Result<()> {
        let (real, believed) = (&self.frame.devices, &self.step);
        for (one, other, down) in [(believed, real, false), (real, believed, true)] {
            for key in one.held().iter().filter(|key| !other.held().contains(key)) {
                let key = key.clone();
                ctx.send(&KeyChanged {
                    key,
                    down,
                    ..Default::default()
                })?;
            }
        }
        self.correct_pads(ctx)?;
        self.last_pick = None;
        let position = real.latest_position();
        match self.frame.pointed && position != believed.latest_position() {
            true => ctx.send(&Pointer {
                position,
                ..Pointer::default()
            }),
            false => Ok(()),
        }
    }

    pub fn text_command(&self, ctx: &Context, typed: Typed) -> Result<()> {
        ctx.send(&typed)
    }

    pub fn key_command(&mut self, ctx: &Context, params: KeyParams) -> Result<()> {
        let key = keys::named(&params.key)?;
        match PadKey::of(&key) {
            Some(key) => self.press_pad_key(ctx, key, params.down),
            None => self.report_key(ctx, &key, params.down),
        }
    }

    pub fn pointer_command(&mut self, ctx: &Context, params: PointerParams) -> Result<()> {
        let button = keys::button_named(params.button.as_deref().unwrap_or("left"))?;
        if params.position.is_some() || params.scroll != Vec2::ZERO {
            let from = self.frame.devices.latest_position();
            let position = params.position.unwrap_or(from);
            let movement = Pointer {
                position,
                motion: position - from,
                scroll: params.scroll,
                ..Default::default()
            };
            self.report_pointer(ctx, movement)?;
        }
        self.pick(ctx)?;
        if params.button.is_some() || params.down.is_some() {
            self.report_key(ctx, &button, params.down.unwrap_or(true))?;
        }
        Ok(())
    }

    pub fn report_key(&mut self, ctx: &Context, key: &str, down: bool) -> Result<()> {
        self.frame.devices.set_key(key, down);
        let key = key.to_owned();
        ctx.send(&KeyChanged {
            key,
            down,
            ..Default::default()
        })
    }

    fn report_pointer(&mut self, ctx: &Context, movement: Pointer) -> Result<()> {
        self.frame.devices.move_pointer(movement);
        self.frame.pointed = true;
        ctx.send(&movement)
    }
}
