//! Named actions and axes: the module's settings.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::standard::input::Button;
use keel::unknown_name;

use crate::devices::Reading;
use crate::keys;

#[derive(Data, Clone, Default)]
pub struct Bindings {
    /// Each action's keys and pointer buttons: `jump: [Space, MouseLeft]`.
    actions: BTreeMap<String, Vec<String>>,
    /// Each axis's two sides: `steer: {negative: [A, Left], positive: [D, Right]}`.
    axes: BTreeMap<String, Axis>,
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
        // A tap that is over before the step begins still pushes for that one step.
        let push = |keys: &[String]| {
            let button = reading.button(keys);
            f32::from(button.down || button.pressed)
        };
        Ok(push(&axis.positive) - push(&axis.negative))
    }
}

fn standardise(names: &mut [String]) -> Result<()> {
    for name in names {
        *name = keys::named(name)?.to_owned();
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
