//! A font, and text set in it: shaped, kerned, wrapped and aligned by cosmic-text.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use cosmic_text::fontdb::{self, Database, Language, Source};
use cosmic_text::{Attrs, Buffer, Family, FontSystem, Metrics, Shaping};
use keel::prelude::*;
use keel::standard::text::Align;

const BUILT_IN: &[u8] = include_bytes!("../../../../assets/fonts/Inter-Medium.otf");
/// The chosen font goes by this family, whatever its own, so that nothing else can match it.
const CHOSEN: &str = "chosen";
/// The size at which text is set, and then scaled from.
const EM: f32 = 64.0;
/// A longer text is cut off here. It is some thirty pages.
const MAX_CHARACTERS: usize = 100_000;

/// A font with the built-in one behind it. The machine's fonts are never read.
pub struct Typeface {
    /// Tells its glyphs from those of every other typeface in the atlas.
    pub serial: u32,
    pub fonts: FontSystem,
    /// What was set for this picture, and for the one before.
    fresh: HashMap<Setting, Rc<Block>>,
    stale: HashMap<Setting, Rc<Block>>,
}

/// How text is broken into lines. Lengths are in ems.
#[derive(Clone, Copy)]
pub struct Lines {
    pub width: Option<f32>,
    pub height: f32,
    pub align: Align,
}

type Setting = (String, Option<u32>, u32, u8);

/// Text that has been set. Lengths are in ems, right and down from its top left.
pub struct Block {
    pub size: Vec2,
    pub glyphs: Vec<Glyph>,
}

#[derive(Clone, Copy)]
pub struct Glyph {
    pub font: fontdb::ID,
    pub index: u16,
    /// On the baseline.
    pub pen: Vec2,
}

impl Typeface {
    pub fn new(serial: u32, chosen: Option<Vec<u8>>) -> Self {
        let mut faces = Database::new();
        let files = chosen.map(|bytes| Source::Binary(Arc::new(bytes)));
        for file in files
            .into_iter()
            .chain([Source::Binary(Arc::new(BUILT_IN))])
        {
            let mut read = Database::new();
            read.load_font_source(file);
            if let Some(mut face) = read.faces().next().cloned() {
                let family = if faces.is_empty() { CHOSEN } else { "built-in" };
                face.families = vec![(family.to_owned(), Language::English_UnitedStates)];
                (face.weight, face.style, face.stretch) = Default::default();
                faces.push_face_info(face);
            }
        }
        Self {
            serial,
            fonts: FontSystem::new_with_locale_and_db("en-US".to_owned(), faces),
            fresh: HashMap::new(),
            stale: HashMap::new(),
        }
    }

    /// Forgets the texts that the last picture didn't show.
    pub fn turn_page(&mut self) {
        self.stale = std::mem::take(&mut self.fresh);
    }

    pub fn set(&mut self, text: &str, lines: Lines) -> Rc<Block> {
        let (width, height) = (lines.width.map(f32::to_bits), lines.height.to_bits());
        let setting = (text.to_owned(), width, height, lines.align as u8);
        let known = (self.fresh.get(&setting).cloned()).or_else(|| self.stale.remove(&setting));
        let block = known.unwrap_or_else(|| Rc::new(self.shape(&printable(text), lines)));
        self.fresh.insert(setting, Rc::clone(&block));
        block
    }

    fn shape(&mut self, text: &str, lines: Lines) -> Block {
        let mut buffer = Buffer::new_empty(Metrics::new(EM, lines.height.max(0.1) * EM));
        buffer.set_size(lines.width.map(|width| width * EM), None);
        buffer.set_tab_width(4);
        // cosmic-text aligns each paragraph by itself, so all but justifying is done below.
        let (align, lean) = match lines.align {
            Align::Justify => (cosmic_text::Align::Justified, 0.0),
            Align::Center => (cosmic_text::Align::Left, 0.5),
            Align::Right => (cosmic_text::Align::Left, 1.0),
            _ => (cosmic_text::Align::Left, 0.0),
        };
        let attributes = Attrs::new().family(Family::Name(CHOSEN));
        buffer.set_text(text, &attributes, Shaping::Advanced, Some(align));
        buffer.shape_until_scroll(&mut self.fonts, false);

        let widest = buffer.layout_runs().map(|l| l.line_w).fold(0.0, f32::max);
        let mut size = Vec2::new(lines.width.unwrap_or(widest / EM), 0.0);
        let mut glyphs = Vec::new();
        for line in buffer.layout_runs() {
            let left = line.glyphs.iter().map(|g| g.x).fold(f32::MAX, f32::min);
            let shift = (size.x * EM - line.line_w) * lean - left;
            glyphs.extend(line.glyphs.iter().map(|glyph| Glyph {
                font: glyph.font_id,
                index: glyph.glyph_id,
                pen: Vec2::new(glyph.x + shift, line.line_y + glyph.y) / EM
                    + Vec2::new(glyph.x_offset, -glyph.y_offset),
            }));
            size.y = (line.line_top + line.line_height) / EM;
        }
        Block { size, glyphs }
    }
}

/// The text with each kind of line break as `\n`, and no other control character but tabs.
fn printable(text: &str) -> String {
    if text.chars().nth(MAX_CHARACTERS).is_some() {
        let start: String = text.chars().take(20).collect();
        keel::warn!("the text {start:?}... is cut off at {MAX_CHARACTERS} characters; split it");
    }
    let kept: String = text.chars().take(MAX_CHARACTERS).collect();
    kept.replace("\r\n", "\n")
        .replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n")
        .replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "")
}
