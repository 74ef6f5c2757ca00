//! The state of the keyboard, the pointer and the gamepads.

use std::collections::BTreeMap;
use std::mem;

use keel::prelude::*;
use keel::standard::input::{Button, KeyChanged, Pad, PadChanged, Pointer};

use crate::pad_keys::{self, Lever, PadKey};

/// Gathers changes, and shows them only once a reading is taken. So every reader in one step or
/// frame sees the same, and no change falls between two of them.
#[derive(Data, Clone, Default)]
pub struct Devices {
    /// The keys that are down, with the changes that no reading shows yet.
    down: Vec<String>,
    gathering: Reading,
    taken: Reading,
}

/// What the devices did in one step or frame.
#[derive(Data, Clone, Default)]
pub struct Reading {
    /// The keys that were down as it began.
    held: Vec<String>,
    /// In the order in which they came.
    changes: Vec<KeyChanged>,
    pub pointer: Pointer,
    pub hovered: Option<Entity>,
    /// In order of number.
    pub pads: Vec<Pad>,
    /// The pointer's motion while each key was down.
    drags: BTreeMap<String, Vec2>,
}

impl Devices {
    pub fn set_key(&mut self, key: &str, down: bool) {
        let key = key.to_owned();
        let change = KeyChanged {
            key,
            down,
            ..Default::default()
        };
        apply(&change, &mut self.down);
        self.gathering.changes.push(change);
    }

    pub fn move_pointer(&mut self, movement: Pointer) {
        let pointer = &mut self.gathering.pointer;
        pointer.position = movement.position;
        pointer.motion += movement.motion;
        pointer.scroll += movement.scroll;
        for key in &self.down {
            *self.gathering.drags.entry(key.clone()).or_default() += movement.motion;
        }
    }

    /// Where the pointer is, with the movements that no reading shows yet.
    pub fn latest_position(&self) -> Vec2 {
        self.gathering.pointer.position
    }

    pub fn held(&self) -> &[String] {
        &self.down
    }

    pub fn hover(&mut self, entity: Option<Entity>) {
        self.gathering.hovered = entity;
    }

    pub fn latest_hovered(&self) -> Option<Entity> {
        self.gathering.hovered
    }

    pub fn set_pad(&mut self, change: &PadChanged) {
        let pads = &mut self.gathering.pads;
        pads.retain(|pad| pad.number != change.pad.number);
        pads.extend(change.connected.then(|| change.pad.clone()));
        pads.sort_by_key(|pad| pad.number);
    }

    pub fn latest_pads(&self) -> &[Pad] {
        &self.gathering.pads
    }

    pub fn take_reading(&mut self) {
        self.taken = mem::take(&mut self.gathering);
        self.gathering.pointer.position = self.taken.pointer.position;
        self.gathering.hovered = self.taken.hovered;
        self.gathering.pads.clone_from(&self.taken.pads);
        self.gathering.held.clone_from(&self.down);
    }

    pub fn reading(&self) -> &Reading {
        &self.taken
    }
}

impl Reading {
    pub fn drag(&self, key: &str) -> Vec2 {
        let mut drags = self.drags.iter();
        let found = drags.find(|(held, _)| pad_keys::covers(key, held));
        found.map_or(Vec2::ZERO, |(_, motion)| *motion)
    }

    /// How hard a key pushes an axis, from 0 to 1.
    pub fn push(&self, key: &str) -> f32 {
        if let Some(key) = PadKey::of(key)
            && let Some(lever) = Lever::named(key.control)
        {
            let pads = self.pads.iter().filter(|pad| key.is_on(pad.number));
            return pads.map(|pad| lever.push(pad)).fold(0.0, f32::max);
        }
        // A tap that is over before the step begins still pushes for that one step.
        let button = self.button(&[key]);
        f32::from(button.down || button.pressed)
    }

    /// The state of a button that is down while any of these keys is.
    pub fn button(&self, keys: &[impl AsRef<str>]) -> Button {
        let counts = |name: &String| keys.iter().any(|key| pad_keys::covers(key.as_ref(), name));
        let mut held: Vec<String> = self.held.iter().filter(|k| counts(k)).cloned().collect();
        let mut button = Button {
            down: !held.is_empty(),
            ..Button::default()
        };
        for change in self.changes.iter().filter(|change| counts(&change.key)) {
            apply(change, &mut held);
            let down = !held.is_empty();
            button.pressed |= down && !button.down;
            button.released |= button.down && !down;
            button.down = down;
        }
        button
    }
}

fn apply(change: &KeyChanged, held: &mut Vec<String>) {
    held.retain(|key| *key != change.key);
    if change.down {
        held.push(change.key.clone());
    }
}
