//! The state of the keyboard and the pointer.

use std::mem;

use keel::prelude::*;
use keel::standard::input::{Button, KeyChanged, Pointer};

/// Gathers changes, and shows them only once a reading is taken. So every reader in one step or
/// frame sees the same, and no change falls between two of them.
#[derive(Data, Clone, Default)]
pub struct Devices {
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
}

impl Devices {
    pub fn set_key(&mut self, key: &str, down: bool) {
        let key = key.to_owned();
        self.gathering.changes.push(KeyChanged { key, down });
    }

    pub fn move_pointer(&mut self, movement: Pointer) {
        let pointer = &mut self.gathering.pointer;
        pointer.position = movement.position;
        pointer.motion += movement.motion;
        pointer.scroll += movement.scroll;
    }

    /// Where the pointer is, with the movements that no reading shows yet.
    pub fn latest_position(&self) -> Vec2 {
        self.gathering.pointer.position
    }

    pub fn take_reading(&mut self) {
        self.taken = mem::take(&mut self.gathering);
        self.gathering.pointer.position = self.taken.pointer.position;
        let held = &mut self.gathering.held;
        held.clone_from(&self.taken.held);
        for change in &self.taken.changes {
            apply(change, held);
        }
    }

    pub fn reading(&self) -> &Reading {
        &self.taken
    }
}

impl Reading {
    /// The state of a button that is down while any of these keys is.
    pub fn button(&self, keys: &[impl AsRef<str>]) -> Button {
        let counts = |name: &String| keys.iter().any(|key| key.as_ref() == name);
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
