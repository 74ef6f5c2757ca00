//! Keys, the pointer and named actions, as the simulation sees them.
//!
//! What the window or a command reports takes two ways. It changes the devices of the *frame* at
//! once, for presentation code. It is also sent as a simulation message, which the kernel journals
//! and which changes the devices of the *step*.
#![forbid(unsafe_code)]

mod bindings;
mod devices;
mod keys;
mod reports;

use keel::prelude::*;
use keel::standard::input::{Button, Input, KeyChanged, Pointer, Typed};

use bindings::Bindings;
use devices::{Devices, Reading};

struct Controls {
    bindings: Bindings,
    step: Devices,
    frame: Devices,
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
        let doc = "Types text, as if in the window.";
        module.command(Command::effect("input.text", doc), Self::text_command);
        let doc = "Presses or releases a key, as if in the window.";
        module.command(Command::effect("input.key", doc), Self::key_command);
        let doc = "Moves the pointer, then presses or releases a button, as if in the window.";
        module.command(Command::effect("input.pointer", doc), Self::pointer_command);

        module.sends::<KeyChanged>();
        module.sends::<Pointer>();
        module.sends::<Typed>();
        module.on(|controls: &mut Self, _: &Context, change: KeyChanged| {
            controls
                .step
                .set_key(keys::named(&change.key)?, change.down);
            Ok(())
        });
        module.on(|controls: &mut Self, _: &Context, movement: Pointer| {
            controls.step.move_pointer(movement);
            Ok(())
        });

        module.system_at(Phase::PreUpdate, i32::MIN, |c: &mut Self, _: &Context| {
            c.step.take_reading();
            Ok(())
        });
        module.system_at(Phase::Frame, i32::MIN, |c: &mut Self, _: &Context| {
            c.frame.take_reading();
            Ok(())
        });
    }

    fn start(ctx: &Context) -> Result<Self> {
        Ok(Self {
            bindings: ctx.settings::<Bindings>()?.checked()?,
            step: Devices::default(),
            frame: Devices::default(),
        })
    }
}

impl Controls {
    /// The caller never chooses, so a step cannot see input that the journal lacks.
    fn reading(&self, ctx: &Context) -> &Reading {
        match ctx.time().simulating {
            true => self.step.reading(),
            false => self.frame.reading(),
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
        Ok(self.reading(ctx).drag(keys::named(key)?))
    }
}

keel::module!(Controls, "input");
