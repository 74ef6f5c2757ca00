//! The passes of a picture, each with its shader beside it. They run in this order: `shadow`,
//! `meshes`, `sky`, `lines`, `tone_map`. `mipmaps` runs once for each texture.

mod lines;
mod meshes;
mod mipmaps;
pub mod pipeline;
mod shadow;
mod sky;
mod tone_map;

pub use lines::Lines;
pub use meshes::Meshes;
pub use mipmaps::Mipmaps;
pub use shadow::{Shadow, ShadowVolume};
pub use sky::Sky;
pub use tone_map::ToneMap;
