//! The pads that are plugged in, each under its number.

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{Axis, Button, EventType, Filter, Gamepad, GamepadId, Gilrs, GilrsBuilder};
use keel::prelude::*;
use keel::standard::input::{Pad, PadReport};

const MAX_PADS: usize = 8;

const BUTTONS: &[(Button, &str)] = &[
    (Button::South, "South"),
    (Button::East, "East"),
    (Button::West, "West"),
    (Button::North, "North"),
    (Button::DPadUp, "Up"),
    (Button::DPadDown, "Down"),
    (Button::DPadLeft, "Left"),
    (Button::DPadRight, "Right"),
    (Button::LeftTrigger, "LeftBumper"),
    (Button::RightTrigger, "RightBumper"),
    (Button::LeftThumb, "LeftThumb"),
    (Button::RightThumb, "RightThumb"),
    (Button::Select, "Select"),
    (Button::Start, "Start"),
    (Button::Mode, "Home"),
];

pub struct Devices {
    gilrs: Gilrs,
    /// In order of number.
    seats: [Option<Seat>; MAX_PADS],
}

struct Seat {
    id: GamepadId,
    /// The last report of it.
    reported: PadReport,
}

impl Devices {
    pub fn open() -> Result<Self> {
        // Dead zones are the `input` module's, and gilrs's own would come on top of them.
        let builder = GilrsBuilder::new().with_default_filters(false);
        let builder = builder.set_update_state(false).with_force_feedback(false);
        Ok(Self {
            gilrs: builder.build().map_err(Error::new)?,
            seats: Default::default(),
        })
    }

    /// Reports at each button, so that no tap is lost, and the sticks once a frame.
    pub fn poll(&mut self, ctx: &Context) -> Result<()> {
        while let Some(event) = self.gilrs.next_event() {
            let Some(event) = Some(event).filter_ev(&axis_dpad_to_button, &mut self.gilrs) else {
                continue;
            };
            self.gilrs.update(&event);
            if !matches!(
                event.event,
                EventType::AxisChanged(..) | EventType::ButtonChanged(..)
            ) {
                self.report(ctx)?;
            }
        }
        self.report(ctx)
    }

    fn report(&mut self, ctx: &Context) -> Result<()> {
        for (id, _) in self.gilrs.gamepads() {
            if !self.seats.iter().flatten().any(|seat| seat.id == id)
                && let Some(free) = self.seats.iter_mut().find(|seat| seat.is_none())
            {
                let reported = PadReport::default();
                *free = Some(Seat { id, reported });
            }
        }
        for (place, number) in self.seats.iter_mut().zip(1..) {
            let Some(seat) = place else { continue };
            let report = read(&self.gilrs.gamepad(seat.id), number);
            if report != seat.reported {
                ctx.send(&report)?;
                seat.reported = report;
            }
            place.take_if(|seat| !seat.reported.connected);
        }
        Ok(())
    }
}

fn read(device: &Gamepad, number: u32) -> PadReport {
    let stick = |x, y| Vec2::new(device.value(x), device.value(y));
    let trigger = |button| device.button_data(button).map_or(0.0, |data| data.value());
    let down = BUTTONS
        .iter()
        .filter(|(button, _)| device.is_pressed(*button));
    PadReport {
        pad: Pad {
            number,
            name: device.name().to_owned(),
            left_stick: stick(Axis::LeftStickX, Axis::LeftStickY),
            right_stick: stick(Axis::RightStickX, Axis::RightStickY),
            left_trigger: trigger(Button::LeftTrigger2),
            right_trigger: trigger(Button::RightTrigger2),
            ..Default::default()
        },
        buttons: down.map(|(_, name)| (*name).to_owned()).collect(),
        connected: device.is_connected(),
        ..Default::default()
    }
}
