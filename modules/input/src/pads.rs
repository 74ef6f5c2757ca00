//! Gamepads as they come from outside. Dead zones and thresholds are applied before the journal, so a
//! stick that trembles at rest is no input, and a replay does not depend on them.

use keel::prelude::*;
use keel::standard::input::{Pad, PadChanged, PadReport};

use crate::Controls;
use crate::pad_keys::{self, Lever, MAX_PADS, PadKey};

/// How far a stick or a trigger goes before it counts as a key that is down.
const PRESS: f32 = 0.5;
/// It comes up only below this, so that it doesn't chatter at the threshold.
const RELEASE: f32 = 0.4;

/// A pad that is plugged in, before its dead zones.
#[derive(Data, Clone, Default)]
pub struct Plugged {
    report: PadReport,
    /// Whether a device made the last report, and not a command.
    real: bool,
}

#[derive(Data, Clone)]
pub struct PadParams {
    /// Which pad. It is plugged in if it was not.
    #[keel(default = 1, min = 1, max = 8)]
    pad: u32,
    /// A button, such as `South`, `Start` or `LeftBumper`.
    button: Option<String>,
    /// Whether that button goes down or up.
    #[keel(default = true)]
    down: bool,
    /// Where the left stick goes, before its dead zone; +Y is away from the player.
    #[keel(min = -1, max = 1)]
    left_stick: Option<Vec2>,
    /// Where the right stick goes.
    #[keel(min = -1, max = 1)]
    right_stick: Option<Vec2>,
    /// How far the left trigger is pulled, before its dead zone.
    #[keel(min = 0, max = 1)]
    left_trigger: Option<f32>,
    /// How far the right trigger is pulled.
    #[keel(min = 0, max = 1)]
    right_trigger: Option<f32>,
    /// False unplugs the pad.
    #[keel(default = true)]
    connected: bool,
}

impl Controls {
    pub fn on_pad_report(&mut self, ctx: &Context, mut report: PadReport) -> Result<()> {
        if !(1..=MAX_PADS).contains(&report.pad.number) {
            return Ok(());
        }
        let known = report
            .buttons
            .iter()
            .filter_map(|name| pad_keys::control_named(name).ok());
        report.buttons = known.map(str::to_owned).collect();
        self.plug(ctx, Plugged { report, real: true })
    }

    pub fn pad_command(&mut self, ctx: &Context, params: PadParams) -> Result<()> {
        let button = params
            .button
            .as_deref()
            .map(pad_keys::control_named)
            .transpose()?;
        let mut report = self.stand_in(params.pad);
        let pad = &mut report.pad;
        pad.left_stick = params.left_stick.unwrap_or(pad.left_stick);
        pad.right_stick = params.right_stick.unwrap_or(pad.right_stick);
        pad.left_trigger = params.left_trigger.unwrap_or(pad.left_trigger);
        pad.right_trigger = params.right_trigger.unwrap_or(pad.right_trigger);
        if let Some(button) = button {
            press(&mut report, button, params.down);
        }
        report.connected = params.connected;
        self.plug(
            ctx,
            Plugged {
                report,
                real: false,
            },
        )
    }

    /// A key of any pad is pressed on the first.
    pub fn press_pad_key(&mut self, ctx: &Context, key: PadKey, down: bool) -> Result<()> {
        let mut report = self.stand_in(key.pad.unwrap_or(1));
        press(&mut report, key.control, down);
        self.plug(
            ctx,
            Plugged {
                report,
                real: false,
            },
        )
    }

    /// Reports the pads again, after the route has changed.
    pub fn reroute_pads(&mut self, ctx: &Context) -> Result<()> {
        (self.frame.pads.clone().iter()).try_for_each(|plugged| self.report_pad(ctx, plugged))
    }

    /// Tells the simulation where the pads really are, after a replay.
    pub fn correct_pads(&self, ctx: &Context) -> Result<()> {
        let (real, believed) = (self.frame.devices.latest_pads(), self.step.latest_pads());
        for pad in believed
            .iter()
            .filter(|pad| real.iter().all(|other| other.number != pad.number))
        {
            let (pad, connected) = (at_rest(pad), false);
            ctx.send(&PadChanged {
                pad,
                connected,
                ..Default::default()
            })?;
        }
        for pad in real.iter().filter(|pad| !believed.contains(pad)) {
            let (pad, connected) = (pad.clone(), true);
            ctx.send(&PadChanged {
                pad,
                connected,
                ..Default::default()
            })?;
        }
        Ok(())
    }

    /// The pad for a command to change.
    fn stand_in(&self, number: u32) -> PadReport {
        let mut plugged = self.frame.pads.iter().map(|plugged| &plugged.report);
        let found = plugged.find(|report| report.pad.number == number).cloned();
        found.unwrap_or_else(|| PadReport {
            pad: Pad {
                number,
                name: "Virtual pad".to_owned(),
                ..Pad::default()
            },
            buttons: Vec::new(),
            connected: true,
            ..Default::default()
        })
    }

    fn plug(&mut self, ctx: &Context, plugged: Plugged) -> Result<()> {
        self.report_pad(ctx, &plugged)?;
        let pads = &mut self.frame.pads;
        pads.retain(|other| other.report.pad.number != plugged.report.pad.number);
        pads.extend(Some(plugged).filter(|plugged| plugged.report.connected));
        Ok(())
    }

    /// Reports all in which a pad differs from what the game has been told.
    fn report_pad(&mut self, ctx: &Context, Plugged { report, real }: &Plugged) -> Result<()> {
        let (number, connected) = (report.pad.number, report.connected);
        let felt = connected && (!real || self.frame.route.is_none_or(|route| route.keys));
        let pad = match felt {
            true => self.bindings.outside_dead_zones(&report.pad),
            false => at_rest(&report.pad),
        };
        let change = PadChanged {
            pad,
            connected,
            ..Default::default()
        };
        let told = self
            .frame
            .devices
            .latest_pads()
            .iter()
            .find(|pad| pad.number == number);
        if told != connected.then_some(&change.pad) {
            self.frame.devices.set_pad(&change);
            ctx.send(&change)?;
        }
        for control in pad_keys::controls() {
            let key = PadKey {
                pad: Some(number),
                control,
            }
            .to_string();
            let was = self.frame.devices.held().contains(&key);
            let down = match Lever::named(control) {
                Some(lever) => lever.push(&change.pad) >= if was { RELEASE } else { PRESS },
                None => felt && report.buttons.iter().any(|button| button == control),
            };
            if down != was {
                self.report_key(ctx, &key, down)?;
            }
        }
        Ok(())
    }
}

fn press(report: &mut PadReport, control: &str, down: bool) {
    if let Some(lever) = Lever::named(control) {
        return lever.set(&mut report.pad, down);
    }
    report.buttons.retain(|button| button != control);
    report.buttons.extend(down.then(|| control.to_owned()));
}

fn at_rest(pad: &Pad) -> Pad {
    Pad {
        number: pad.number,
        name: pad.name.clone(),
        ..Pad::default()
    }
}
