//! What the config says.

use keel::Data;

use crate::dimension::Vector;

const EARTH_GRAVITY: f32 = 9.81;

#[derive(Data, Clone, Debug)]
pub struct Settings {
    /// The acceleration of free fall, in the game's units; unset for the Earth's, along -Y.
    #[keel(unit = "m/s²")]
    pub gravity: Option<Vector>,
    /// How many of the game's units make a metre: about 100 for a game in pixels.
    #[keel(default = 1.0, min = 0.001, max = 100_000)]
    pub length_unit: f32,
    /// How many threads a step uses; zero chooses by the load. The outcome is the same with any.
    #[keel(max = 64)]
    pub threads: u32,
    /// Whether the outlines of colliders and joints are drawn.
    pub debug_lines: bool,
}

impl Settings {
    pub fn gravity(&self) -> Vector {
        (self.gravity).unwrap_or(Vector::NEG_Y * EARTH_GRAVITY * self.length_unit)
    }
}
