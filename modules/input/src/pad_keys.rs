//! A gamepad's controls as keys: `Pad2South` is one pad's, and `PadSouth` is that of any.

use std::fmt;

use keel::prelude::*;
use keel::standard::input::Pad;
use keel::unknown_name;

pub const MAX_PADS: u32 = 8;

/// The standard names, each with its other spellings in lower case.
const BUTTONS: &[(&str, &[&str])] = &[
    ("South", &["a", "cross"]),
    ("East", &["b", "circle"]),
    ("West", &["x", "square"]),
    ("North", &["y", "triangle"]),
    ("Up", &["dpadup"]),
    ("Down", &["dpaddown"]),
    ("Left", &["dpadleft"]),
    ("Right", &["dpadright"]),
    ("LeftBumper", &["lb", "l1", "leftshoulder"]),
    ("RightBumper", &["rb", "r1", "rightshoulder"]),
    ("LeftThumb", &["l3", "leftstick"]),
    ("RightThumb", &["r3", "rightstick"]),
    ("Select", &["back", "view", "share"]),
    ("Start", &["menu", "options"]),
    ("Home", &["guide", "mode"]),
    ("LeftTrigger", &["lt", "l2"]),
    ("RightTrigger", &["rt", "r2"]),
];

/// A trigger, or one direction of a stick.
pub struct Lever {
    name: &'static str,
    travel: fn(&mut Pad) -> &mut f32,
    sign: f32,
}

const LEVERS: &[Lever] = &[
    Lever::new("LeftTrigger", |pad| &mut pad.left_trigger, 1.0),
    Lever::new("RightTrigger", |pad| &mut pad.right_trigger, 1.0),
    Lever::new("LeftStickLeft", |pad| &mut pad.left_stick.x, -1.0),
    Lever::new("LeftStickRight", |pad| &mut pad.left_stick.x, 1.0),
    Lever::new("LeftStickDown", |pad| &mut pad.left_stick.y, -1.0),
    Lever::new("LeftStickUp", |pad| &mut pad.left_stick.y, 1.0),
    Lever::new("RightStickLeft", |pad| &mut pad.right_stick.x, -1.0),
    Lever::new("RightStickRight", |pad| &mut pad.right_stick.x, 1.0),
    Lever::new("RightStickDown", |pad| &mut pad.right_stick.y, -1.0),
    Lever::new("RightStickUp", |pad| &mut pad.right_stick.y, 1.0),
];

impl Lever {
    const fn new(name: &'static str, travel: fn(&mut Pad) -> &mut f32, sign: f32) -> Self {
        Self { name, travel, sign }
    }

    pub fn named(control: &str) -> Option<&'static Self> {
        LEVERS.iter().find(|lever| lever.name == control)
    }

    /// How far it is pushed, from 0 to 1.
    pub fn push(&self, pad: &Pad) -> f32 {
        let name = String::new();
        let push = *(self.travel)(&mut Pad { name, ..*pad }) * self.sign;
        if push > 0.0 { push.min(1.0) } else { 0.0 }
    }

    /// Pushes it all the way, or lets it go.
    pub fn set(&self, pad: &mut Pad, down: bool) {
        if down || self.push(pad) > 0.0 {
            *(self.travel)(pad) = if down { self.sign } else { 0.0 };
        }
    }
}

#[derive(Clone, Copy)]
pub struct PadKey<'a> {
    /// Unset for any pad.
    pub pad: Option<u32>,
    pub control: &'a str,
}

impl<'a> PadKey<'a> {
    /// The parts of a standard name, if it is a pad's.
    pub fn of(key: &'a str) -> Option<Self> {
        let rest = key.strip_prefix("Pad")?;
        let pad = rest.chars().next()?.to_digit(10);
        let control = &rest[usize::from(pad.is_some())..];
        Some(Self { pad, control })
    }

    /// From a name in lower case and without separators.
    pub fn spelt(plain: &str) -> Option<Self> {
        let rest = plain
            .strip_prefix("game")
            .unwrap_or(plain)
            .strip_prefix("pad")?;
        let pad = rest.chars().next()?.to_digit(10);
        let control = control(&rest[usize::from(pad.is_some())..])?;
        (pad.is_none_or(|pad| (1..=MAX_PADS).contains(&pad))).then_some(Self { pad, control })
    }

    pub fn is_on(&self, pad: u32) -> bool {
        self.pad.is_none_or(|own| own == pad)
    }
}

impl fmt::Display for PadKey<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.pad {
            Some(pad) => write!(formatter, "Pad{pad}{}", self.control),
            None => write!(formatter, "Pad{}", self.control),
        }
    }
}

pub fn controls() -> impl Iterator<Item = &'static str> {
    let buttons = BUTTONS.iter().map(|(name, _)| *name);
    let buttons = buttons.filter(|name| Lever::named(name).is_none());
    buttons.chain(LEVERS.iter().map(|lever| lever.name))
}

/// The standard name of a control, which may go with or without its `Pad`.
pub fn control_named(typed: &str) -> Result<&'static str> {
    let plain = typed.to_ascii_lowercase().replace([' ', '_', '-'], "");
    let found = control(plain.strip_prefix("pad").unwrap_or(&plain));
    found.ok_or_else(|| Error::invalid(unknown_name("button", typed, controls())))
}

fn control(plain: &str) -> Option<&'static str> {
    let spelt = || BUTTONS.iter().find(|(_, others)| others.contains(&plain));
    (controls().find(|name| name.eq_ignore_ascii_case(plain)))
        .or_else(|| spelt().map(|(name, _)| *name))
}

/// Whether a key that went down or up is the one that a binding names. Both are standard names.
pub fn covers(binding: &str, key: &str) -> bool {
    match (PadKey::of(binding), PadKey::of(key)) {
        (Some(PadKey { pad: None, control }), Some(key)) => key.control == control,
        _ => binding == key,
    }
}
