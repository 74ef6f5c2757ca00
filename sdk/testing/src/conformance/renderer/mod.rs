//! The cases for a renderer. They look at pixels well inside what they draw, so edges may differ.

mod cameras;
mod extras;
mod light;
mod meshes;
mod overlays;
mod requests;
mod studio;

use super::case::Case;

pub const CASES: &[&[Case]] = &[
    meshes::CASES,
    cameras::CASES,
    light::CASES,
    requests::CASES,
    extras::CASES,
    overlays::CASES,
];
