//! How surfaces look.

use super::AssetData;
use crate::{Asset, Color, Data};

/// How a surface looks, in the metallic-roughness model. Each map multiplies its factor.
#[keel_macros::open]
#[derive(Data, Clone, Debug, PartialEq)]
pub struct Material {
    /// The base colour. With an alpha below 1, even an `opaque` material is blended.
    pub color: Color,
    /// The map of the base colour, in sRGB.
    pub texture: Asset,
    /// From 0 for a mirror to 1 for chalk.
    #[keel(default = 0.8, min = 0, max = 1)]
    pub roughness: f32,
    /// 1 for bare metal, 0 for all else.
    #[keel(min = 0, max = 1)]
    pub metallic: f32,
    /// A linear map whose green is the roughness.
    pub roughness_texture: Asset,
    /// A linear map whose blue says what is metal. It may be the same picture as the roughness.
    pub metallic_texture: Asset,
    /// A map of normals in tangent space, with green towards the top of the picture.
    pub normal_texture: Asset,
    /// How strongly the normal map tilts the surface.
    #[keel(default = 1.0)]
    pub normal_scale: f32,
    /// The light that the surface gives off. It lights nothing else.
    #[keel(default = Color::rgb(0.0, 0.0, 0.0))]
    pub emissive: Color,
    /// Multiplies `emissive` in linear space, to go past white.
    #[keel(default = 1.0, min = 0)]
    pub emissive_strength: f32,
    /// The map of the light given off, in sRGB.
    pub emissive_texture: Asset,
    /// A linear map whose red says how much ambient light gets here.
    pub occlusion_texture: Asset,
    /// How much the occlusion map counts.
    #[keel(default = 1.0, min = 0, max = 1)]
    pub occlusion_strength: f32,
    /// What the alpha of the texture means.
    pub alpha: AlphaMode,
    /// The alpha below which a `cutout` surface has holes.
    #[keel(default = 0.5, min = 0, max = 1)]
    pub cutoff: f32,
    /// Shows the base colour as it is, whatever the lights.
    pub unlit: bool,
    /// Draws the backs of triangles too.
    pub double_sided: bool,
    /// Whether faces, edges or corners are drawn.
    pub mode: DrawMode,
    /// How all the maps are read.
    pub sampler: Sampler,
    /// A WGSL [`Shader`] that changes the surface.
    pub shader: Asset,
    /// Up to 16 numbers for the shader.
    pub params: Vec<f32>,
}

impl AssetData for Material {
    const KIND: &'static str = "material";
}

/// What the alpha of a material's texture means.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum AlphaMode {
    /// Nothing.
    #[default]
    Opaque,
    /// Holes with sharp edges, as in leaves and fences.
    Cutout,
    /// What is behind shows through, as in glass.
    Blend,
    /// Its light is added to what is behind, as in fire.
    Additive,
}

/// Which parts of its triangles a material draws.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum DrawMode {
    /// The faces.
    #[default]
    Solid,
    /// The edges.
    Wireframe,
    /// The corners.
    Points,
}

/// How a texture is read.
#[keel_macros::open]
#[derive(Data, Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Sampler {
    /// What lies between pixels.
    pub filter: Filter,
    /// What lies past the left and right edges.
    pub wrap_u: Wrap,
    /// What lies past the top and bottom edges.
    pub wrap_v: Wrap,
    /// Reads smaller copies from afar, so that the texture does not shimmer.
    #[keel(default = true)]
    pub mipmaps: bool,
    /// More keeps a slanted texture sharper. It needs `linear` and `mipmaps`.
    #[keel(default = 8, min = 1, max = 16)]
    pub anisotropy: u16,
}

/// What lies between a texture's pixels.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Filter {
    /// A blend of the neighbours.
    #[default]
    Linear,
    /// The nearest pixel, for pixel art.
    Nearest,
}

/// What lies past a texture's edge.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Wrap {
    /// The texture again.
    #[default]
    Repeat,
    /// The edge's pixel.
    Clamp,
    /// The texture again, flipped each time.
    Mirror,
}

/// WGSL for a material or a post-process pass. The renderer compiles it.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct Shader {
    /// The file's text.
    pub source: String,
}

impl AssetData for Shader {
    const KIND: &'static str = "shader";
}
