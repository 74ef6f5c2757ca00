//! Named actions and axes: the module's settings.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::standard::input::{Button, Pad};
use keel::unknown_name;

use crate::devices::Reading;
use crate::keys;

#[derive(Data, Clone)]
pub struct Bindings {
    /// Each action's keys and buttons: `jump: [Space, MouseLeft, PadSouth]`.
    actions: BTreeMap<String, Vec<String>>,
    /// Each axis's two sides: `steer: {negative: [A, Left], positive: [D, Right]}`.
    axes: BTreeMap<String, Axis>,
    /// How far a gamepad's stick moves from its middle before it counts. Worn sticks rest at up to 0.15.
    #[keel(default = 0.2, min = 0, max = 0.9)]
    stick_dead_zone: f32,
    /// How far a gamepad's trigger is pulled before it counts.
    #[keel(default = 0.05, min = 0, max = 0.9)]
    trigger_dead_zone: f32,
}

#[derive(Data, Clone, Default)]
struct Axis {
    /// The keys that push it to -1.
    negative: Vec<String>,
    /// The keys that push it to 1.
    positive: Vec<String>,
}

impl Bindings {
    /// The same bindings with each key under its standard name.
    pub fn checked(mut self) -> Result<Self> {
        for (name, keys) in &mut self.actions {
            standardise(keys).map_err(|e| e.at(format_args!("settings.actions.{name}")))?;
        }
        for (name, axis) in &mut self.axes {
            for keys in [&mut axis.negative, &mut axis.positive] {
                standardise(keys).map_err(|e| e.at(format_args!("settings.axes.{name}")))?;
            }
        }
        Ok(self)
    }

    pub fn action(&self, name: &str, reading: &Reading) -> Result<Button> {
        Ok(reading.button(find("input action", name, &self.actions)?))
    }

    pub fn axis(&self, name: &str, reading: &Reading) -> Result<f32> {
        let axis = find("input axis", name, &self.axes)?;
        let push = |keys: &[String]| keys.iter().map(|key| reading.push(key)).fold(0.0, f32::max);
        Ok(push(&axis.positive) - push(&axis.negative))
    }

    /// The travel that is left is stretched to go from 0 to 1, and a stick keeps its direction.
    pub fn outside_dead_zones(&self, pad: &Pad) -> Pad {
        let beyond = |travel: f32, zone: f32| match travel > zone {
            true => ((travel - zone) / (1.0 - zone)).min(1.0),
            false => 0.0,
        };
        let stick = |stick: Vec2| match beyond(stick.length(), self.stick_dead_zone) {
            0.0 => Vec2::ZERO,
            length => stick.normalize_or_zero() * length,
        };
        Pad {
            left_stick: stick(pad.left_stick),
            right_stick: stick(pad.right_stick),
            left_trigger: beyond(pad.left_trigger, self.trigger_dead_zone),
            right_trigger: beyond(pad.right_trigger, self.trigger_dead_zone),
            ..pad.clone()
        }
    }
}

fn standardise(names: &mut [String]) -> Result<()> {
    for name in names {
        *name = keys::named(name)?.into_owned();
    }
    Ok(())
}

fn find<'a, T>(what: &str, name: &str, bound: &'a BTreeMap<String, T>) -> Result<&'a T> {
    bound.get(name).ok_or_else(|| {
        let unknown = unknown_name(what, name, bound.keys().map(String::as_str));
        Error::invalid(format_args!(
            "{unknown} (they are named in the config, in the settings of `input`)"
        ))
    })
}
