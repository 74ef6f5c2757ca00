//! Keys, the pointer, gamepads and named actions, as the simulation sees them.
//!
//! What the window, a gamepad or a command reports takes two ways. It changes the devices of the *frame* at
//! once, for presentation code. It is also sent as a simulation message, which the kernel journals
//! and which changes the devices of the *step*.
#![forbid(unsafe_code)]

mod bindings;
mod devices;
mod hover;
mod keys;
mod pad_keys;
mod pads;
mod reports;
mod route;

use std::cell::Cell;

use keel::prelude::*;
use keel::standard::input::{Button, Input, KeyChanged, Pad, PadChanged, Pointer, Route, Typed};

use bindings::Bindings;
use devices::{Devices, Reading};
use hover::Hovered;

struct Controls {
    bindings: Bindings,
    step: Devices,
    frame: Frame,
    /// For how many more frames the hovered entity is followed.
    hover_wanted: Cell<u32>,
    /// The step and the pointer's position at the last pick.
    last_pick: Option<(u64, Vec2)>,
}

/// The real devices, which no rewind takes back.
#[derive(Data, Clone, Default)]
struct Frame {
    devices: Devices,
    route: Option<Route>,
    /// Whether the pointer has been anywhere.
    pointed: bool,
    pads: Vec<pads::Plugged>,
}

impl Module for Controls {
    fn declare(module: &mut Declaration<Self>) {
        module.settings::<Bindings>();
        module.provides::<dyn Input>();
        module.state(|controls| &mut controls.step);
        module.presentation_state(|controls| &mut controls.frame);

        module.on(Self::on_window_key);
        module.on(Self::on_window_pointer);
        module.on(Self::on_window_text);
        module.on(Self::on_pad_report);
        module.on(Self::on_went_live);
        let doc = "Types text, as if in the window.";
        module.command(Command::effect("input.text", doc), Self::text_command);
        let doc = "Presses or releases a key, as if in the window.";
        module.command(Command::effect("input.key", doc), Self::key_command);
        let doc = "Moves the pointer, then presses or releases a button, as if in the window.";
        module.command(Command::effect("input.pointer", doc), Self::pointer_command);
        let doc = "Moves a gamepad's sticks, triggers and buttons, as if it were real.";
        module.command(Command::effect("input.pad", doc), Self::pad_command);

        module.sends::<KeyChanged>();
        module.sends::<Pointer>();
        module.sends::<Typed>();
        module.on(|controls: &mut Self, _: &Context, change: KeyChanged| {
            controls
                .step
                .set_key(&keys::named(&change.key)?, change.down);
            Ok(())
        });
        module.on(|controls: &mut Self, _: &Context, movement: Pointer| {
            controls.step.move_pointer(movement);
            Ok(())
        });
        module.sends::<PadChanged>();
        module.on(|controls: &mut Self, _: &Context, change: PadChanged| {
            controls.step.set_pad(&change);
            Ok(())
        });
        module.sends::<Hovered>();
        module.on(|controls: &mut Self, _: &Context, hovered: Hovered| {
            controls.step.hover(hovered.entity);
            Ok(())
        });

        module.system_at(Phase::Input, i32::MAX, Self::follow_hover);
        module.system_at(Phase::PreUpdate, i32::MIN, |c: &mut Self, _: &Context| {
            c.step.take_reading();
            Ok(())
        });
        module.system_at(Phase::Frame, i32::MIN, |c: &mut Self, _: &Context| {
            c.frame.devices.take_reading();
            Ok(())
        });
    }

    fn start(ctx: &Context) -> Result<Self> {
        Ok(Self {
            bindings: ctx.settings::<Bindings>()?.checked()?,
            step: Devices::default(),
            frame: Frame::default(),
            hover_wanted: Cell::new(0),
            last_pick: None,
        })
    }
}

impl Controls {
    /// The caller never chooses, so a step cannot see input that the journal lacks.
    fn reading(&self, ctx: &Context) -> &Reading {
        match ctx.time().simulating {
            true => self.step.reading(),
            false => self.frame.devices.reading(),
        }
    }
}

impl Input for Controls {
    fn key(&self, ctx: &Context, name: &str) -> Result<Button> {
        Ok(self.reading(ctx).button(&[keys::named(name)?]))
    }

    fn action(&self, ctx: &Context, name: &str) -> Result<Button> {
        self.bindings.action(name, self.reading(ctx))
    }

    fn axis(&self, ctx: &Context, name: &str) -> Result<f32> {
        self.bindings.axis(name, self.reading(ctx))
    }

    fn pointer(&self, ctx: &Context) -> Result<Pointer> {
        Ok(self.reading(ctx).pointer)
    }

    fn drag(&self, ctx: &Context, key: &str) -> Result<Vec2> {
        Ok(self.reading(ctx).drag(&keys::named(key)?))
    }

    fn hovered(&self, ctx: &Context) -> Result<Option<Entity>> {
        self.hover_wanted.set(hover::PATIENCE);
        Ok(self.reading(ctx).hovered)
    }

    fn route(&mut self, ctx: &Context, route: Option<Route>) -> Result<()> {
        self.set_route(ctx, route)
    }

    fn current_route(&self, _: &Context) -> Result<Option<Route>> {
        Ok(self.frame.route)
    }

    fn pads(&self, ctx: &Context) -> Result<Vec<Pad>> {
        Ok(self.reading(ctx).pads.clone())
    }
}

keel::module!(Controls, "input");
