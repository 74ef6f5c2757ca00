//! Text in the world, and in textures. Text on the screen is in [`ui`](super::ui).

use glam::{Vec2, Vec3};

use crate::world::Component as _;
use crate::world::provider::ComponentSchema;
use crate::{Asset, Color, Component, Data, Entity, Message};

/// One of nine points of a rectangle.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Anchor {
    TopLeft,
    Top,
    TopRight,
    Left,
    #[default]
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Anchor {
    /// Where it is, from (0, 0) at the top left to (1, 1) at the bottom right.
    pub fn fraction(self) -> Vec2 {
        Vec2::new(f32::from(self as u8 % 3), f32::from(self as u8 / 3)) / 2.0
    }
}

/// How the lines of a text line up.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Align {
    /// On their left ends.
    Left,
    /// On their middles.
    #[default]
    Center,
    /// On their right ends.
    Right,
    /// On both ends, except for the last line of a paragraph.
    Justify,
}

/// Writes in its entity's XY plane, to be read from +Z. It is unlit, and sharp at any distance.
#[keel_macros::open]
#[derive(Component, Clone, Debug, PartialEq)]
#[keel(name = "text", replicated)]
pub struct Text {
    /// What it says. A line break starts a paragraph.
    #[keel(live)]
    pub text: String,
    /// A TrueType or OpenType file. The engine's own font supplies the letters that it lacks, or
    /// all of them if this is empty.
    #[keel(live, holds = "font")]
    pub font: Asset,
    /// The font's size. Capitals are about 0.7 as high.
    #[keel(live, default = 0.5, min = 0.000_001, unit = "m")]
    pub size: f32,
    /// The colour of the letters.
    #[keel(live)]
    pub color: Color,
    /// The width of a rim around the letters, as a share of `size`.
    #[keel(live, min = 0, max = 0.1)]
    pub outline: f32,
    /// The colour of that rim.
    #[keel(live, default = Color::rgb(0.0, 0.0, 0.0))]
    pub outline_color: Color,
    /// The width at which lines wrap. At 0 they don't.
    #[keel(live, min = 0, unit = "m")]
    pub width: f32,
    /// How the lines line up.
    #[keel(live)]
    pub align: Align,
    /// From one line to the next, as a multiple of `size`.
    #[keel(live, default = 1.25, min = 0.1, max = 10)]
    pub line_height: f32,
    /// The point of the text that is at the entity.
    #[keel(live)]
    pub anchor: Anchor,
    /// Turns it to face each camera.
    #[keel(live)]
    pub billboard: bool,
}

/// Bakes a `text` into a texture, which follows its changes. That text is not drawn in the world.
#[keel_macros::open]
#[derive(Component, Clone, Debug, PartialEq)]
#[keel(name = "text_texture", replicated)]
pub struct TextTexture {
    /// Meshes, sprites and materials name the texture `render:NAME`.
    #[keel(live)]
    pub name: String,
    /// The entity with the text, if not this one. The texture counts as one metre high, and the
    /// text's `anchor` is put on the same point of it.
    #[keel(needs = "text")]
    pub source: Entity,
    /// The texture's width.
    #[keel(live, default = 512, min = 1, max = 4096, unit = "px")]
    pub width: u32,
    /// The texture's height.
    #[keel(live, default = 512, min = 1, max = 4096, unit = "px")]
    pub height: u32,
    /// What is behind the letters.
    #[keel(live, default = Color([0.0; 4]))]
    pub background: Color,
}

/// Words for debugging, shown for one frame. Send them from [`Phase::Frame`](crate::Phase::Frame).
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default, PartialEq)]
#[keel(name = "render.labels", presentation)]
pub struct DebugLabels {
    /// Each has the same size at any distance, and nothing in the world hides it.
    pub labels: Vec<DebugLabel>,
}

/// Words at a point of the world.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct DebugLabel {
    /// Where their middle is.
    #[keel(unit = "m")]
    pub position: Vec3,
    /// What they say.
    pub text: String,
    /// Their colour.
    pub color: Color,
}

pub(super) fn schemas() -> Vec<ComponentSchema> {
    vec![Text::schema(), TextTexture::schema()]
}
