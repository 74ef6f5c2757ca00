//! The small passes of a picture, each with its shader beside it, and what their pipelines share.

mod lines;
mod mipmaps;
pub mod pipeline;
mod shadow_view;
mod sky;
mod tone_map;

pub use lines::Lines;
pub use mipmaps::Mipmaps;
pub use shadow_view::ShadowView;
pub use sky::Sky;
pub use tone_map::ToneMap;
