//! The small passes of a picture, each with its shader beside it, and what their pipelines share.

mod grid;
mod lines;
mod mipmaps;
mod outline;
pub mod pipeline;
mod shadow_view;
mod sky;
mod tone_map;

pub use grid::Grid;
pub use lines::Lines;
pub use mipmaps::Mipmaps;
pub use outline::{OUTLINE_COLOR, Outline};
pub use shadow_view::ShadowView;
pub use sky::Sky;
pub use tone_map::ToneMap;
