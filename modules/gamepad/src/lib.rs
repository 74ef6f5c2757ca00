//! Reports real gamepads, through gilrs, to the `input` module.
#![forbid(unsafe_code)]

mod devices;

use keel::prelude::*;
use keel::standard::input::PadReport;

use devices::Devices;

struct Gamepads(Option<Devices>);

impl Module for Gamepads {
    fn declare(module: &mut Declaration<Self>) {
        // The thread on which gilrs waits for new devices never ends.
        module.pinned();
        module.sends::<PadReport>();
        module.system(Phase::Input, |pads: &mut Self, ctx: &Context| {
            (pads.0.as_mut()).map_or(Ok(()), |devices| devices.poll(ctx))
        });
    }

    fn start(_: &Context) -> Result<Self> {
        let opened = Devices::open().inspect_err(|e| keel::warn!("gamepads cannot be read: {e}"));
        Ok(Self(opened.ok()))
    }
}

keel::module!(Gamepads, "gamepad");
