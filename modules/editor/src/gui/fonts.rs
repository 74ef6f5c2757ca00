//! The fonts, drawn for the desktop's scale.

use imgui::{FontConfig, FontGlyphRanges, FontId, FontSource, TextureId};
use keel::standard::assets::Texture;

use super::icons;
use crate::pictures::FONT;

const INTER: &[u8] = include_bytes!("../../../../assets/fonts/Inter-Medium.otf");
const LUCIDE: &[u8] = include_bytes!("../../../../assets/fonts/Lucide.ttf");
/// Latin, Greek, Cyrillic, punctuation, arrows and the minus sign.
const LETTERS: &[u32] = &[
    0x20, 0x24f, 0x370, 0x45f, 0x2010, 0x2044, 0x2190, 0x2193, 0x2212, 0x2212, 0,
];

#[derive(Clone, Copy)]
pub struct Fonts {
    /// For captions.
    pub small: FontId,
    /// For the title of a dialog or a page.
    pub title: FontId,
    /// Only icons, 40 pixels high.
    pub symbols: FontId,
}

/// Replaces a context's fonts, and gives their atlas. The first is the default.
pub fn build(imgui: &mut imgui::Context, scale: f32) -> (Fonts, Texture) {
    imgui.io_mut().font_global_scale = 1.0 / scale;
    let atlas = imgui.fonts();
    atlas.clear();
    let symbols = icon_ranges();
    let source = |data, size: f32, ranges, drop: f32| FontSource::TtfData {
        data,
        size_pixels: (size * scale).round(),
        config: Some(FontConfig {
            glyph_ranges: FontGlyphRanges::from_slice(ranges),
            glyph_offset: [0.0, (drop * scale).round()],
            oversample_h: if scale < 1.5 && ranges == LETTERS {
                3
            } else {
                1
            },
            rasterizer_multiply: 1.1,
            ..FontConfig::default()
        }),
    };
    let mut add = |size| {
        atlas.add_font(&[
            source(INTER, size, LETTERS, 0.0),
            source(LUCIDE, size - 1.0, symbols, size / 6.0),
        ])
    };
    let (_, small, title) = (add(16.0), add(14.0), add(21.0));
    let symbols = atlas.add_font(&[source(LUCIDE, 40.0, symbols, 0.0)]);
    let built = atlas.build_rgba32_texture();
    let texture = Texture {
        width: built.width,
        height: built.height,
        pixels: built.data.to_vec(),
        ..Default::default()
    };
    atlas.tex_id = TextureId::new(FONT as usize);
    atlas.clear_tex_data();
    (
        Fonts {
            small,
            title,
            symbols,
        },
        texture,
    )
}

/// ImGui keeps the pointer, so this is leaked: a kilobyte for each change of scale.
fn icon_ranges() -> &'static [u32] {
    let mut letters: Vec<u32> = icons::ALL.concat().chars().map(u32::from).collect();
    letters.sort_unstable();
    letters.dedup();
    Vec::from_iter(
        letters
            .into_iter()
            .flat_map(|letter| [letter; 2])
            .chain([0]),
    )
    .leak()
}
