//! Turns text into quads, with the fonts and the atlas that this takes.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use cosmic_text::SubpixelBin;
use keel::prelude::*;
use keel::standard::assets::Font;

use super::atlas::{Atlas, Form};
use super::field::FIELD_EM;
use super::quads::{Fill, Quad};
use super::typeface::{Block, Lines, Typeface};
use crate::cache::Cache;

/// Text on the screen that is larger than this is drawn from fields, which spares the atlas.
const LARGEST_PIXELS: f32 = 160.0;

type Shared = Rc<RefCell<Typeface>>;

pub struct Press {
    pub atlas: Atlas,
    built_in: Option<Shared>,
    typefaces: Cache<Shared>,
    /// Those that this picture has used, by serial.
    used: BTreeMap<u32, Shared>,
    serials: u32,
}

/// Text that is ready to print.
pub struct Proof {
    typeface: Shared,
    block: Rc<Block>,
}

impl Proof {
    /// In ems.
    pub fn size(&self) -> Vec2 {
        self.block.size
    }
}

impl Default for Press {
    fn default() -> Self {
        Self {
            atlas: Atlas::default(),
            built_in: None,
            typefaces: Cache::new(),
            used: BTreeMap::new(),
            serials: 0,
        }
    }
}

impl Press {
    /// Forgets what has changed or is no longer shown. Call it before each picture.
    pub fn turn_page(&mut self, ctx: &Context) -> Result<()> {
        for typeface in std::mem::take(&mut self.used).values() {
            typeface.borrow_mut().turn_page();
        }
        self.typefaces.drop_idle();
        self.typefaces.drop_changed(ctx)
    }

    /// Sets text, in the built-in font if the one that is named cannot be loaded.
    pub fn set(&mut self, ctx: &Context, font: &Asset, text: &str, lines: Lines) -> Proof {
        let mut open = |bytes| {
            self.serials += 1;
            Rc::new(RefCell::new(Typeface::new(self.serials, bytes)))
        };
        let chosen = match font.0.is_empty() {
            true => None,
            false => (self.typefaces).get(ctx, font, |font: Font| Ok(open(Some(font.bytes)))),
        };
        let typeface =
            chosen.unwrap_or_else(|| Rc::clone(self.built_in.get_or_insert_with(|| open(None))));
        let block = typeface.borrow_mut().set(text, lines);
        self.used
            .insert(typeface.borrow().serial, Rc::clone(&typeface));
        Proof { typeface, block }
    }

    /// Prints at any `size` of the em, with the top left at `start`, and `rim` ems bolder.
    pub fn print(
        &mut self,
        proof: &Proof,
        start: Vec2,
        size: f32,
        rim: f32,
        color: Color,
    ) -> Vec<Quad> {
        let (typeface, texel) = (&mut *proof.typeface.borrow_mut(), size / FIELD_EM);
        let quads = proof.block.glyphs.iter().filter_map(|glyph| {
            let cell = self.atlas.cell(typeface, glyph, Form::Field)?;
            Some(Quad {
                position: start + glyph.pen * size + cell.corner.as_vec2() * texel,
                size: cell.size.as_vec2() * texel,
                color,
                fill: Fill::Field(cell, rim * FIELD_EM),
            })
        });
        quads.collect()
    }

    /// The same in pixels, with each glyph fitted to the screen's.
    pub fn print_pixels(
        &mut self,
        proof: &Proof,
        start: Vec2,
        size: f32,
        color: Color,
    ) -> Vec<Quad> {
        if size > LARGEST_PIXELS {
            return self.print(proof, start, size, 0.0, color);
        }
        let typeface = &mut *proof.typeface.borrow_mut();
        let quads = proof.block.glyphs.iter().filter_map(|glyph| {
            let pen = (start + glyph.pen * size).clamp(Vec2::splat(-1e6), Vec2::splat(1e6));
            let (x, shift) = SubpixelBin::new(pen.x);
            // In quarters, so that a size that is animated doesn't fill the atlas.
            let size = ((size * 4.0).round() / 4.0).max(1.0);
            let cell = self
                .atlas
                .cell(typeface, glyph, Form::Pixels { size, shift })?;
            Some(Quad {
                position: Vec2::new(x as f32, pen.y.round()) + cell.corner.as_vec2(),
                size: cell.size.as_vec2(),
                color,
                fill: Fill::Coverage(cell),
            })
        });
        quads.collect()
    }
}
