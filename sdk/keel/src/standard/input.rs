//! Keys, the pointer, gamepads and named actions.

use glam::Vec2;

use crate::{Context, Data, Entity, Error, ErrorKind, Message, Result, service};

/// What the player is doing.
///
/// In a step, the answers are that step's: journaled, and the same in a replay. Presentation code
/// gets this frame's instead, also while the game is paused.
#[service(name = "input", version = 1)]
pub trait Input {
    /// A key or a button, by any common spelling: `W`, `space`, `F9`, `MouseLeft`, `PadSouth`.
    fn key(&self, ctx: &Context, name: &str) -> Result<Button>;
    /// One of the `actions` in the module's settings. It is down while any of its keys is.
    fn action(&self, ctx: &Context, name: &str) -> Result<Button>;
    /// One of the `axes` in the module's settings, from -1 to 1. Sticks and triggers give the values between.
    fn axis(&self, ctx: &Context, name: &str) -> Result<f32>;
    /// Where the pointer is, and how it has moved since the last step or frame.
    fn pointer(&self, ctx: &Context) -> Result<Pointer>;
    /// The part of the pointer's motion during which this key or button was down.
    fn drag(&self, ctx: &Context, key: &str) -> Result<Vec2>;
    /// The entity that is drawn under the pointer. Without a renderer there is none.
    fn hovered(&self, ctx: &Context) -> Result<Option<Entity>>;
    /// Gives the game only a part of the window, as an editor does, or with `None` all of it.
    fn route(&mut self, ctx: &Context, route: Option<Route>) -> Result<()>;
    /// The part of the window that the game has, if not all.
    fn current_route(&self, ctx: &Context) -> Result<Option<Route>>;
    /// The gamepads that are plugged in, in order of number.
    fn pads(&self, _ctx: &Context) -> Result<Vec<Pad>> {
        let cause = "this provider of `input` knows no gamepads";
        Err(Error::of(ErrorKind::Unsupported, cause))
    }
}

/// The part of the window's input that reaches the game. A key that is held when the game loses
/// it is released. Commands such as `input.key` always reach the game.
#[keel_macros::open]
#[derive(Data, Clone, Copy, Debug, Default, PartialEq)]
pub struct Route {
    /// The top left of the game's picture, in the window's pixels. Pointer positions count from it.
    pub origin: Vec2,
    /// The size of the game's picture, in pixels.
    pub size: Vec2,
    /// Whether the game gets keys, text and gamepads.
    pub keys: bool,
    /// Whether it gets the pointer and its buttons.
    pub pointer: bool,
}

/// The state of a key, a pointer button or an action. A tap between two steps is both `pressed`
/// and `released`, and not `down`.
#[keel_macros::open]
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Button {
    /// It is held now.
    pub down: bool,
    /// It has gone down since the last step or frame.
    pub pressed: bool,
    /// It has come up since the last step or frame.
    pub released: bool,
}

/// A key, or a button of the pointer or of a gamepad, went down or up.
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default, PartialEq, Eq)]
#[keel(name = "input.key")]
pub struct KeyChanged {
    /// Its standard name, however it was spelt: `W`, `1`, `Space`, `Left`, `F9`, `MouseLeft`, `Pad1South`.
    pub key: String,
    /// Whether it went down. A held key does not repeat.
    pub down: bool,
}

/// Where the pointer is, and how it got there. As a message, it is one movement.
#[keel_macros::open]
#[derive(Message, Clone, Copy, Debug, Default, PartialEq)]
#[keel(name = "input.pointer")]
pub struct Pointer {
    /// In pixels from the window's top left.
    pub position: Vec2,
    /// How far it moved, also while the cursor is locked.
    pub motion: Vec2,
    /// How far the wheel turned, in lines; +Y is away from the player.
    pub scroll: Vec2,
}

/// The player typed text, in the keyboard's own layout. A held key repeats.
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default, PartialEq, Eq)]
#[keel(name = "input.text")]
pub struct Typed {
    /// What was typed. Keys such as Enter and Backspace type nothing: see [`KeyChanged`].
    pub text: String,
}

/// A gamepad, with its sticks and triggers. Its buttons are keys, such as `Pad1South`.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct Pad {
    /// From 1 to 8. A pad takes the lowest that is free, and keeps it until it is unplugged.
    pub number: u32,
    /// What the device calls itself.
    pub name: String,
    /// The left stick, at most 1 long; +X is right, and +Y is away from the player.
    pub left_stick: Vec2,
    /// The right stick, likewise.
    pub right_stick: Vec2,
    /// How far the left trigger is pulled, from 0 to 1.
    pub left_trigger: f32,
    /// The right trigger, likewise.
    pub right_trigger: f32,
}

/// A gamepad was plugged in or unplugged, or a stick or a trigger moved outside its dead zone.
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default, PartialEq)]
#[keel(name = "input.pad")]
pub struct PadChanged {
    /// The pad as it is now.
    pub pad: Pad,
    /// False if it was unplugged.
    pub connected: bool,
}

/// All of a real gamepad's state, before any dead zone. The `input` module turns it into
/// [`PadChanged`] and [`KeyChanged`], which are what gameplay listens to.
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default, PartialEq)]
#[keel(name = "gamepad.report", presentation)]
pub struct PadReport {
    /// Its sticks and triggers.
    pub pad: Pad,
    /// The buttons that are down, without the pad's prefix: `South`, `Start`, `Up`.
    pub buttons: Vec<String>,
    /// False if it was unplugged.
    pub connected: bool,
}
