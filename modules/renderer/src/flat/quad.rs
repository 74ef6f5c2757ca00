//! The one thing that is drawn: a parallelogram. `quad.wgsl` is the other side of it.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use keel::glam::{Affine3A, Mat2, Mat3, Vec4};
use keel::prelude::*;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Quad {
    /// The top left.
    pub corner: [f32; 3],
    /// The top side.
    pub across: [f32; 3],
    /// The left side.
    pub down: [f32; 3],
    /// The coordinates that the shader gets run from zero at `corner` to this.
    pub extent: [f32; 2],
    /// Each shader says what this holds.
    pub region: [f32; 4],
    /// Linear, and not yet multiplied by its alpha.
    pub color: [u16; 4],
    /// The deepest mipmap to use in the lowest four bits, then these flags, and in the upper half
    /// a tileset's position.
    pub form: u32,
}

pub const SMOOTH: u32 = 1 << 4;
/// The picture's colours are not yet multiplied by their alpha.
pub const STRAIGHT: u32 = 1 << 5;
/// A segment of a line that carries on from another.
pub const JOINED: u32 = 1 << 6;
pub const EVERY_MIPMAP: u32 = 15;

impl Quad {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x2, 4 => Float32x4,
            5 => Unorm16x4, 6 => Uint32,
        ],
    };

    /// A rectangle of a space's XY plane, by its top left corner. A negative size mirrors it.
    pub fn new(space: &Affine3A, corner: Vec2, size: Vec2, color: Color) -> Self {
        Self {
            corner: space.transform_point3(corner.extend(0.0)).into(),
            across: (space.x_axis * size.x).into(),
            down: (space.y_axis * -size.y).into(),
            extent: [1.0; 2],
            region: [0.0; 4],
            color: linear(color),
            form: 0,
        }
    }

    #[must_use]
    pub fn moved(self, by: &Affine3A) -> Self {
        Self {
            corner: by.transform_point3(self.corner.into()).into(),
            across: by.transform_vector3(self.across.into()).into(),
            down: by.transform_vector3(self.down.into()).into(),
            ..self
        }
    }

    /// Whether a pixel spans more than one of its texels, which come `texels` to a unit of
    /// `extent`. The X and Y of `to_pixels` take a vector to the target's pixels.
    pub fn is_shrunk(&self, texels: Vec2, to_pixels: &Mat3) -> bool {
        let [across, down] = [self.across, self.down].map(|side| *to_pixels * Vec3::from(side));
        let texels = texels * Vec2::from(self.extent);
        let texel = Mat2::from_cols(across.truncate() / texels.x, down.truncate() / texels.y);
        // A pixel's sides in texels are the columns of the inverse, and so its rows over this.
        let area = texel.determinant().abs();
        texel.row(0).length().max(texel.row(1).length()) > area * 1.01
    }
}

/// By a table, which is far quicker than three powers for each quad.
fn linear(Color([red, green, blue, alpha]): Color) -> [u16; 4] {
    static LEVELS: LazyLock<[u16; 256]> = LazyLock::new(|| {
        std::array::from_fn(|level| fixed(Color([level as f32 / 255.0; 4]).linear().x))
    });
    fn fixed(part: f32) -> u16 {
        (part * 65535.0 + 0.5) as u16
    }
    let level = |part: f32| LEVELS[usize::from((part * 255.0 + 0.5) as u8)];
    [level(red), level(green), level(blue), fixed(alpha)]
}

/// The deepest mipmap in which no texel straddles a multiple of any of these numbers of pixels.
/// Deeper ones would mix a part of an atlas with its neighbours.
pub fn clean_mipmaps(lengths: Vec4, [width, height]: [u32; 2]) -> u32 {
    let all = lengths.to_array().map(|length| length as u32);
    let bits = all.into_iter().fold(width | height, |bits, n| bits | n);
    bits.trailing_zeros().min(EVERY_MIPMAP)
}
