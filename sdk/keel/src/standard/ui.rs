//! Menus and the HUD: panels, labels and buttons on the screen.
//!
//! They are measured in points. The screen is always [`SCREEN_HEIGHT`] points high, so a menu looks
//! the same in any window and on any display. +X is right and +Y is down.

use glam::Vec2;

use super::text::Anchor;
use crate::world::Component as _;
use crate::world::provider::ComponentSchema;
use crate::{Asset, Color, Component, Context, Data, Entity, Message, Result, service};

/// The height of the screen in points.
pub const SCREEN_HEIGHT: f32 = 720.0;

/// Lays out panels and labels.
#[service(name = "ui", version = 1)]
pub trait Ui {
    /// Each entity whose panel or label shows on a screen of this size in points, back to front.
    fn layout(&self, ctx: &Context, screen: Vec2) -> Result<Vec<Area>>;
}

/// The rectangle of an entity's panel; for an entity with a label alone, of what it is in.
#[keel_macros::open]
#[derive(Data, Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    /// The entity.
    pub entity: Entity,
    /// Its top left corner, from the screen's.
    #[keel(unit = "pt")]
    pub position: Vec2,
    /// Its width and height.
    #[keel(unit = "pt")]
    pub size: Vec2,
}

/// A rectangle in the panel of its nearest ancestor that has one, or else in the screen. Turning
/// it off hides all that is in it.
#[keel_macros::open]
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[keel(name = "panel")]
pub struct Panel {
    /// This point of the panel is put on the same point of what it is in.
    #[keel(live)]
    pub anchor: Anchor,
    /// Moves it from there, right and down.
    #[keel(live, unit = "pt")]
    pub offset: Vec2,
    /// Its width and height, before `stretch`.
    #[keel(live, default = Vec2::new(240.0, 56.0), unit = "pt")]
    pub size: Vec2,
    /// The share of the width and height of what it is in that is added to `size`.
    #[keel(live)]
    pub stretch: Vec2,
    /// Its colour. A panel that is wholly clear, and no button, lets the pointer through.
    #[keel(live, default = Color([0.11, 0.13, 0.17, 0.92]))]
    pub color: Color,
    /// The radius of its corners.
    #[keel(live, default = 8.0, min = 0, unit = "pt")]
    pub radius: f32,
    /// Of two panels in the same one, the higher layer is in front, and then the newer entity.
    #[keel(live)]
    pub layer: i32,
}

/// Text in its entity's panel, or else in its nearest ancestor's, or else in the screen.
#[keel_macros::open]
#[derive(Component, Clone, Debug, PartialEq)]
#[keel(name = "label")]
pub struct Label {
    /// What it says. A line break starts a paragraph.
    #[keel(live)]
    pub text: String,
    /// A TrueType or OpenType file. The engine's own font supplies the letters that it lacks, or
    /// all of them if this is empty.
    #[keel(live, holds = "font")]
    pub font: Asset,
    /// The font's size.
    #[keel(live, default = 24.0, min = 1, max = 1000, unit = "pt")]
    pub size: f32,
    /// The colour of the letters.
    #[keel(live)]
    pub color: Color,
    /// The colour of a shadow that keeps them readable on any picture.
    #[keel(live, default = Color([0.0; 4]))]
    pub shadow: Color,
    /// This point of the text is put on the same point of what it is in. Lines line up on that side.
    #[keel(live)]
    pub anchor: Anchor,
    /// Moves it from there, right and down.
    #[keel(live, unit = "pt")]
    pub offset: Vec2,
    /// Wraps lines at the width of what it is in, less the offset on both sides.
    #[keel(live, default = true)]
    pub wrap: bool,
}

/// Makes its entity's label show the frames drawn each second, after the label's own text.
#[keel_macros::open]
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[keel(name = "frame_rate", presentation)]
pub struct FrameRate {
    /// Also shows how long a frame takes.
    #[keel(live, default = false)]
    pub milliseconds: bool,
}

/// Makes its entity's panel answer the pointer, with [`ButtonEvent`]s.
#[keel_macros::open]
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[keel(name = "button")]
pub struct Button {
    /// The panel's colour under the pointer.
    #[keel(live, default = Color::rgb(0.24, 0.45, 0.85))]
    pub hover_color: Color,
    /// The panel's colour while it is pressed.
    #[keel(live, default = Color::rgb(0.16, 0.32, 0.64))]
    pub press_color: Color,
    /// What the pointer is doing to it. The `ui` module writes this in each step.
    #[keel(live)]
    pub state: ButtonState,
}

/// What the pointer is doing to a button.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ButtonState {
    /// It is elsewhere.
    #[default]
    Idle,
    /// It is over the button.
    Hovered,
    /// It is over the button, and its left button went down there and is still held.
    Pressed,
}

/// The pointer did something to a button. It arrives before the step's `Update`.
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default, PartialEq, Eq)]
#[keel(name = "ui.button")]
pub struct ButtonEvent {
    /// The button's entity, which may be gone if the pointer is leaving it.
    pub entity: Entity,
    /// That entity's name.
    pub name: String,
    /// What happened.
    pub action: ButtonAction,
}

/// Something that the pointer does to a button.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ButtonAction {
    /// It came over the button.
    #[default]
    Enter,
    /// It left the button.
    Leave,
    /// Its left button went down there.
    Press,
    /// Its left button came up on the button on which it went down.
    Click,
}

pub(super) fn schemas() -> Vec<ComponentSchema> {
    vec![
        Panel::schema(),
        Label::schema(),
        FrameRate::schema(),
        Button::schema(),
    ]
}
